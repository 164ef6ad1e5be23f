package solvers

import (
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
)

func TestSweep(t *testing.T) {
	for spec, want := range map[string]string{
		"greedy":             "greedy",
		"p:a={1,2},b={x, y}": "p:a=1,b=x p:a=1,b=y p:a=2,b=x p:a=2,b=y",
		"{p,q}:a={9..10}":    "p:a=9 p:a=10 q:a=9 q:a=10",
		"p:first={ab}":       "p:first={ab}",
		"p:a={2..1}":         "the range {2..1} is empty; put its lower end first",
		"p:a={1..999999999}": "its braces make more than 10000 players",
	} {
		specs, err := Sweep(spec)
		if got := strings.Join(specs, " "); err == nil && got != want || err != nil && err.Error() != want {
			t.Errorf("%s: got %q, %v; want %s", spec, got, err, want)
		}
	}
}

// A study plays only one seed of a player that draws no chance, so this must be true of every player.
func TestDrawsChanceTellsWhetherTheSeedMatters(t *testing.T) {
	if testing.Short() {
		t.Skip("it mostly computes, which is slow under the race detector")
	}
	words, rules := game.Builtin().OfLength(2), game.DefaultRules()
	for _, s := range Strategies() {
		for _, options := range []string{"", "sample=5"} {
			construct, err := s.Constructor(options, rules)
			if err != nil {
				continue // it has no such option
			}
			var openings []string
			for seed := range uint64(4) {
				p, err := construct(t.Context(), game.Config{Words: words, Rules: rules, Seed: seed})
				if err != nil {
					t.Fatal(err)
				}
				first, _ := p.GenerateProbeWord(t.Context())
				p.Learn(t.Context(), first, game.Feedback{})
				second, _ := p.GenerateProbeWord(t.Context())
				openings = append(openings, first+" "+second)
			}
			if differ := len(slices.Compact(openings)) > 1; differ != s.DrawsChance(options, words, rules) {
				t.Errorf("%s:%s opens with %q, but DrawsChance says %v", s.Name, options, openings, !differ)
			}
		}
	}
}
