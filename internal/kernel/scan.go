package kernel

// This file takes the probes of a ranking through its stages. Scoring a probe exactly,
// which is called offering it, is slow. So cheaper stages first rule out the probes that
// cannot beat the best score so far: a ceiling on the entropy, a coarse sieve, and a fine
// one. They work on blocks of 512 probes, each of which has one lane of the block.

import (
	"context"
	"slices"
)

// sievePairs is about as many pairs as can be scored one by one in the time
// that it takes to set up the sieve.
const sievePairs = 256

// fewProbes is the largest pool that skips the ceiling and the coarse sieve.
const fewProbes = 2 * lanes

// marksCeilingFrom is the number of candidates from which the ceiling on marks
// saves more than it costs.
const marksCeilingFrom = 40

// scan ranks the probes of a pool that can win, or if winning is false, those that cannot.
// The ceiling goes first, and hands its survivors straight to the last stage. If it rules
// out too few, the coarse sieve takes over the rest of the pool in the same way, and after
// that the last stage itself.
func (r *ranking) scan(ctx context.Context, pool *Pool, winning bool) error {
	r.winning, r.wins = winning, 0
	if winning {
		r.wins = min(r.ix.maxWins, len(r.candidates))
	}
	r.floor = r.score.floor(len(r.candidates), r.wins)
	if !r.open() {
		return nil
	}
	defer func() { r.work += r.scanWork(r.scanned(pool), pool.planes == nil) }()

	// The stages need a score to beat, so the first probes are offered directly. Among the
	// winners a few more are, since one of them often has the best possible score.
	next := 0
	for ; next < len(pool.ids) && r.open(); next++ {
		if len(r.best) == r.k && (!winning || next*len(r.candidates) >= sievePairs) {
			break
		}
		r.offer(pool.ids[next])
	}
	if next == len(pool.ids) || !r.open() {
		return nil
	}

	if r.sievesCounts() {
		r.sieve.load(r.candidates, winning, r.floor)
		r.widen()
	}
	if len(pool.ids) > fewProbes {
		next = r.scanByCeiling(ctx, pool, next)
		next = r.scanCoarsely(ctx, pool, next)
	}
	r.scanFinely(ctx, pool, next)
	return ctx.Err()
}

// open reports whether a probe of this scan can still be among the best.
func (r *ranking) open() bool { return r.limit > r.floor }

// sievesCounts reports whether the coarse and the fine sieve can be used. They need bulls and cows as feedback, and
// candidates that are not too alike.
func (r *ranking) sievesCounts() bool { return r.ix.style == counts && !r.alike }

// scanByCeiling rules out probes, from first on, by an upper bound on their entropy. It
// returns the place in the pool to go on from, which is first if it does not apply.
func (r *ranking) scanByCeiling(ctx context.Context, pool *Pool, first int) (next int) {
	from := r.kernel.ceilingFrom
	if r.ix.style == marks {
		from = marksCeilingFrom
	}
	if !r.score.entropy || r.ix.style == custom || len(r.set) < from || !r.ceiling.load(r.set) {
		return first
	}
	return r.scanThrough(ctx, pool, first, func(block int) plane {
		return r.ceiling.sift(pool, block, r.score.neededBits(len(r.set), r.wins, r.limit))
	})
}

// scanCoarsely is like scanByCeiling, but uses the coarse sieve.
func (r *ranking) scanCoarsely(ctx context.Context, pool *Pool, first int) (next int) {
	if !r.sievesCounts() || len(r.set) < r.kernel.coarseFrom || first >= len(pool.ids) || !r.open() {
		return first
	}
	r.coarse.load(r.candidates, r.winning, r.floor)
	r.coarse.widen(r.limit)
	return r.scanThrough(ctx, pool, first, func(block int) plane { return r.coarse.sift(pool, block, r.limit) })
}

// scanThrough sifts the probes of a pool, from first on, and hands the survivors to the
// last stage, 512 at a time. It gives up once clearly more than half of the probes have
// survived. It returns the place in the pool to go on from.
func (r *ranking) scanThrough(ctx context.Context, pool *Pool, first int, sift func(block int) plane) (next int) {
	r.passed = r.passed[:0]
	next = first
	for through := 0; next < len(pool.ids) && through < (next-first)/2+4*lanes && r.open() && ctx.Err() == nil; {
		block := next / lanes
		survivors := sift(block)
		for lane := survivors.pop(); lane >= 0; lane = survivors.pop() {
			if i := block*lanes + lane; i >= first {
				r.passed = append(r.passed, pool.ids[i])
				through++
			}
		}
		if next = (block + 1) * lanes; len(r.passed) >= lanes {
			r.scanFinely(ctx, &Pool{ids: r.passed[:lanes]}, 0)
			r.passed = slices.Delete(r.passed, 0, lanes)
		}
	}
	r.scanFinely(ctx, &Pool{ids: r.passed}, 0)
	return next
}

// scanFinely is the last stage. It offers the probes of a pool from next on, except those
// that the fine sieve for this kind of feedback rules out, if there is one.
func (r *ranking) scanFinely(ctx context.Context, pool *Pool, next int) {
	siftsRows := r.ix.style == marks && !r.winning && r.rowSieve.digits == 1 && len(r.set) <= r.kernel.repeatsUpTo
	for next < len(pool.ids) && r.open() && ctx.Err() == nil {
		switch {
		case r.sievesCounts():
			next = r.scanBlock(pool, next)
		case siftsRows:
			next = r.scanRows(pool, next)
		default:
			r.offer(pool.ids[next])
			next++
		}
	}
}

// scanRows is scanFinely for one block under Wordle's marks. It returns the place in the pool to go on from.
func (r *ranking) scanRows(pool *Pool, first int) (next int) {
	block := first / lanes
	survivors := r.rowSieve.sift(r.score, r.set, pool, block, r.floor, r.limit)
	for lane := survivors.pop(); lane >= 0 && r.open(); lane = survivors.pop() {
		if i := block*lanes + lane; i >= first {
			r.offer(pool.ids[i])
		}
	}
	return (block + 1) * lanes
}

// scanBlock is scanFinely for one block under bulls and cows. It returns the place in the pool to go on from.
func (r *ranking) scanBlock(pool *Pool, first int) (next int) {
	block := first / lanes
	survivors := r.sieve.sift(pool, block, r.limit)
	r.patience++
	for lane := survivors.pop(); lane >= 0 && r.open(); lane = survivors.pop() {
		i := block*lanes + lane
		switch {
		case i < first || r.sieve.rulesOut(lane, r.limit):
		case !r.offer(pool.ids[i]):
			// This probe got through the sieve and was no good. That costs about as much
			// as it would to follow one more count of bulls for two blocks. So each block
			// earns 1 of patience and each such probe takes 2, and when none is left, the
			// sieve is widened and the block is sifted again.
			if r.patience -= 2; r.patience < 0 && r.widen() {
				return i + 1
			}
		case r.open():
			r.sieve.tighten(&survivors, r.limit)
		}
	}
	return (block + 1) * lanes
}

// widen makes the sieve count more of each probe's classes, so that it is slower but rules out more probes. It
// reports whether there were more to count.
func (r *ranking) widen() bool {
	r.patience = 16
	return r.sieve.widen(r.limit)
}
