package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSequenceByHand(t *testing.T) {
	// Far above c, half of the wealth grows by 1.9 a time, and half by 1.4.
	s := Sequence{50, 50, 50}
	if got, want := s.PAbove(0), 2/(1.9*1.9*1.9+1.4*1.4*1.4); math.Abs(got-want) > 1e-12 || s.PBelow(0) != 1 {
		t.Errorf("got %v above and %v below, want %v and 1", got, s.PBelow(0), want)
	}
	if low, high := s.Bounds(0.01); !math.IsInf(low, -1) || !math.IsInf(high, 1) {
		t.Errorf("three differences rule out all but %v to %v", low, high)
	}
	s = slices.Repeat(Sequence{0.1, 0.3}, 15)
	low, high := s.Bounds(0.01)
	if math.Abs(low+high-0.4) > 1e-5 || math.Abs(s.PAbove(low)-0.01) > 1e-4 || math.Abs(s.PBelow(high)-0.01) > 1e-4 {
		t.Errorf("the bounds are %v and %v, with p-values of %v and %v", low, high, s.PAbove(low), s.PBelow(high))
	}
}

// The true centre is the tested one, which is the worst case, and the judge
// looks after every difference. A t-test that is used so errs in a quarter of the trials.
func TestSequenceKeepsItsErrorRateUnderPeeking(t *testing.T) {
	const trials, looks, alpha = 200, 50, 0.05
	random := rand.New(rand.NewPCG(1, 2))
	for name, noise := range map[string]func() float64{
		"normal":    func() float64 { return 0.1 * random.NormFloat64() },
		"Cauchy":    func() float64 { return 0.03 * random.NormFloat64() / random.NormFloat64() },
		"two modes": func() float64 { return 0.7*float64(random.IntN(2)) + 0.01*random.NormFloat64() },
	} {
		wrong := 0
		for range trials {
			var s Sequence
			for len(s) < looks {
				if s = append(s, noise()-noise()); s.PAbove(0) <= alpha {
					wrong++
					break
				}
			}
		}
		if wrong > alpha*trials {
			t.Errorf("%s: %d of %d trials found a shift that is not there", name, wrong, trials)
		}
	}
}
