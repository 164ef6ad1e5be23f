package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A Sequence is a series of paired differences that may be judged after each new
// one, and ended whenever the judge likes, without losing its error rates. All
// that it assumes is that the differences are independent, and symmetric about
// their centre. They may have any spread, and any outliers.
//
// It tests by betting. To show that the centre is above c, a gambler starts with
// a wealth of 1, and each difference d multiplies it by
//
//	1 + stake * tanh((d - c) / scale).
//
// If the centre is c, the bet is fair, since tanh is odd; if it is lower, the bet
// loses. So by Ville's inequality the wealth ever reaches 1/alpha with a chance
// of at most alpha. The best stake and scale depend on the noise, so the wealth
// is split evenly among several.
//
// The scales suit logarithms of ratios of times. Other data is tested as
// validly, but may take longer.
type Sequence []float64

// evidenceAbove returns the logarithm of the gambler's wealth, after betting on each difference
// that the centre is above c. The result falls as c rises.
func (s Sequence) evidenceAbove(c float64) float64 {
	var wealths []float64
	for _, scale := range []float64{0.01, 0.04, 0.16, 0.64} {
		// The bold stake wins fastest where the noise is tame, and the careful
		// one survives where there are many outliers.
		bold, careful := 0.0, 0.0
		for _, d := range s {
			win := math.Tanh((d - c) / scale)
			bold, careful = bold+math.Log1p(0.9*win), careful+math.Log1p(0.4*win)
		}
		wealths = append(wealths, bold, careful)
	}
	return floats.LogSumExp(wealths) - math.Log(float64(len(wealths)))
}

// PAbove returns the p-value against the hypothesis that the centre is at most c.
func (s Sequence) PAbove(c float64) float64 { return min(math.Exp(-s.evidenceAbove(c)), 1) }

// PBelow returns the p-value against the hypothesis that the centre is at least c.
func (s Sequence) PBelow(c float64) float64 { return s.negated().PAbove(-c) }

func (s Sequence) negated() Sequence { return floats.ScaleTo(make([]float64, len(s)), -1, s) }

// Bounds returns the centres at which PAbove and PBelow equal alpha. Each is
// wrong with a chance of at most alpha. They are infinite while there are too
// few differences to rule anything out.
func (s Sequence) Bounds(alpha float64) (low, high float64) {
	return s.lowerBound(alpha), -s.negated().lowerBound(alpha)
}

// lowerBound finds, by bisection, the largest c for which PAbove(c) is at most alpha.
func (s Sequence) lowerBound(alpha float64) float64 {
	if s.PAbove(math.Inf(-1)) > alpha {
		return math.Inf(-1)
	}
	// At 20 below all the data, every bet wins its whole stake, just as it does at minus infinity.
	low, high := floats.Min(s)-20, floats.Max(s)
	for high-low > 1e-6 {
		if middle := (low + high) / 2; s.PAbove(middle) <= alpha {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
