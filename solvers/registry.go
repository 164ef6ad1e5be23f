package solvers

import (
	"fmt"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/kernel"
)

// A Strategy is a player that has a name and may have options. [Strategies] returns
// the built-in ones. A program describes its own by filling in the exported fields.
type Strategy struct {
	Name    string
	Summary string // one line that says how the player picks its probes

	// New makes a program's own player, and is nil for a built-in one. The player
	// has options if New comes from [WithOptions] or [ByClassCost].
	New game.Constructor

	// These describe a built-in player.
	options   []Option
	configure configurer
	seeded    bool // it draws on the seed even where it ranks no sample
}

// A configurer checks the values of a player's options and the rules, and returns
// the constructor of the player with those values.
type configurer func(settings, game.Rules) (game.Constructor, error)

// Strategies returns the built-in players, from the simplest to the strongest.
func Strategies() []Strategy {
	return []Strategy{
		plain("linear", "The next word of the list, ignoring feedback", newLinear),
		plain("greedy", "The first candidate", newGreedy),
		plain("random", "A candidate drawn by the seed", newRandom).drawingChance(),
		scoring("minimax", "The word whose largest class is smallest", largestClass),
		scoring("expected-size", "The word with the smallest sum of squared class sizes", squaredSizes),
		scoring("most-parts", "The word with most classes", mostClasses),
		scoring("entropy", "The word whose classes have most entropy", mostEntropy),
		tableStrategy(),
		lookaheadStrategy(),
		inventorStrategy().drawingChance(),
		optimalStrategy(),
	}
}

// builtIn describes a built-in player.
func builtIn(name, summary string, configure configurer, options ...Option) Strategy {
	return Strategy{Name: name, Summary: summary, options: options, configure: configure}
}

// drawingChance returns s, marked as a player whose games always depend on the seed.
func (s Strategy) drawingChance() Strategy {
	s.seeded = true
	return s
}

// plain describes a built-in player that has no options.
func plain(name, summary string, construct game.Constructor) Strategy {
	return builtIn(name, summary, func(settings, game.Rules) (game.Constructor, error) { return construct, nil })
}

// Options returns the options that the player takes. To find those of a program's own
// player, it calls New once, with a list of one word and a context that has ended.
// It fails only if such a player has badly named options, or refuses its defaults.
func (s Strategy) Options() ([]Option, error) {
	if s.New == nil {
		return s.options, nil
	}
	options, err := s.survey(nil)
	if err != nil {
		return nil, fmt.Errorf("%w (with its default options)", err)
	}
	return options, nil
}

// Constructor returns the constructor of the player with the given options,
// "key=value,..." or empty. It fails if an option has no meaning, or if a
// built-in player cannot play under the rules.
func (s Strategy) Constructor(options string, rules game.Rules) (game.Constructor, error) {
	if s.New != nil {
		return s.ownConstructor(options)
	}
	offered, given, err := s.parse(options)
	if err != nil {
		return nil, err
	}
	return s.configure(newSettings(s.Name, offered, given), rules)
}

// parse returns the options that the player offers, and the values that text gives them.
func (s Strategy) parse(text string) (offered []Option, given map[string]string, err error) {
	if offered, err = s.Options(); err == nil {
		given, err = parseOptions(s.Name, offered, text)
	}
	return offered, given, err
}

// Kernel returns the kernel that name selects on this processor: name itself,
// or for "auto" and "" the fastest. It fails if there is no such kernel here.
func Kernel(name string) (string, error) {
	routines, err := kernel.Select(name)
	return routines.Name, err
}
