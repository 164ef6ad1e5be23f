// This program is the whole tourney command with one more player. Try
//
//	go run ./examples/go run --player middle --player greedy
package main

import (
	"context"

	"github.com/tourney/tourney/cli"
	"github.com/tourney/tourney/game"
)

// middle probes the word in the middle of those that fit all feedback so far.
type middle struct {
	rules      game.Rules
	candidates []string // never changed in place, so forks can share it
}

func newMiddle(_ context.Context, c game.Config) (game.Player, error) {
	return &middle{c.Rules, c.Words.Words()}, nil
}

func (m *middle) GenerateProbeWord(context.Context) (string, error) {
	return m.candidates[len(m.candidates)/2], nil
}

func (m *middle) Learn(_ context.Context, probe string, f game.Feedback) error {
	var left []string
	for _, word := range m.candidates {
		if game.Score(probe, word) == f && !m.rules.Wins(probe, word) {
			left = append(left, word)
		}
	}
	m.candidates = left
	return nil
}

// Fork is optional. It lets the referee ask about each position only once.
func (m *middle) Fork() game.Player { return &middle{m.rules, m.candidates} }

func main() {
	cli.Main(cli.Player{Name: "middle", Summary: "The middle candidate", New: newMiddle})
}
