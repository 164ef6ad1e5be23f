package stats

import (
	"fmt"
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

func TestMeanMargin(t *testing.T) {
	// The standard error is 1, and Student's quantile for one degree of freedom is 12.706.
	if margin, ok := MeanMargin([]float64{1, 3}); !ok || fmt.Sprintf("%.3f", margin) != "12.706" {
		t.Errorf("got %v, %v", margin, ok)
	}
	if _, ok := MeanMargin([]float64{1}); ok {
		t.Error("one observation has a margin")
	}
}
