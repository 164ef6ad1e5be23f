package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Wilson returns Wilson's 95% confidence interval for a rate, of which there were
// some successes in at least one trial.
func Wilson(successes, trials int) (low, high float64) {
	z, n := distuv.UnitNormal.Quantile(0.975), float64(trials)
	rate := float64(successes) / n
	centre := (rate + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)) / (1 + z*z/n)
	// At a rate of 0 or 1, rounding must not leave the rate outside its interval.
	return min(max(centre-margin, 0), rate), max(min(centre+margin, 1), rate)
}

// MeanMargin returns the half-width of Student's 95% confidence interval for the mean
// of independent observations. It needs two of them.
func MeanMargin(xs []float64) (margin float64, ok bool) {
	n := float64(len(xs))
	if n < 2 {
		return 0, false
	}
	return distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdDev(xs, nil) / math.Sqrt(n), true
}
