package solvers

import "github.com/tourney/tourney/internal/kernel"

// oneProbe is the unit of an estimate.
const (
	estimateBits = 16
	oneProbe     = 1 << estimateBits
)

// probesNeeded estimates, for each size up to n, the probes that the games of
// a class need in total.
//
// Each game needs a probe, and all but one need a second. Beyond that, a probe
// is taken to tell 4 bits, or 16 candidates apart. The estimate only picks the
// probes that are worth playing out, so it need not fit a list closely.
func probesNeeded(n int) []int64 {
	const bitsPerProbe, toldApart = 4, 1 << 4
	log, costs := logarithms(n+toldApart), make([]int64, n+1)
	costs[1] = oneProbe
	for k := 2; k <= n; k++ {
		further := (log[k-2+toldApart] - log[toldApart]) / bitsPerProbe >> (fractionBits - estimateBits)
		// A second probe costs a hair more than a first, so that of two splits
		// with one total, the one with the shorter worst game wins.
		costs[k] = int64(k)*(oneProbe+further) + int64(k-1)*(oneProbe+oneProbe/64)
	}
	return costs
}

// fewestProbes scores a split by the probes that its classes are estimated to need.
func fewestProbes(n int) (*kernel.Score, error) { return kernel.Sum(probesNeeded(n), 0), nil }
