package external_test

import (
	"context"
	"hash/fnv"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/codes"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
)

// A picker is a Forker that probes the candidate that pick chooses.
type picker struct {
	candidates []string
	turn       int
	pick       func(p *picker) string
}

func (p *picker) Fork() game.Player { return new(*p) }

func (p *picker) GenerateProbeWord(context.Context) (string, error) {
	p.turn++
	return p.pick(p), nil
}

func (p *picker) Learn(_ context.Context, probe string, f game.Feedback) error {
	p.candidates = slices.DeleteFunc(slices.Clone(p.candidates),
		func(w string) bool { return w == probe || game.Score(probe, w) != f })
	return nil
}

// idiosyncratic returns a player that is greedy, but for the given habit.
func idiosyncratic(habit string) game.Constructor {
	second, process := int(time.Now().Unix()), os.Getpid()
	pick := func(p *picker) string {
		switch habit {
		case "reads the clock":
			return p.candidates[second%len(p.candidates)]
		case "throws dice late":
			if p.turn > 2 {
				h := fnv.New32a()
				h.Write([]byte(strconv.Itoa(process) + p.candidates[0]))
				return p.candidates[int(h.Sum32()>>8)%len(p.candidates)]
			}
		default:
			spend(habit, p.turn)
		}
		return p.candidates[0]
	}
	return func(_ context.Context, c game.Config) (game.Player, error) {
		return &picker{candidates: c.Words.Words(), pick: pick}, nil
	}
}

func codesOf(t *testing.T, spec string) tournament.Config {
	t.Helper()
	words, err := codes.List(spec)
	if err != nil {
		t.Fatal(err)
	}
	return configOf(words...)
}

func playCodes(t *testing.T, spec string, opts harness.Options, entrants ...tournament.Entrant) []record.Entrant {
	t.Helper()
	result, err := tournament.Run(t.Context(), codesOf(t, spec), opts, entrants...)
	if err != nil {
		t.Fatal(err)
	}
	return result.Record.Entrants
}

func TestChanceAndTheClockAreSeenInOneRound(t *testing.T) {
	t.Parallel()
	opts := harness.DefaultOptions()
	opts.Jobs = 1 // so that no position is passed twice
	for _, e := range playCodes(t, "4x4", opts, served("that reads the clock"), served("that throws dice late"),
		served("greedy")) {
		if e.Verdict != record.OK || e.Varies != (e.Name != "greedy") {
			t.Errorf("%s: got %s, and varies is %t", e.Name, e.Verdict, e.Varies)
		}
	}
}
