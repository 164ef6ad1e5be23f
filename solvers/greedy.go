package solvers

import (
	"context"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
)

// newGreedy returns a player that always probes the first word that fits all replies so
// far.
func newGreedy(ctx context.Context, config game.Config) (game.Player, error) {
	index, err := candidatesOnly(config)
	if err != nil {
		return nil, err
	}
	first := func(_ context.Context, at position) (*plan.Plan, error) {
		return probeWord(index, at.candidates[0]), nil
	}
	return newPlayer(ctx, config, index, first)
}
