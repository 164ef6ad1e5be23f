package solvers

import (
	"context"
	"fmt"
	"slices"

	"github.com/tourney/tourney/game"
)

// A Strategy describes a built-in player.
type Strategy struct {
	Name    string
	Summary string
	Options []Option
}

// An Option is a key that a player takes in NAME:key=value,...
type Option struct {
	Name    string
	Default string
	Help    string
}

// Strategies returns the built-in players, from the simplest to the strongest.
func Strategies() []Strategy {
	return []Strategy{{Name: "greedy", Summary: "The first candidate"}}
}

// Constructor returns the constructor of the player with the given options,
// "key=value,..." or empty. It fails if an option has no meaning, or if the
// player cannot play under the rules.
func (s Strategy) Constructor(options string, rules game.Rules) (game.Constructor, error) {
	if options != "" {
		return nil, fmt.Errorf("%s takes no options", s.Name)
	}
	return func(_ context.Context, c game.Config) (game.Player, error) {
		return &greedy{c.Rules, c.Words.Words()}, nil
	}, nil
}

// Kernel returns the kernel that name selects on this processor: name itself,
// or for "auto" and "" the fastest. It fails if there is no such kernel here.
func Kernel(name string) (string, error) {
	if name != "" && name != "auto" && name != "portable" {
		return "", fmt.Errorf("unknown kernel %q", name)
	}
	return "portable", nil
}

type greedy struct {
	rules      game.Rules
	candidates []string
}

func (g *greedy) Fork() game.Player { return &greedy{g.rules, g.candidates} }

func (g *greedy) GenerateProbeWord(context.Context) (string, error) { return g.candidates[0], nil }

func (g *greedy) Learn(_ context.Context, probe string, f game.Feedback) error {
	g.candidates = slices.DeleteFunc(slices.Clone(g.candidates), func(w string) bool {
		return g.rules.Wins(probe, w) || game.Score(probe, w) != f
	})
	return nil
}
