package external

// This file answers the requests that come before the first game.

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
)

func (s *server) greet(ctx context.Context, version string, settings []string) (string, error) {
	answer := "hello"
	switch version {
	case "1":
		s.version = 1
	case "2":
		s.version, answer = 2, "hello 2"
	default:
		return "", errors.New("this program speaks only version 1 and version 2 of the line protocol")
	}
	s.config.Rules = game.DefaultRules()
	for _, setting := range settings {
		if err := s.take(setting); err != nil {
			return "", err
		}
	}
	if err := s.config.Rules.Validate(); err != nil {
		return "", err
	}
	player := s.trialPlayer(ctx)
	if _, s.undo = player.(game.Forker); s.undo {
		answer += " undo"
	}
	if player == nil {
		return answer, nil
	}
	return answer, goplayer.CheckRules(player, s.config.Rules)
}

// take applies one KEY=VALUE setting of the greeting. It ignores a key that it does not know.
func (s *server) take(setting string) (err error) {
	switch key, value, _ := strings.Cut(setting, "="); key {
	case "win", "probes", "feedback", "hard", "verbatim":
		return s.config.Rules.Set(key, value)
	case "seed":
		if s.config.Seed, err = strconv.ParseUint(value, 10, 64); err != nil {
			return fmt.Errorf("%q is no seed", value)
		}
	}
	return nil
}

// trialPlayer returns a player for a list of two words, to show what methods the real one will have. If the
// constructor cannot cope with that list, it returns nil. The server then does not offer the protocol's undo, and
// so works with any player.
func (s *server) trialPlayer(ctx context.Context) game.Player {
	defer func() { recover() }()
	trial := s.config
	// A player may be set to open with a word of the real list. That probe must be legal here too.
	trial.Rules.Probes = game.ProbesAny
	trial.Words, _ = game.NewList([]string{"bull", "cows"})
	if !trial.Rules.Counts() {
		// A player of Wordle may assume that words have five letters, so these two do.
		trial.Words, _ = game.NewList([]string{"green", "black"})
	}
	if player, err := s.newPlayer(ctx, trial); err == nil {
		return player
	}
	return nil
}

// readList reads the lines that follow "probes N" or "words N".
func (s *server) readList(count string) (*game.List, error) {
	n, err := parseCount(count)
	if err != nil {
		return nil, err
	}
	var words []string
	for len(words) < n {
		if !s.scan() {
			return nil, errors.Join(fmt.Errorf("the input ends after %d of the words", len(words)), s.in.Err())
		}
		words = append(words, s.in.Text())
	}
	return s.config.Rules.NewList(words)
}

func (s *server) construct(ctx context.Context, count string) (err error) {
	if s.config.Words, err = s.readList(count); err != nil {
		return err
	}
	if s.probes != nil && s.probes.SHA256() != s.config.Words.SHA256() {
		s.config.Rules.ProbeList = s.probes
	}
	if s.fresh, err = s.freshPlayer(ctx); err != nil {
		return err
	}
	return goplayer.CheckRules(s.fresh, s.config.Rules)
}

func (s *server) freshPlayer(ctx context.Context) (game.Player, error) {
	player, err := s.newPlayer(ctx, s.config)
	if player == nil && err == nil {
		err = errors.New("the constructor returned no player")
	}
	return player, err
}
