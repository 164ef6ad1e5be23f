package kernel

import "slices"

// Work estimates the time that a ranking takes, from the words alone. A player that
// budgets its effort in Work, and not by the clock, plays the same games on every machine.
// One unit is about the time of rating one probe against one English word in the sieve.
type Work int64

// CustomPairs is about how many pairs of a probe and a secret can be scored in a few
// seconds, for a kind of feedback that the kernels do not know and must ask pair by pair.
const CustomPairs = 60_000_000

// scanWork returns the work of ranking some probes against the candidates. LayOut says that the probes must first
// be written to the bit planes that the kernels read. The figures are rough times on AVX-512.
func (r *ranking) scanWork(probes int, layOut bool) Work {
	n, length := len(r.set), r.ix.Length(r.candidates[len(r.set)/2])
	var perProbe int
	switch {
	case r.ix.style == custom:
		perProbe = 800 * n
	case r.ix.style == marks && length <= byteMarks:
		perProbe = 60 + 5*n
	case r.ix.style == marks || r.alike: // each probe is scored from its row
		perProbe = 200*length*(1+n/lanes) + 15*n
	default:
		perProbe = 40 + n*(length+2)/10
	}
	if r.ix.features > cachedFeatures {
		perProbe *= 3
	}
	if layOut {
		perProbe += 40 * length
	}
	// Before that, the candidates are sorted, packed and split a few times.
	return Work(probes)*Work(perProbe) + Work(3000+n*length*40)
}

// cachedFeatures is the most features whose block stays in the processor's cache.
const cachedFeatures = 256 << 10 / planeBytes

// scanned returns the number of a pool's probes that the last scan had to look
// at: all, unless it ended early with the best possible score.
func (r *ranking) scanned(pool *Pool) int {
	if r.open() {
		return len(pool.ids)
	}
	place, _ := slices.BinarySearch(pool.ids, r.lastKept)
	return min(place+1, len(pool.ids))
}

// areAlike reports whether the candidates have so many symbols in common with each other
// that the sieve, which counts only up to maxMatch, would leave most of them out. It
// judges by comparing the middle candidate with seven others.
func (r *ranking) areAlike() bool {
	n := len(r.candidates)
	middle := r.candidates[n/2]
	if r.ix.Length(middle) < maxMatch {
		return false
	}
	var others [7]int32
	for i := range others {
		others[i] = r.candidates[i*n/len(others)]
	}
	r.splitter.split(r.ix.text(middle), r.ix.word(middle), others[:])
	beyond := 0
	for _, o := range r.splitter.each {
		if o == won || o/commonUnit >= maxMatch {
			beyond++
		}
	}
	return beyond > len(others)/2
}
