package solvers

import (
	"context"
	"math/rand/v2"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
)

// newRandom draws from the position's seed, not from a generator that it
// keeps, so the order in which positions are played changes no game.
func newRandom(ctx context.Context, config game.Config) (game.Player, error) {
	index, err := candidatesOnly(config)
	if err != nil {
		return nil, err
	}
	draw := func(_ context.Context, at position) (*plan.Plan, error) {
		i := rand.New(rand.NewPCG(config.Seed, at.seed)).IntN(len(at.candidates))
		return probeWord(index, at.candidates[i]), nil
	}
	return newPlayer(ctx, config, index, draw)
}
