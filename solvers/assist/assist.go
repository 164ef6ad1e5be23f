// Package assist keeps track of a live game in which a person makes the probes, and a
// player gives advice. A [Session] takes each probe with its reply, and can undo them.
package assist

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
)

// A Session is one game, with every earlier state kept for undoing.
type Session struct {
	construct game.Constructor
	config    game.Config
	states    []state // the start first
}

// A state is the game after one answer from the person: a reply, or the secret's length.
// The candidates are worked out from the rules, so they are right whatever the player
// believes.
type state struct {
	candidates []string
	moves      []move
	teach      func(context.Context, game.Player) error // gives a player the answer
	player     game.Player                              // one that has had all answers so far, or nil
}

// A move is a probe that did not win, and its reply.
type move struct {
	probe string
	reply game.Reply
}

// New starts a game. The player is constructed when its advice is first needed.
func New(construct game.Constructor, config game.Config) *Session {
	return &Session{construct, config, []state{{candidates: config.Words.Words()}}}
}

func (s *Session) now() *state { return &s.states[len(s.states)-1] }

// Candidates returns the words that fit all answers so far.
func (s *Session) Candidates() []string { return s.now().candidates }

// Probes returns the number of probes played, not counting one that won.
func (s *Session) Probes() int { return len(s.now().moves) }

// NeedsLength reports whether the secret's length is still to be told.
func (s *Session) NeedsLength() bool { return s.config.Rules.TellLength && len(s.states) == 1 }

// TellLength takes the secret's length.
func (s *Session) TellLength(length int) error {
	if length < 1 || length > game.MaxWordLength {
		return fmt.Errorf("a length is a number from 1 to %d", game.MaxWordLength)
	}
	left := slices.DeleteFunc(s.config.Words.Words(),
		func(word string) bool { return utf8.RuneCountInString(word) != length })
	s.states = append(s.states, state{candidates: left, teach: func(ctx context.Context, p game.Player) error {
		return goplayer.LearnLength(ctx, p, length)
	}})
	return nil
}

// An Outcome says whether a reply means that the probe won. A reply may leave that open: "cat" gets 3 bulls from
// both "cat" and "cats".
type Outcome int

// The outcomes. After any but Won, the session goes on as if the probe had not won.
const (
	NotWon Outcome = iota
	MaybeWon
	Won
)

// PlayCounts is Play for bulls and cows as a person typed them.
func (s *Session) PlayCounts(probe string, f game.Feedback) (Outcome, error) {
	probe, err := s.checkProbe(probe)
	if err != nil {
		return NotWon, err
	}
	if length := utf8.RuneCountInString(probe); f.Bulls < 0 || f.Cows < 0 || f.Bulls > length-f.Cows ||
		max(f.Bulls, f.Cows) > game.MaxWordLength {
		return NotWon, fmt.Errorf("%q has %d symbols, so it cannot get %d bulls and %d cows", probe, length,
			f.Bulls, f.Cows)
	}
	return s.Play(probe, f.Reply())
}

// Play takes any legal probe, and the reply that it got.
func (s *Session) Play(probe string, reply game.Reply) (Outcome, error) {
	probe, err := s.checkProbe(probe)
	if err != nil {
		return NotWon, err
	}
	rules, kind := s.config.Rules, s.config.Rules.Kind()
	if rules.Traits().Marked {
		if marks, length := kind.Format(reply), utf8.RuneCountInString(probe); len(marks) != length {
			return NotWon, fmt.Errorf("%q has %d letters, but %s has %d marks", probe, length, marks, len(marks))
		}
		// All green is a win, even if the real game's secret is not on our list.
		if reply == kind.Score(probe, probe) {
			return Won, nil
		}
	}

	outcome, left := NotWon, []string(nil)
	for _, word := range s.Candidates() {
		switch {
		case kind.Score(probe, word) != reply:
		case rules.Wins(probe, word):
			outcome = MaybeWon
		default:
			left = append(left, word)
		}
	}
	if outcome == MaybeWon && len(left) == 0 {
		return Won, nil
	}
	teach := func(ctx context.Context, p game.Player) error { return goplayer.Learn(ctx, p, rules, probe, reply) }
	s.states = append(s.states, state{candidates: left,
		moves: append(slices.Clip(s.now().moves), move{probe, reply}), teach: teach})
	return outcome, nil
}

// checkProbe returns probe in the list's spelling, such as in lower case, or the reason why it is illegal now.
func (s *Session) checkProbe(probe string) (string, error) {
	probe, err := s.config.Rules.CheckProbe(s.config.Words, probe)
	for _, earlier := range s.now().moves {
		if err == nil {
			err = s.config.Rules.CheckHints(probe, earlier.probe, earlier.reply)
		}
	}
	return probe, err
}

// CheckWin returns the reason why a probe cannot have won, or nil.
func (s *Session) CheckWin(probe string) error {
	probe, err := s.checkProbe(probe)
	// Where all words have one length, as in Wordle, any legal probe may be the real
	// game's secret, even if it is not on our list.
	wins := func(word string) bool { return s.config.Rules.Wins(probe, word) }
	if err == nil && !s.config.Rules.Traits().OneLength() && !slices.ContainsFunc(s.Candidates(), wins) {
		return fmt.Errorf("%q wins against no word that remains", probe)
	}
	return err
}

// Undo takes back the last answer, and reports whether there was one.
func (s *Session) Undo() bool {
	if len(s.states) == 1 {
		return false
	}
	s.states = s.states[:len(s.states)-1]
	return true
}

// Suggest returns the player's next probe.
func (s *Session) Suggest(ctx context.Context) (string, error) {
	p, err := s.playerAt(ctx, len(s.states)-1)
	if err != nil {
		return "", err
	}
	probe, err := p.GenerateProbeWord(ctx)
	if err != nil {
		return "", err
	}
	return s.checkProbe(probe)
}

// playerAt returns a player that has been taught all answers up to state i. It forks the
// player of the state before, if that can fork. Otherwise it takes that player over, so
// after an undo a new one has to be constructed and taught from the start.
func (s *Session) playerAt(ctx context.Context, i int) (p game.Player, err error) {
	if p = s.states[i].player; p != nil {
		return p, nil
	}
	if i == 0 {
		if p, err = s.construct(ctx, s.config); err == nil {
			err = goplayer.CheckRules(p, s.config.Rules)
		}
	} else if p, err = s.playerAt(ctx, i-1); err == nil {
		if _, forks := p.(game.Forker); forks {
			p, err = goplayer.Fork(p)
		} else {
			s.states[i-1].player = nil
		}
		if err == nil {
			err = s.states[i].teach(ctx, p)
		}
	}
	if err != nil {
		return nil, err
	}
	s.states[i].player = p
	return p, nil
}
