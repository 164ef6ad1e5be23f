package seat

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/tourney/tourney/game"
)

// InProcess returns the source of a Go player. The seat of a [game.Forker]
// has a stack and is a [Detacher]; that of any other is good for one game.
func InProcess(construct game.Constructor) Source { return goSource(construct) }

type goSource game.Constructor

func (goSource) Prepare(context.Context) error { return nil }
func (goSource) Close() Findings               { return Findings{} }

func (construct goSource) Open(ctx context.Context, config game.Config) (Seat, error) {
	player, err := construct(ctx, config)
	switch {
	case err != nil:
		return nil, err
	case player == nil:
		return nil, errors.New("the constructor returned no player and no error")
	}
	if _, ok := player.(game.Forker); ok {
		return &forkerSeat{goSeat{player: player}}, nil
	}
	return &goSeat{player: player}, nil
}

type goSeat struct {
	player game.Player
	saved  []game.Player
}

func (s *goSeat) Traits() Traits {
	_, forks := s.player.(game.Forker)
	return Traits{Stack: forks}
}

func (s *goSeat) Start(ctx context.Context, length int) error {
	if learner, ok := s.player.(game.LengthLearner); ok && length > 0 {
		return learner.LearnLength(ctx, length)
	}
	return nil
}

func (s *goSeat) Probe(ctx context.Context) (string, error) {
	return s.player.GenerateProbeWord(ctx)
}

func (s *goSeat) Learn(ctx context.Context, probe string, f game.Feedback) error {
	return s.player.Learn(ctx, probe, f)
}

func (s *goSeat) Save(context.Context) error {
	fork, err := s.fork()
	if err == nil {
		s.saved = append(s.saved, fork)
	}
	return err
}

func (s *goSeat) Restore(context.Context) error {
	top := len(s.saved) - 1
	s.player, s.saved[top] = s.saved[top], nil
	s.saved = s.saved[:top]
	return nil
}

func (s *goSeat) Close() {}

// fork refuses a copy of another type. A wrapper that embeds a Forker
// inherits its Fork, and would otherwise drop out of the game unseen.
func (s *goSeat) fork() (game.Player, error) {
	fork := s.player.(game.Forker).Fork()
	if reflect.TypeOf(fork) != reflect.TypeOf(s.player) {
		return nil, fmt.Errorf("the Fork of a %T returned a %T; a type that embeds a Forker needs a Fork of its own", s.player, fork)
	}
	return fork, nil
}

type forkerSeat struct{ goSeat }

func (s *forkerSeat) Detach(context.Context) (Seat, error) {
	fork, err := s.fork()
	if err != nil {
		return nil, err
	}
	return &forkerSeat{goSeat{player: fork}}, nil
}
