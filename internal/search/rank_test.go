package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/tourney/tourney/game"
)

func mastermind(size string, limit int) puzzle {
	rules := game.DefaultRules()
	rules.MaxProbes = limit
	return puzzle{codeList(size), rules}
}

func wordle(secrets *game.List, hard bool) puzzle {
	return puzzle{secrets, game.Rules{Win: game.WinExact, Probes: game.ProbesList, MaxProbes: 6,
		Feedback: game.Wordle{}, Hard: hard}}
}

// The totals are those of Koyama and Lai, and of widmaN/mastermind-strategy.
func TestPublishedOptima(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		size        string
		limit, want int
	}{{"4x6", 100, 5625}, {"4x6", 5, 5626}, {"3x9", 100, 3596}, {"5x4", 100, 3954}, {"6x3", 100, 2649}} {
		p := mastermind(c.size, c.limit)
		got := must(p.solver(t, "auto").Rank(t.Context(), Task{Top: 1, Jobs: 2}))
		if total := replay(t, p.rules, got.Plans[0], p.secrets.Words()); total != c.want || got.Bound != c.want ||
			got.Open != 0 {
			t.Errorf("%+v: got %d, with the bound %d and %d openers left", c, total, got.Bound, got.Open)
		}
	}
}

func TestJobsAndKernelsChangeNoGame(t *testing.T) {
	t.Parallel()
	words := randomList(rand.New(rand.NewPCG(2, 2)), 400, 4, 12)
	for _, p := range []puzzle{mastermind("4x5", 100), wordle(words, false), wordle(words, true)} {
		for _, task := range []Task{{Top: 3}, {Top: 3, Width: 2}} {
			want := must(p.solver(t, "auto").Rank(t.Context(), task))
			task.Jobs = 5
			got := must(p.solver(t, "portable").Rank(t.Context(), task))
			if !slices.Equal(got.Openers, want.Openers) || got.Bound != want.Bound ||
				!reflect.DeepEqual(got.Plans, want.Plans) {
				t.Errorf("%+v under %+v: got %v, want %v with the same games", task, p.rules, got.Openers, want.Openers)
			}
			if total := replay(t, p.rules, got.Plans[0], p.secrets.Words()); total != got.Openers[0].Total {
				t.Errorf("%+v under %+v: the games take %d probes, want %d", task, p.rules, total, got.Openers[0].Total)
			}
		}
	}
}

// Long words give a probe more classes than a byte can number.
func TestManyClasses(t *testing.T) {
	t.Parallel()
	p := wordle(randomList(rand.New(rand.NewPCG(3, 3)), 300, 12, 8), false)
	s := p.solver(t, "auto")
	if s.high == nil {
		t.Fatal("the list is too easy for this test")
	}
	secrets := p.secrets.Words()
	want := bruteForce{p.rules, map[string]int{}}.after(secrets[7], secrets, secrets, 3)
	got := must(s.Rank(t.Context(), Task{First: []int32{7}, Top: 1}))
	if total := replay(t, p.rules, got.Plans[0], secrets); total != want || got.Bound != want {
		t.Errorf("got %d with the bound %d, want %d", total, got.Bound, want)
	}
}

// Each attempt is stopped after it has kept a few facts, so the search can only
// end if it goes on from them, and is only right if they are true.
func TestResumesFromItsFacts(t *testing.T) {
	t.Parallel()
	const want = 5625
	s := mastermind("4x6", 100).solver(t, "auto")
	var (
		mu    sync.Mutex
		known []Fact
	)
	for attempt := 1; attempt < 100; attempt++ {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		before := slices.Clone(known)
		got, err := s.Rank(ctx, Task{Top: 1, Jobs: 2, Known: before, wideGap: 100, Keep: func(f Fact) {
			mu.Lock()
			defer mu.Unlock()
			if known = append(known, f); len(known) >= len(before)+3 {
				stop()
			}
		}})
		if got.Bound > want || len(got.Openers) > 0 && got.Openers[0].Total != got.Plans[0].Total {
			t.Fatalf("attempt %d: got %+v, but the optimum is %d", attempt, got, want)
		}
		if !errors.Is(err, context.Canceled) {
			if err != nil || attempt == 1 || got.Bound != want || got.Plans[0].Total != want {
				t.Fatalf("attempt %d: got %+v and %v, want %d after an interruption", attempt, got, err, want)
			}
			return
		}
	}
	t.Error("the search makes no headway")
}
