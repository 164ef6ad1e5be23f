package solvers

// This file gives options to the players that a Go program brings along.
//
// Such a player is a [game.Constructor], which is a plain function and has no room
// for options. So they travel with each call of it, as a request in the context.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tourney/tourney/game"
)

// WithOptions returns the constructor of a player that takes options, as in
// "power:e=1.5". Configure gets the value of each option by its name, and returns
// the player's constructor, or says what is wrong with a value. It may be called
// several times, should be quick, and must accept the defaults.
//
// If configure returns a player of [ByClassCost], that one's options are offered
// as well. Called directly, the constructor uses the defaults.
func WithOptions(
	options []Option, configure func(values map[string]string) (game.Constructor, error),
) game.Constructor {
	options = slices.Clone(options)
	return configurable(options, func(s settings, _ game.Rules) (game.Constructor, error) {
		construct, err := configure(s.values)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", s.player, err)
		case construct == nil:
			return nil, fmt.Errorf("%s: the function passed to WithOptions returned no constructor", s.player)
		}
		return construct, nil
	})
}

// A request is what a [Strategy] tells the constructors that [configurable] makes.
type request struct {
	player string            // the name to use in errors
	given  map[string]string // the values that the user chose, by the option's name
	survey *survey           // nil, unless the call only asks what options there are
}

type requestKey struct{}

func (r request) in(ctx context.Context) context.Context {
	return context.WithValue(ctx, requestKey{}, r)
}

// A survey collects the options of a constructor, and of those that it calls.
type survey struct {
	options []Option
	err     error // why the options or their values were refused
}

// configurable returns a constructor that takes the values of its options from the
// request in its context. It passes the other values on to the constructor that
// configure returns, which may have options too.
func configurable(options []Option, configure configurer) game.Constructor {
	return func(ctx context.Context, config game.Config) (game.Player, error) {
		r, ok := ctx.Value(requestKey{}).(request)
		if !ok {
			r.player = "the player"
		}
		var construct game.Constructor
		err := checkNames(r.player, options)
		if err == nil {
			construct, err = configure(newSettings(r.player, options, r.given), config.Rules)
		}
		if r.survey != nil {
			r.survey.add(options, err)
		}
		if err != nil {
			return nil, err
		}
		r.given = maps.Clone(r.given)
		maps.DeleteFunc(r.given, func(name, _ string) bool { return findOption(options, name) >= 0 })
		return construct(r.in(ctx), config)
	}
}

// add notes the options of one constructor. An option whose name is taken already is hidden.
func (s *survey) add(options []Option, err error) {
	for _, o := range options {
		if findOption(s.options, o.Name) < 0 {
			s.options = append(s.options, o)
		}
	}
	s.err = err
}

// checkNames refuses options that could not be told apart in "key=value,...".
func checkNames(player string, options []Option) error {
	for i, o := range options {
		if findOption(options, o.Name) < i || o.Name == "" || strings.ContainsAny(o.Name, ",=") {
			return fmt.Errorf("%s: the option %q needs a name of its own, without , or =", player, o.Name)
		}
	}
	return nil
}

// survey returns the options that s.New has when it is given these values, or the
// reason why it refuses them. It calls s.New with a list of one word and a context
// that has ended, so that there is nothing to work out, and discards the result.
func (s Strategy) survey(given map[string]string) (options []Option, err error) {
	words, err := game.NewList([]string{"word"})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	var found survey
	defer func() {
		_ = recover() // it is for the referee to report a crash, if one happens in a real game
		options, err = found.options, found.err
	}()
	_, _ = s.New(request{s.Name, given, &found}.in(ctx), game.Config{Words: words, Rules: game.DefaultRules()})
	return
}

// ownConstructor is [Strategy.Constructor] for a program's own player.
func (s Strategy) ownConstructor(options string) (game.Constructor, error) {
	if options == "" {
		return s.New, nil
	}
	_, given, err := s.parse(options)
	if err != nil {
		return nil, err
	}
	// The values may select another inner player, which lacks an option of the default one.
	offered, err := s.survey(given)
	if err == nil {
		_, err = parseOptions(s.Name, offered, options)
	}
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, config game.Config) (game.Player, error) {
		return s.New(request{player: s.Name, given: given}.in(ctx), config)
	}, nil
}
