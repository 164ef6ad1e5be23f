package solvers

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
)

// The work steers lookahead, so a kernel that changed it would change games.
func TestWorkIsTheSameOnEveryKernel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(6, 6))
	marks := configFor(t, wordsOfLength(random, 1500, 5, "aabcdefghi"))
	marks.Rules.Feedback = game.Wordle{}
	for _, config := range []game.Config{
		marks, configFor(t, randomWords(random, 1500, 9, "abcdefgh")),
		configFor(t, wordsOfLength(random, 300, 32, "acgt")),
	} {
		want := map[int]kernel.Work{}
		for _, kernel := range kernel.Available() {
			config.Kernel = kernel.Name
			r, err := newRanker(config, fewestProbes, sampleSize(0).sampler(config, false))
			if err != nil {
				t.Fatal(err)
			}
			pool := r.index.NewPool(r.index.Probes())
			for _, n := range []int{2, 7, 13, 30, 200} {
				at := position{candidates: r.index.Secrets()[:n]}
				_, work, err := r.best(t.Context(), 1, at, at.candidates, pool)
				if _, known := want[n]; !known {
					want[n] = work
				}
				if err != nil || work <= 0 || work != want[n] {
					t.Errorf("%s, %d candidates: got the work %d, %v; want %d", kernel.Name, n, work, err, want[n])
				}
			}
		}
	}
}

func TestPlayOutsEndWithTheWork(t *testing.T) {
	config := configFor(t, codes(3, 4))
	index := kernel.NewIndex(config.Words, config.Rules)
	improveWith := func(rankings int) *plan.Plan {
		first := func(_ context.Context, at position) ([]string, error) {
			if rankings--; rankings < 0 {
				return nil, errOutOfWork
			}
			return []string{config.Words.Word(int(at.candidates[0]))}, nil
		}
		p, err := improve(t.Context(), index, position{candidates: index.Secrets()}, []string{"111", "123"}, first)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	// A play-out ranks once for each secret but the one that its probe wins against.
	none, one, both := improveWith(5), improveWith(config.Words.Len()), improveWith(2*config.Words.Len())
	if none.Probe != "111" || none.Total != 0 || one.Probe != "111" || one.Total == 0 || both.Probe != "123" {
		t.Errorf("got %s (%d), %s (%d) and %s; want the first probe unplayed, then played out, then the better one",
			none.Probe, none.Total, one.Probe, one.Total, both.Probe)
	}
}

func TestCustomFeedbackIsSampledSooner(t *testing.T) {
	config := game.Config{Words: game.Builtin(), Rules: game.DefaultRules()}
	var note string
	config.Rules.Feedback, config.OnNote = jotto{}, func(n string) { note = n }
	s := sampleSize(0).sampler(config, false)
	if pairs := (s.winners + s.others) * config.Words.Len(); pairs > kernel.CustomPairs ||
		!strings.Contains(note, "sample") {
		t.Errorf("got %d pairs a call and the note %q", pairs, note)
	}
}
