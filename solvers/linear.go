package solvers

import (
	"context"

	"github.com/tourney/tourney/game"
)

// linear probes the list from its start, and learns nothing from feedback.
type linear struct {
	words *game.List
	next  int
}

func newLinear(_ context.Context, config game.Config) (game.Player, error) {
	return &linear{words: config.Words}, nil
}

func (l *linear) Fork() game.Player { return &linear{l.words, l.next} }

func (l *linear) GenerateProbeWord(context.Context) (string, error) {
	return l.words.Word(l.next), nil
}

func (l *linear) Learn(_ context.Context, probe string, _ game.Feedback) error {
	if probe == l.words.Word(l.next) {
		l.next = (l.next + 1) % l.words.Len()
	}
	return nil
}
