package seat

import (
	"context"
	"errors"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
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
	if err := goplayer.CheckRules(player, config.Rules); err != nil {
		return nil, err
	}
	if _, ok := player.(game.Forker); ok {
		return &forkerSeat{goSeat{rules: &config.Rules, player: player}}, nil
	}
	return &goSeat{rules: &config.Rules, player: player}, nil
}

type goSeat struct {
	rules  *game.Rules
	player game.Player
	saved  []game.Player
}

func (s *goSeat) Traits() Traits {
	_, forks := s.player.(game.Forker)
	return Traits{Stack: forks}
}

func (s *goSeat) Start(ctx context.Context, length int) error {
	return goplayer.LearnLength(ctx, s.player, length)
}

func (s *goSeat) Probe(ctx context.Context) (string, error) {
	return s.player.GenerateProbeWord(ctx)
}

func (s *goSeat) Learn(ctx context.Context, probe string, r game.Reply) error {
	return goplayer.Learn(ctx, s.player, *s.rules, probe, r)
}

func (s *goSeat) Save(context.Context) error {
	fork, err := goplayer.Fork(s.player)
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

type forkerSeat struct{ goSeat }

func (s *forkerSeat) Detach(context.Context) (Seat, error) {
	fork, err := goplayer.Fork(s.player)
	if err != nil {
		return nil, err
	}
	return &forkerSeat{goSeat{rules: s.rules, player: fork}}, nil
}
