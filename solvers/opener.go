package solvers

import (
	"context"
	"fmt"
	"slices"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
)

func firstOption() Option {
	return Option{"first", "", "the first probe of every game; without it, the player works one out"}
}

// An opener is the first probe that the user chose, or empty.
type opener string

func (s settings) opener() opener { return opener(s.values[firstOption().Name]) }

// CheckOpener fails if options, "key=value,...", name a first probe that the rules
// forbid. The player's constructor would fail too, but that would count as its crash.
func (s Strategy) CheckOpener(options string, words *game.List, rules game.Rules) error {
	if options == "" {
		return nil
	}
	offered, given, err := s.parse(options)
	word := given[firstOption().Name]
	// A program's own option may have the same name and another meaning, so all fields must match.
	if err != nil || word == "" || !slices.Contains(offered, firstOption()) {
		return err
	}
	if _, err := rules.CheckProbe(words, word); err != nil {
		return fmt.Errorf("%s: first=%s: %w", s.Name, word, err)
	}
	return nil
}

// newPlayer returns a player that starts with the opener, if there is one, and
// leaves all other probes to choose.
func (o opener) newPlayer(
	ctx context.Context, config game.Config, index *kernel.Index, choose chooser,
) (game.Player, error) {
	if o == "" {
		return newPlayer(ctx, config, index, choose)
	}
	probe, err := config.Rules.CheckProbe(config.Words, string(o))
	if err != nil {
		return nil, fmt.Errorf("first=%s: %w", o, err)
	}
	return newPlayer(ctx, config, index, func(ctx context.Context, at position) (*plan.Plan, error) {
		if at.turn == 0 {
			return &plan.Plan{Probe: probe}, nil
		}
		return choose(ctx, at)
	})
}
