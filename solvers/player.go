package solvers

// This file has what the built-in players share: keeping track of the candidates, which
// are the words that fit all replies so far. Words are given by their ids in a
// [kernel.Index].

import (
	"context"
	"errors"
	"hash/fnv"
	"slices"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
)

var errNoWordFits = errors.New("no word of the list fits the feedback")

// A position is what a player knows in the middle of a game.
type position struct {
	candidates []int32
	hints      kernel.Hints // what hard mode demands of a probe
	turn       int          // the probes made so far
	seed       uint64       // a hash of the player's seed and the game so far
	known      *plan.Plan   // what an earlier search planned to do here, or nil
}

// A chooser is the part of a strategy that differs from player to player: it picks the probe for a position, and
// may plan what follows it. Several goroutines may call it at once.
type chooser func(context.Context, position) (*plan.Plan, error)

// A player keeps track of the candidates, and asks a chooser for its probes.
// All that it points to is immutable, so a fork is a plain copy.
type player struct {
	index  *kernel.Index
	choose chooser
	position

	// Once the probe is chosen, classes is how it splits the candidates.
	chosen  *plan.Plan
	classes []kernel.Class
}

// newPlayer returns a player that has worked out its first probe, unless that
// depends on a length still to be told.
func newPlayer(ctx context.Context, config game.Config, index *kernel.Index, choose chooser) (game.Player, error) {
	p := &player{index: index, choose: choose, position: position{candidates: index.Secrets(), seed: config.Seed}}
	if !config.Rules.TellLength {
		if _, err := p.GenerateProbeWord(ctx); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *player) Fork() game.Player {
	fork := *p
	return &fork
}

func (p *player) GenerateProbeWord(ctx context.Context) (string, error) {
	if len(p.candidates) == 0 {
		return "", errNoWordFits
	}
	if p.chosen == nil {
		chosen, err := p.choose(ctx, p.position)
		if err != nil {
			return "", err
		}
		p.chosen, p.classes = chosen, p.index.Split(chosen.Probe, p.candidates)
	}
	return p.chosen.Probe, nil
}

// Learn takes bulls and cows. If they are too large or too small to be a reply at all, no
// word fits them, and the player is left without candidates.
func (p *player) Learn(ctx context.Context, probe string, f game.Feedback) error {
	if f.Reply().Feedback() != f { // counts that no pair of words has
		p.moveTo(position{})
		return nil
	}
	return p.LearnReply(ctx, probe, f.Reply())
}

func (p *player) LearnReply(_ context.Context, probe string, r game.Reply) error {
	next := position{turn: p.turn + 1, seed: mix(p.seed, probe, r)}
	classes := p.classes
	if p.chosen != nil && probe == p.chosen.Probe {
		next.known = p.chosen.After(r)
	} else {
		probe = p.index.Rules().Fold(probe)
		classes = p.index.Split(probe, p.candidates)
	}
	next.hints = p.index.Hint(p.hints, probe, r)
	for _, class := range classes {
		if class.Reply == r {
			next.candidates = class.Members
			break
		}
	}
	p.moveTo(next)
	return nil
}

func (p *player) LearnLength(_ context.Context, n int) error {
	otherLength := func(id int32) bool { return p.index.Length(id) != n }
	p.moveTo(position{candidates: slices.DeleteFunc(slices.Clone(p.candidates), otherLength), seed: p.seed + uint64(n)})
	return nil
}

// Narrow makes the player a [goplayer.Narrower].
func (p *player) Narrow(fits func(word string) bool) {
	misfit := func(id int32) bool { return !fits(p.index.List().Word(int(id))) }
	candidates := slices.DeleteFunc(slices.Clone(p.candidates), misfit)
	p.moveTo(position{candidates: candidates, hints: p.hints, turn: p.turn + 1, seed: p.seed + 1})
}

func (p *player) moveTo(next position) { p.position, p.chosen, p.classes = next, nil, nil }

// mix returns the seed of the position after a move.
func mix(seed uint64, probe string, r game.Reply) uint64 {
	f := r.Feedback() // under other feedback, just two numbers that vary with the reply
	h := fnv.New64a()
	h.Write([]byte(probe))
	h.Write([]byte{byte(f.Bulls), byte(f.Cows)})
	const goldenRatio = 0x9e3779b97f4a7c15
	return seed*goldenRatio + h.Sum64()
}

// probeWord returns a plan that probes one word of the list, and says nothing of later
// probes.
func probeWord(index *kernel.Index, id int32) *plan.Plan {
	return &plan.Plan{Probe: index.List().Word(int(id))}
}

// candidatesOnly indexes a game for a player that probes nothing but candidates. It
// ignores the list of allowed probes, which would otherwise decide the order of the words.
func candidatesOnly(config game.Config) (*kernel.Index, error) {
	config.Rules.ProbeList = nil
	return newIndex(config)
}

// newIndex indexes the words of a game. It fails if they do not fit its rules.
func newIndex(config game.Config) (*kernel.Index, error) {
	if err := config.Rules.CheckWords(config.Words); err != nil {
		return nil, err
	}
	return kernel.NewIndex(config.Words, config.Rules), nil
}
