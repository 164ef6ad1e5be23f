package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Shift estimates by how much one quantity exceeds another. Its error,
// divided by StdErr, follows Student's t with DF degrees of freedom.
type Shift struct {
	Estimate, StdErr, DF float64
}

// PairedShift estimates the centre of at least two differences by their
// trimmed mean: it leaves out the given share of them, rounded down, at each
// end. The share must be below a quarter; with 0 this is the paired t-test.
//
// The standard error comes from the winsorized variance, as in Yuen (1974),
// "The two-sample trimmed t for unequal population variances", Biometrika 61.
func PairedShift(differences []float64, trim float64) Shift {
	x := slices.Sorted(slices.Values(differences))
	cut := int(trim * float64(len(x)))
	kept := x[cut : len(x)-cut]
	for i := range cut {
		x[i], x[len(x)-1-i] = kept[0], kept[len(kept)-1]
	}
	n, h := float64(len(x)), float64(len(kept))
	return Shift{
		Estimate: stat.Mean(kept, nil),
		StdErr:   math.Sqrt(max(stat.Variance(x, nil), 0) * (n - 1) / (h * (h - 1))),
		DF:       h - 1,
	}
}

// UnpairedShift estimates by how much the trimmed mean of y exceeds that of x,
// for independent samples of at least two values each. This is Yuen's test,
// and with a trim of 0 it is Welch's.
func UnpairedShift(x, y []float64, trim float64) Shift {
	a, b := PairedShift(x, trim), PairedShift(y, trim)
	va, vb := a.StdErr*a.StdErr, b.StdErr*b.StdErr
	shift := Shift{Estimate: b.Estimate - a.Estimate, StdErr: math.Sqrt(va + vb), DF: a.DF + b.DF}
	if shift.StdErr > 0 {
		shift.DF = (va + vb) * (va + vb) / (va*va/a.DF + vb*vb/b.DF)
	}
	return shift
}

// P returns the one-sided p-value against the hypothesis that the true shift
// is at most zero.
func (s Shift) P() float64 {
	switch {
	case s.StdErr > 0:
		return s.student().Survival(s.Estimate / s.StdErr)
	case s.Estimate > 0:
		return 0
	}
	return 1
}

// Margin returns the estimate at which P would equal alpha. The true shift
// lies within the margin of the estimate with a confidence of 1 - 2*alpha.
func (s Shift) Margin(alpha float64) float64 {
	return s.student().Quantile(1-alpha) * s.StdErr
}

func (s Shift) student() distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: s.DF} }

// Holm adjusts p-values for having been tested together: rejecting where the
// adjusted value is at most alpha gives any false alarm at all a probability
// of at most alpha. See Holm (1979), "A simple sequentially rejective multiple
// test procedure", Scandinavian Journal of Statistics 6.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })

	adjusted := make([]float64, len(p))
	floor := 0.0
	for rank, i := range order {
		floor = min(max(floor, float64(len(p)-rank)*p[i]), 1)
		adjusted[i] = floor
	}
	return adjusted
}
