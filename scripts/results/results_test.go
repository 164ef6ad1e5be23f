package main

import (
	"os"
	"slices"
	"testing"

	"github.com/tourney/tourney/cli"
	"github.com/tourney/tourney/harness/record"
)

// TestMain lets this program stand in for tourney.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "run" {
		cli.Main()
	}
	os.Exit(m.Run())
}

// TestPlayersTakeThePublishedProbes is the project's own gate. A better player
// fails it too, so that results/ never falls behind.
func TestPlayersTakeThePublishedProbes(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// Every player is replayed on the smallest list, and the quick ones on
	// larger lists too.
	replayed := map[string][]string{
		"mastermind-4x7": {"greedy", "minimax", "entropy", "table"},
		"wordle":         {"greedy", "entropy"},
		"wordle-hard":    {"most-parts"},
		"built-in":       {"greedy", "entropy"},
	}
	for _, b := range allBenches() {
		if b.name != "mastermind-4x6" {
			b.players = replayed[b.name]
		}
		if b.players == nil {
			continue
		}
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			published, err := record.ReadFile("../../results/" + b.name + ".json")
			if err != nil {
				t.Fatal(err)
			}
			b.args = append(slices.Clip(b.args), "--setup-budget", "1h", "--call-budget", "1h")
			run, err := b.play(self, t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			if err := record.Comparable(record.File{Name: "results/", Run: published},
				record.File{Name: "this build", Run: run}); err != nil {
				t.Fatal(err)
			}
			for _, e := range run.Entrants {
				i := slices.IndexFunc(published.Entrants, func(p record.Entrant) bool { return p.Name == e.Name })
				if i < 0 {
					t.Errorf("%s has no published result; run go run ./scripts/results", e.Name)
				} else if was := published.Entrants[i]; !slices.Equal(e.Tournament.Probes, was.Tournament.Probes) {
					t.Errorf("%s's games have changed, from a total of %d to %d; "+
						"if that is intended, run go run ./scripts/results", e.Name, *was.Total, *e.Total)
				}
			}
		})
	}
}
