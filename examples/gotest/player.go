// Package gotest is a solver whose tests fail when it gets worse. Try
//
//	go test ./examples/gotest
//	go test ./examples/gotest -bench . -count 10 > old.txt    # for benchstat
//	TOURNEY_UPDATE=1 go test ./examples/gotest                # after an improvement
package gotest

import (
	"context"
	"slices"

	"github.com/tourney/tourney/game"
)

// middle probes the word in the middle of those that fit all feedback so far.
type middle struct {
	kind  game.FeedbackKind
	words []string
}

// New returns the player at the start of a game.
func New(_ context.Context, c game.Config) (game.Player, error) {
	return &middle{c.Rules.Kind(), c.Words.Words()}, nil
}

func (m *middle) GenerateProbeWord(context.Context) (string, error) {
	return m.words[len(m.words)/2], nil
}

func (m *middle) Learn(ctx context.Context, probe string, f game.Feedback) error {
	return m.LearnReply(ctx, probe, f.Reply())
}

// LearnReply lets it play Wordle too.
func (m *middle) LearnReply(_ context.Context, probe string, r game.Reply) error {
	m.words = slices.DeleteFunc(m.words, func(w string) bool { return w == probe || m.kind.Score(probe, w) != r })
	return nil
}

func (m *middle) Fork() game.Player { return &middle{m.kind, slices.Clone(m.words)} }
