package solvers

import (
	"context"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers/internal/partition"
	"github.com/tourney/tourney/solvers/internal/plan"
)

// ByClassCost returns a player that probes the word of the list whose classes
// cost least in total. It runs on the same kernels as entropy, which is the
// cost size*log(size), and is fastest for costs that curve upwards like that.
//
// The constructor calls cost once for each size from 1 to the length of the
// list. Costs must be finite, and are rounded to at least 36 bits of the
// largest.
func ByClassCost(cost func(size int) float64) game.Constructor {
	return bestByScore(inFixedPoint(cost), false, 0)
}

// scoring describes a player that probes the word with the best score.
func scoring(name, summary string, score scorer) Strategy {
	pool := Option{"pool", "all", "the probes to rank: all words, or only the consistent ones"}
	configure := func(s settings, _ game.Rules) (game.Constructor, error) {
		consistent, err := s.is(pool, "consistent")
		if err != nil {
			return nil, err
		}
		sample, err := s.sampleSize()
		return bestByScore(score, consistent, sample), err
	}
	return Strategy{name, summary, []Option{pool, sampleOption()}, configure}
}

func bestByScore(score scorer, consistent bool, sample sampleSize) game.Constructor {
	return func(ctx context.Context, config game.Config) (game.Player, error) {
		r, err := newRanker(config, score, consistent, sample)
		if err != nil {
			return nil, err
		}
		if !consistent {
			r.others = r.newPool(r.index.All())
		}
		return newPlayer(ctx, config, r.index, func(ctx context.Context, at position) (*plan.Plan, error) {
			winners := at.candidates
			if !consistent {
				winners = r.index.Winners(at.candidates)
			}
			best, err := r.best(ctx, 1, at.candidates, winners, r.others)
			if err != nil {
				return nil, err
			}
			return probeWord(config.Words, best[0].Word), nil
		})
	}
}

// A ranker ranks the list's words, or a sample of them, by one score.
type ranker struct {
	index   *partition.Index
	ranker  *partition.Ranker
	sampler sampler
	others  *partition.Pool
}

func newRanker(config game.Config, scorer scorer, winnersOnly bool, sample sampleSize) (*ranker, error) {
	kernel, err := partition.KernelNamed(config.Kernel)
	if err != nil {
		return nil, err
	}
	score, err := scorer(config.Words.Len())
	if err != nil {
		return nil, err
	}
	index := partition.NewIndex(config.Words, config.Rules.Win)
	return &ranker{index: index, ranker: partition.NewRanker(index, score, kernel), sampler: sample.sampler(config, winnersOnly)}, nil
}

// newPool lays out those of the words that are ranked even where they cannot win.
func (r *ranker) newPool(words []int32) *partition.Pool {
	return r.index.NewPool(r.sampler.draw(words, r.sampler.others))
}

// best is [partition.Ranker.Best] on a sample of the winners.
func (r *ranker) best(ctx context.Context, k int, candidates, winners []int32, others *partition.Pool) ([]partition.Pick, error) {
	return r.ranker.Best(ctx, k, candidates, r.sampler.draw(winners, r.sampler.winners), others)
}
