package search

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// These decide only how soon a search has something to show, and never its result.
const (
	// A narrow search of a few openers goes before an exact one. It takes a small
	// part of the time, and usually comes close.
	scoutWidth, scouted = 4, 8
	// The work of a proof grows steeply with the gap between the best total and
	// the lower bound. A wide gap is worth a better scout, and is closed in steps.
	wideGap, wideScoutWidth, steps = 2048, 64, 4
)

// schedule goes over the openings in passes. Narrow ones find good strategies
// early, whose totals are then the ones to beat. A shallow one rules out most
// openers. The last searches the rest to the end.
func (r *ranking) schedule() {
	shortlist := func(n int) []*opening { return r.openings[:min(max(n, r.task.Top), len(r.openings))] }
	r.pass(shortlist(1), 1, solved, impossible)
	if r.task.Width > 0 {
		r.pass(r.openings, r.task.Width, solved, impossible)
		return
	}
	r.pass(shortlist(scouted), scoutWidth, solved, impossible)

	// Without a total to beat, nothing short of the last pass rules an opener out.
	if len(r.best) > 0 {
		r.pass(r.openings, 0, scanned+1, impossible)
		if r.best[0].upper-r.standing().ShardBound > cmp.Or(r.task.wideGap, wideGap) {
			r.narrowGap()
		}
	}
	r.pass(r.contenders(), 0, solved, impossible)
}

// narrowGap works on a wide gap from both ends, so that a search that is given
// up has a good total and a good bound. Each step costs several times the one
// before, so the early ones are nearly free.
func (r *ranking) narrowGap() {
	r.pass([]*opening{r.best[0]}, wideScoutWidth, solved, impossible)
	gap := r.best[0].upper - r.standing().ShardBound
	for range steps {
		gap /= 2
		r.pass(r.contenders(), 0, solved, r.best[0].upper-gap)
	}
}

// contenders returns the openings that may still change the ranking, the
// likeliest first.
func (r *ranking) contenders() []*opening {
	r.mu.Lock()
	defer r.mu.Unlock()
	open := slices.DeleteFunc(slices.Clone(r.openings), func(o *opening) bool { return o.lower >= r.limit(o) })
	slices.SortStableFunc(open, func(a, b *opening) int { return cmp.Or(a.upper-b.upper, a.lower-b.lower) })
	return open
}

// pass searches each opening at a width, to a level, for a total below ceiling.
func (r *ranking) pass(openings []*opening, width int, to level, ceiling int) {
	var taken atomic.Int64
	r.newSearch(width).share(true, func(s *search) bool {
		i := int(taken.Add(1)) - 1
		if i < len(openings) {
			r.search(s, openings[i], to, ceiling)
		}
		return i < len(openings)
	})
}

func (r *ranking) search(s *search, o *opening, to level, ceiling int) {
	r.mu.Lock()
	lower, limit := o.lower, min(r.limit(o), ceiling)
	r.mu.Unlock()
	if lower >= limit {
		return
	}
	proved := func(bound int) {
		if s.width == 0 && !s.stopped.Load() {
			r.mu.Lock()
			o.lower = max(o.lower, min(bound, impossible))
			r.mu.Unlock()
		}
	}

	// An opening has a fact for each kind of pass, so that a resumed search takes
	// the same passes, and skips their work.
	n := node{set: r.starts[0].set, key: keyOf(anOpener, o.probe).plus(s.widthKey).plus(keyOf(aLevel, int(to)))}
	if n.fact = s.cache.get(n.key); n.level < to && int(n.bound) < limit {
		n.fact = n.with(s.open(r.starts, o.probe, to, limit, proved))
		s.remember(&n, workWorthKeeping)
	}
	if n.level == solved && int(n.bound) < limit {
		r.found(s, o, int(n.bound))
	}
	proved(int(n.bound))
}

// open is try for an opening.
func (s *search) open(starts []node, probe int, to level, limit int, watch func(int)) fact {
	total, exact := 0, true
	for _, n := range starts {
		bound, settled := 0, false
		if probe == anyOpener {
			s.solve(&n, to, limit-total)
			bound, settled = int(n.bound), n.level == solved
		} else {
			bound, settled = s.try(&n, probe, to, limit-total, watch)
		}
		if total, exact = total+bound, exact && settled; total >= limit {
			return fact{bound: int32(min(total, impossible))}
		}
	}
	if exact {
		to = solved
	}
	return fact{bound: int32(total), level: to}
}
