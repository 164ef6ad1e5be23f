package solvers

import (
	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/kernel"
)

// A Strategy describes a player. [Strategies] returns the built-in ones.
type Strategy struct {
	Name    string
	Summary string
	Options []Option

	configure func(settings, game.Rules) (game.Constructor, error)
}

// Strategies returns the built-in players, from the simplest to the strongest.
func Strategies() []Strategy {
	return []Strategy{
		plain("linear", "The next word of the list, ignoring feedback", newLinear),
		plain("greedy", "The first candidate", newGreedy),
		plain("random", "A candidate drawn by the seed", newRandom),
		scoring("minimax", "The word whose largest class is smallest", largestClass),
		scoring("expected-size", "The word with the smallest sum of squared class sizes", squaredSizes),
		scoring("most-parts", "The word with most classes", mostClasses),
		scoring("entropy", "The word whose classes have most entropy", mostEntropy),
		tableStrategy(),
		lookaheadStrategy(),
		inventorStrategy(),
		optimalStrategy(),
	}
}

// plain describes a player that has no options.
func plain(name, summary string, construct game.Constructor) Strategy {
	return Strategy{name, summary, nil, func(settings, game.Rules) (game.Constructor, error) { return construct, nil }}
}

// Constructor returns the constructor of the player with the given options,
// "key=value,..." or empty. It fails if an option has no meaning, or if the
// player cannot play under the rules.
func (s Strategy) Constructor(options string, rules game.Rules) (game.Constructor, error) {
	settings, err := s.parse(options)
	if err != nil {
		return nil, err
	}
	return s.configure(settings, rules)
}

// Kernel returns the kernel that name selects on this processor: name itself,
// or for "auto" and "" the fastest. It fails if there is no such kernel here.
func Kernel(name string) (string, error) {
	kernel, err := kernel.KernelNamed(name)
	return kernel.Name, err
}
