// This program is the whole tourney command with one more player. Try
//
//	go run ./examples/go run --player middle --player greedy
package main

import (
	"context"
	"slices"

	"github.com/tourney/tourney/cli"
	"github.com/tourney/tourney/game"
)

// middle probes the word in the middle of those that fit all feedback so far.
type middle struct{ words []string }

func newMiddle(_ context.Context, c game.Config) (game.Player, error) {
	return &middle{c.Words.Words()}, nil
}

func (m *middle) GenerateProbeWord(context.Context) (string, error) {
	return m.words[len(m.words)/2], nil
}

func (m *middle) Learn(_ context.Context, probe string, f game.Feedback) error {
	m.words = slices.DeleteFunc(m.words, func(w string) bool { return w == probe || game.Score(probe, w) != f })
	return nil
}

// Fork is optional. It lets the referee ask about each position only once.
func (m *middle) Fork() game.Player { return &middle{slices.Clone(m.words)} }

func main() { cli.Main(cli.Player{Name: "middle", Summary: "The middle candidate", New: newMiddle}) }
