package solvers

// This file is the player lookahead. It takes the few probes that rank best and plays each
// one out: it builds the whole decision tree that follows if every later probe is simply
// the best-ranked one. Then it makes the probe whose tree needs the fewest probes in
// total.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
	"github.com/tourney/tourney/internal/search"
	"github.com/tourney/tourney/internal/search/symmetry"
)

const (
	// smallSet is the most candidates that lookahead solves exactly.
	smallSet = 10

	// For each unit of the player's option effort, a turn plays out at most playOutsPerEffort probes, and ranks
	// about pairsPerEffort pairs of a probe and a candidate at each depth.
	playOutsPerEffort = 8
	pairsPerEffort    = 200_000_000

	// Counting pairs underrates the time for long words and long games. So a turn also stops once its rankings have
	// done this much work for each unit of effort. Work is an estimate of time that is the same on every machine.
	// An effort of 1 counts as 2 here, as even the narrowest search needs a few play-outs.
	rankingPerEffort kernel.Work = 700_000_000
)

func lookaheadStrategy() Strategy {
	configure := func(s settings, _ game.Rules) (game.Constructor, error) {
		effort, err := s.number(effortOption(), maxEffort)
		if err != nil {
			return nil, err
		}
		sample, err := s.sampleSize()
		return func(ctx context.Context, config game.Config) (game.Player, error) {
			r, err := newRanker(config, fewestProbes, sample.sampler(config, false))
			if err != nil {
				return nil, err
			}
			l := &lookahead{ranker: r, config: config, effort: effort, words: r.others(r.index.Probes())}
			l.pool = r.index.NewPool(l.words)
			return s.opener().newPlayer(ctx, config, r.index, l.choose)
		}, err
	}
	const summary = "Plays out the most promising words, and solves small sets exactly"
	return builtIn("lookahead", summary, configure, effortOption(), sampleOption(), firstOption())
}

type lookahead struct {
	*ranker
	config game.Config
	effort int
	words  []int32 // the probes of the pool
	pool   *kernel.Pool
}

// A searcher is the state of one turn of lookahead, with the work that it may still do.
type searcher struct {
	*lookahead
	left kernel.Work
}

// top returns the k best probes among the winners, which can win now, and a pool of
// others, which may be nil. It subtracts the work that this took from what is left.
func (s *searcher) top(ctx context.Context, k int, at position, winners []int32, pool *kernel.Pool) ([]string, error) {
	probes, work, err := s.best(ctx, k, at, winners, pool)
	s.left -= work
	return probes, err
}

// plain returns the rule by which a play-out picks its probes: at each position, the one that ranks best.
func (s *searcher) plain(pool *kernel.Pool) shortlist {
	return func(ctx context.Context, at position) ([]string, error) {
		if s.left < 0 {
			return nil, errOutOfWork
		}
		return s.top(ctx, 1, at, s.index.Winners(at.candidates), pool)
	}
}

// promising returns the k probes that are worth playing out. At the start of a game it
// keeps only one of the probes that a symmetry of the list makes equally good, since they
// would otherwise fill all k places. On a large list it skips that, as finding the
// symmetries takes too long.
func (s *searcher) promising(ctx context.Context, k int, at position) ([]string, error) {
	winners, pool := s.index.Winners(at.candidates), s.pool
	if words := s.index.List(); len(at.candidates) == s.config.Words.Len() && words.Len() <= largeList {
		group := symmetry.Find(words, at.candidates, s.config.Rules.Traits())
		leaders := func(words []int32) []int32 {
			return slices.DeleteFunc(slices.Clone(words), func(id int32) bool { return !group.Leads(int(id)) })
		}
		if winners, pool = leaders(winners), nil; len(at.candidates) < words.Len() {
			pool = s.index.NewPool(leaders(s.words))
		}
	}
	return s.top(ctx, k, at, winners, pool)
}

func (l *lookahead) choose(ctx context.Context, at position) (*plan.Plan, error) {
	if settled(l.index, at) {
		return at.known, nil
	}
	if len(at.candidates) <= smallSet && !l.config.Rules.Hard {
		return l.solve(ctx, at)
	}

	effort := int64(l.effort * shareOfWork(l.config, at))
	pairs, pool := int64(len(at.candidates))*int64(len(l.words)+1), l.pool
	if effort*pairsPerEffort < 4*pairs {
		// A play-out that makes only probes that can win at once costs about a tenth as much, and on a set this
		// large it ranks the probes much the same.
		pairs, pool = pairs/10, nil
	}
	width := int(max(min(effort*pairsPerEffort/pairs, int64(l.effort*playOutsPerEffort)), 1))

	allowed := kernel.Work(max(l.effort, 2)*shareOfWork(l.config, at)) * rankingPerEffort
	s := &searcher{l, allowed}
	probes, err := s.promising(ctx, width, at)
	if err != nil {
		return nil, err
	}
	if s.hopeless(at, probes[0], allowed-s.left) {
		return cmp.Or(at.known, &plan.Plan{Probe: probes[0]}), nil
	}
	return improve(ctx, l.index, at, probes, s.plain(pool))
}

// hopeless reports whether playing out even the best probe would use up the work that is
// left. Ranking is the work that one ranking took at this position. If a probe leaves
// nearly all candidates in one class, it takes many such probes to halve that class, and
// each needs a ranking that is almost as costly as this one.
func (s *searcher) hopeless(at position, probe string, ranking kernel.Work) bool {
	largest := 0
	for _, class := range s.index.Split(probe, at.candidates) {
		largest = max(largest, len(class.Members))
	}
	rankings := largest / (2 * max(len(at.candidates)-largest, 1))
	return rankings > 0 && ranking > s.left/kernel.Work(rankings)
}

// solve returns the best plan for a small set.
func (l *lookahead) solve(ctx context.Context, at position) (*plan.Plan, error) {
	candidates, plain := at.candidates, (&searcher{l, math.MaxInt64}).plain(l.pool)
	probes, err := plain(ctx, at)
	if err != nil {
		return nil, err
	}
	p, err := playOuts{l.index, plain}.best(ctx, at, probes, nil)
	if err != nil {
		return nil, err
	}
	// Most small sets need no exact search, because the play-out already meets a lower
	// bound. If no probe can win against two candidates, two probes a game is such a bound
	// here: only a candidate that tells all others apart does better, and it would have
	// ranked first.
	unbeatable := l.index.LeastTotal(candidates)
	if l.index.Nested(candidates) == 0 {
		unbeatable = 2 * len(candidates)
	}
	if p.Total <= unbeatable {
		return p, nil
	}
	solver, err := search.NewForFew(ctx, l.index, l.kernel, candidates, l.words)
	if err != nil {
		return nil, err
	}
	return solver.Solve(ctx, candidates, nil, len(candidates))
}
