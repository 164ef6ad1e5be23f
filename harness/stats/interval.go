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

// student95 returns how many standard errors Student's 95% interval reaches to either side of the
// mean of n observations.
func student95(n float64) float64 { return distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) }

// Margin returns the half-width of Student's 95% confidence interval for the mean of n
// independent observations, at least 2, that have the given standard deviation.
func Margin(deviation float64, n int) float64 {
	return student95(float64(n)) * deviation / math.Sqrt(float64(n))
}

// MeanInterval returns a 95% confidence interval for the mean of independent observations.
// It needs two of them.
//
// Student's interval misses too often on the side of a long tail. So that side is widened by the
// first term of the Cornish-Fisher expansion for the sample's skewness, as in Johnson's t test.
func MeanInterval(xs []float64) (low, high float64, ok bool) {
	n := float64(len(xs))
	if n < 2 {
		return 0, 0, false
	}
	mean, deviation := stat.MeanStdDev(xs, nil)
	t, shift := student95(n), 0.0
	if n > 2 && deviation > 0 {
		shift = stat.Skew(xs, nil) * (2*t*t + 1) / (6 * math.Sqrt(n))
	}
	standardError := deviation / math.Sqrt(n)
	return mean - (t+max(-shift, 0))*standardError, mean + (t+max(shift, 0))*standardError, true
}
