package search

// This file decides in which order [Solver.Rank] works on the openings, which are the first probes that it
// compares. It compares them by their totals: the number of probes that all games need together.

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// These constants decide how soon a search has something to show, and never its result.
const (
	// Before the exact search comes a scout: a quick search of the 8 most promising openings, which tries only 4
	// probes at each position. That takes a small part of the time, and usually comes close to the best total.
	scoutWidth, scouted = 4, 8
	// The work of a proof grows steeply with the gap between the best total found and the
	// lower bound. If the gap is above wideGap, a wider scout looks for a better total,
	// and the bound is then raised in steps.
	wideGap, wideScoutWidth, steps = 2048, 64, 4
)

// schedule goes over the openings in passes. The first passes are narrow: they try few
// probes at each position, and soon find good strategies, whose totals are then the ones
// to beat. The next looks only two probes ahead, which rules out most openings. The last
// searches the remaining ones to the end. A task with a Width gets narrow passes alone.
func (r *ranking) schedule() {
	shortlist := func(n int) []*opening { return r.openings[:min(max(n, r.task.Top), len(r.openings))] }
	r.pass(shortlist(1), 1, solved, impossible)
	if r.task.Width > 0 {
		r.pass(r.openings, r.task.Width, solved, impossible)
		return
	}
	r.pass(shortlist(scouted), scoutWidth, solved, impossible)

	// Looking two probes ahead gives only lower bounds. They rule an opening out only if there is a total to beat,
	// so without one we go straight to the last pass.
	if len(r.best) > 0 {
		r.pass(r.openings, 0, scanned+1, impossible)
		if r.best[0].upper-r.standing().ShardBound > cmp.Or(r.task.wideGap, wideGap) {
			r.narrowGap()
		}
	}
	r.pass(r.contenders(), 0, solved, impossible)
}

// narrowGap first looks for a better total, and then raises the lower bound in steps that
// each close half of the remaining gap. So a search that is interrupted has both a good
// total and a good bound to show. Each step costs several times the one before, so the
// early ones add little time.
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

// pass searches the openings on all processors, for totals below ceiling. It tries width
// probes at each position, or all if that is 0, and looks as far ahead as the level says.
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

// search does one opening's part of a pass. It records a better total if it finds one, and
// in an exact search also each better lower bound.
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

	// The result is cached under the opening, the width and the level. A resumed search
	// thus goes through the same passes, and finds the finished ones in the cache.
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

// open returns a lower bound on the total of all games that begin with a probe, and how far that bound has looked
// ahead. Starts has one node, or one for each length if the player is told it, and their bounds add up. It stops as
// soon as the bound reaches limit.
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
