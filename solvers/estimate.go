package solvers

import "github.com/tourney/tourney/internal/kernel"

// Estimates are in fixed point, and oneProbe is the value that stands for one probe.
const (
	estimateBits = 16
	oneProbe     = 1 << estimateBits
)

// probesNeeded estimates, for each size up to n, how many probes the games against a set
// of that many candidates need together.
//
// Each game needs one probe, and all but one need a second. Beyond that, each probe is
// assumed to tell 16 candidates apart, which is 4 bits. The estimate only picks the probes
// that deserve a closer look, so it need not fit a list closely.
func probesNeeded(n int) []int64 {
	const bitsPerProbe, toldApart = 4, 1 << 4
	log, costs := logarithms(n+toldApart), make([]int64, n+1)
	costs[1] = oneProbe
	for k := 2; k <= n; k++ {
		further := (log[k-2+toldApart] - log[toldApart]) / bitsPerProbe >> (fractionBits - estimateBits)
		// A second probe costs slightly more than a first. So of two splits that need equally many probes in all,
		// the one with the shorter worst game wins.
		costs[k] = int64(k)*(oneProbe+further) + int64(k-1)*(oneProbe+oneProbe/64)
	}
	return costs
}

// fewestProbes scores a split by the probes that its classes are estimated to need.
func fewestProbes(n int) (*kernel.Score, error) { return kernel.Sum(probesNeeded(n), 0), nil }
