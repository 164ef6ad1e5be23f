// Package stats has the statistics of runs. A [Distribution] gives the mean and quantiles of
// counted values. A [Shift] tests the difference between two samples of a fixed size, and a
// [Sequence] tests one that may grow until the answer is clear.
//
// The arithmetic is gonum's. Where gonum would panic on an empty sample, a Distribution returns 0.
package stats

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Distribution holds observations by frequency: Values[i] occurred
// Counts[i] times. Values ascend, and counts are positive.
type Distribution struct {
	Values, Counts []float64
}

// FromHistogram returns the distribution in which n occurred histogram[n] times.
func FromHistogram(histogram []int) Distribution {
	var d Distribution
	for value, count := range histogram {
		if count > 0 {
			d.Values = append(d.Values, float64(value))
			d.Counts = append(d.Counts, float64(count))
		}
	}
	return d
}

// FromCounts returns the distribution in which n occurred counts[n] times.
func FromCounts(counts map[int]int) Distribution {
	var d Distribution
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		d.Values = append(d.Values, float64(value))
		d.Counts = append(d.Counts, float64(counts[value]))
	}
	return d
}

// Mean returns the mean, or 0 if d is empty.
func (d Distribution) Mean() float64 {
	if len(d.Values) == 0 {
		return 0
	}
	return stat.Mean(d.Values, d.Counts)
}

// StdDev returns the standard deviation of the observations themselves, with
// n as the divisor, or 0 if d is empty.
func (d Distribution) StdDev() float64 {
	if len(d.Values) < 2 {
		return 0
	}
	return stat.PopStdDev(d.Values, d.Counts)
}

// Quantile returns the smallest value that at least the fraction p of the
// observations do not exceed, or 0 if d is empty.
func (d Distribution) Quantile(p float64) float64 {
	if len(d.Values) == 0 {
		return 0
	}
	return stat.Quantile(p, stat.Empirical, d.Values, d.Counts)
}

// Margin returns the half-width of the 95% confidence interval for the mean
// of a population of the given size, from which d was drawn without
// replacement. It is Student's interval with the finite-population correction,
//
//	t(n-1) * s/sqrt(n) * sqrt(1 - n/population),
//
// and needs two observations.
func (d Distribution) Margin(population int) (margin float64, ok bool) {
	n := floats.Sum(d.Counts)
	if n < 2 {
		return 0, false
	}
	t := student95(n)
	undrawn := max(1-n/float64(population), 0)
	return t * d.StdDev() * math.Sqrt(undrawn/(n-1)), true
}

// Median returns the middle value of xs, the mean of the two middle ones, or
// 0 if there are none.
func Median(xs []float64) float64 {
	if len(xs) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(xs))
	return (sorted[(len(xs)-1)/2] + sorted[len(xs)/2]) / 2
}
