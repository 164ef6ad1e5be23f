package solvers

import (
	"context"
	"math/rand/v2"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
)

// newRandom returns a player that probes a random one of the words that fit all replies so
// far. Each draw is seeded by the game so far. With one generator for all draws, a game
// would depend on which other games had been played before it.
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
