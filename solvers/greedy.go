package solvers

import (
	"context"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers/internal/partition"
	"github.com/tourney/tourney/solvers/internal/plan"
)

func newGreedy(ctx context.Context, config game.Config) (game.Player, error) {
	first := func(_ context.Context, at position) (*plan.Plan, error) {
		return probeWord(config.Words, at.candidates[0]), nil
	}
	return newPlayer(ctx, config, partition.NewIndex(config.Words, config.Rules.Win), first)
}
