package stats

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestWilson(t *testing.T) {
	// The first three are examples of Newcombe's, in Statistics in Medicine 17 (1998).
	for want, counts := range map[string][2]int{
		"0.2553 0.3662": {81, 263}, "0.0000 0.1611": {0, 20}, "0.0061 0.1718": {1, 29}, "0.8389 1.0000": {20, 20},
	} {
		low, high := Wilson(counts[0], counts[1])
		if got := fmt.Sprintf("%.4f %.4f", low, high); got != want {
			t.Errorf("%v: got %s, want %s", counts, got, want)
		}
	}
}

func TestMeanInterval(t *testing.T) {
	// The standard error is 1, and Student's quantile for one degree of freedom is 12.706.
	if low, high, ok := MeanInterval([]float64{1, 3}); !ok || fmt.Sprintf("%.3f %.3f", low, high) != "-10.706 14.706" {
		t.Errorf("got %v to %v, %v", low, high, ok)
	}
	if _, _, ok := MeanInterval([]float64{1}); ok {
		t.Error("one observation has an interval")
	}
}

// Student's interval holds the mean of 20 exponential observations only 92 times in 100.
func TestMeanIntervalHoldsTheMeanOfALongTail(t *testing.T) {
	random, xs, held := rand.New(rand.NewPCG(1, 2)), make([]float64, 20), 0
	for range 4000 {
		for i := range xs {
			xs[i] = random.ExpFloat64()
		}
		if low, high, _ := MeanInterval(xs); low <= 1 && 1 <= high {
			held++
		}
	}
	if held < 3740 || held > 3880 {
		t.Errorf("%d of 4000 intervals hold the mean", held)
	}
}
