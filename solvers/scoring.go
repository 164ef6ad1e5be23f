package solvers

import (
	"context"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
)

// ByClassCost returns a player that probes the word of the list whose classes
// cost least in total. It runs on the same kernels as entropy, which is the
// cost size*log(size), and is fastest for costs that curve upwards like that.
//
// The constructor calls cost once for each size from 1 to the length of the
// list. Costs must be finite, and are rounded to at least 36 bits of the
// largest.
//
// Passed to cli.Main, the player takes the options of entropy.
func ByClassCost(cost func(size int) float64) game.Constructor {
	s := scoring("", "", inFixedPoint(cost))
	return configurable(s.options, s.configure)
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
		return bestByScore(score, consistent, sample, s.opener()), err
	}
	return builtIn(name, summary, configure, pool, sampleOption(), firstOption())
}

func bestByScore(score scorer, consistent bool, sample sampleSize, first opener) game.Constructor {
	return func(ctx context.Context, config game.Config) (game.Player, error) {
		r, err := newRanker(config, score, sample.sampler(config, consistent))
		if err != nil {
			return nil, err
		}
		if consistent {
			return first.newPlayer(ctx, config, r.index, func(ctx context.Context, at position) (*plan.Plan, error) {
				return r.choose(ctx, at, at.candidates, nil)
			})
		}
		pool := r.index.NewPool(r.others(r.index.Probes()))
		return first.newPlayer(ctx, config, r.index, func(ctx context.Context, at position) (*plan.Plan, error) {
			return r.choose(ctx, at, r.index.Winners(at.candidates), pool)
		})
	}
}
