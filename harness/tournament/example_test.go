package tournament_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/tournament"
)

// A reader tries the words one after the other.
type reader struct{ words []string }

func (r *reader) GenerateProbeWord(context.Context) (string, error) { return r.words[0], nil }

func (r *reader) Learn(context.Context, string, game.Feedback) error {
	r.words = r.words[1:]
	return nil
}

func ExampleRun() {
	words, err := game.NewList([]string{"cat", "cats", "dog"})
	if err != nil {
		log.Fatal(err)
	}
	entrant := tournament.Player("reader", "reader", func(_ context.Context, c game.Config) (game.Player, error) {
		return &reader{c.Words.Words()}, nil
	})
	config := tournament.Config{Words: words, Rules: game.DefaultRules()}
	result, err := tournament.Run(context.Background(), config, harness.DefaultOptions(), entrant)
	if err != nil {
		log.Fatal(err)
	}
	e := result.Record.Entrants[0]
	fmt.Println(e.Name, e.Verdict, *e.Total, e.Tournament.Probes)
	// Output: reader ok 6 [1 2 3]
}
