package stats

import (
	"math"
	"testing"
)

func TestDistribution(t *testing.T) {
	// 2, 4, 4, 4, 5, 5, 7, 9 is the textbook population with mean 5 and deviation 2.
	for _, d := range []Distribution{
		FromHistogram([]int{0, 0, 1, 0, 3, 2, 0, 1, 0, 1}),
		FromCounts(map[int]int{9: 1, 2: 1, 4: 3, 7: 1, 5: 2}),
	} {
		got := [...]float64{d.Mean(), d.StdDev(), d.Quantile(0.5), d.Quantile(0.75), d.Quantile(0.99)}
		if want := [...]float64{5, 2, 4, 5, 9}; got != want {
			t.Errorf("mean, deviation and quantiles are %v, want %v", got, want)
		}
	}
}

func TestEmptyDistribution(t *testing.T) {
	var d Distribution
	if _, ok := d.Margin(10); ok || d.Mean() != 0 || d.StdDev() != 0 || d.Quantile(0.5) != 0 {
		t.Error("an empty distribution has a figure other than 0")
	}
}

func TestMargin(t *testing.T) {
	// For 1 to 5, s/sqrt(n) is sqrt(1/2), and tables give t = 2.776445 for 4 degrees of freedom.
	d := FromHistogram([]int{0, 1, 1, 1, 1, 1})
	infinite := 2.776445 * math.Sqrt(0.5)
	for population, want := range map[int]float64{math.MaxInt32: infinite, 20: infinite * math.Sqrt(0.75), 5: 0} {
		if got, ok := d.Margin(population); !ok || math.Abs(got-want) > 1e-5 {
			t.Errorf("Margin(%d) = %v, %t, want %v", population, got, ok, want)
		}
	}
	if _, ok := FromHistogram([]int{0, 1}).Margin(20); ok {
		t.Error("one observation has an interval")
	}
}

func TestMedian(t *testing.T) {
	for want, xs := range map[float64][]float64{0: nil, 7: {7}, 3: {5, 1, 3, 2, 4}, 2.5: {4, 1, 3, 2}} {
		if got := Median(xs); got != want {
			t.Errorf("Median(%v) = %v, want %v", xs, got, want)
		}
	}
}
