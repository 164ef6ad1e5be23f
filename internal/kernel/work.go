package kernel

import "slices"

// Work measures what a ranking costs, so that a search can keep to a budget and
// yet do the same on every machine. It depends on the words alone, never on the
// kernel. A unit is about one pair of English words in the sieve.
type Work int64

// CustomPairs is about as many pairs as a custom kind of feedback can be asked
// for in a few seconds.
const CustomPairs = 60_000_000

// scanWork returns the work of ranking some probes, which may have to be laid
// out first, against the candidates. The figures are rough times on AVX-512.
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

// areAlike reports whether the candidates have too many symbols in common with
// each other for the sieve to tell their classes apart. It tries a few pairs.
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
