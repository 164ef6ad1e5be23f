package tournament

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/codes"
	"github.com/tourney/tourney/harness/record"
)

// A replier is a sieve that has opted into any kind of feedback.
type replier struct{ *sieve }

func newReplier(trick trick) game.Constructor {
	return func(ctx context.Context, c game.Config) (game.Player, error) {
		s, err := newSieve(trick)(ctx, c)
		return replier{s.(*sieve)}, err
	}
}

func (r replier) Fork() game.Player { return replier{new(*r.sieve)} }

func (r replier) LearnReply(_ context.Context, probe string, reply game.Reply) error {
	r.history += fmt.Sprint(probe, reply)
	r.keep(func(word string) bool { return word != probe && r.rules.Kind().Score(probe, word) == reply })
	return nil
}

func wordleConfig(t *testing.T, spec string) Config {
	words, err := codes.List(spec)
	if err != nil {
		t.Fatal(err)
	}
	list, _ := game.NewList(words)
	config := defaultConfig(list)
	config.Rules.Feedback, config.Rules.Probes = game.Wordle{}, game.ProbesList
	return config
}

func TestWordleIsTheSameWalk(t *testing.T) {
	// The marks of nine letters are too many for the quick sort of classes.
	for _, spec := range []string{"3x5", "9x2"} {
		config := wordleConfig(t, spec)
		config.Rules.Hard = true
		want := run(t, config, options(1), serial.enter(newReplier(nil)))
		if e := want.first(); e.Verdict != record.OK || want.Record.Format != 2 {
			t.Fatalf("got format %d, and %+v", want.Record.Format, e.Failure)
		}
		for _, k := range []kind{forker, stack} {
			opts := options(3)
			sameGames(t, run(t, config, opts, k.enter(newReplier(nil))), want)
			opts.Shards = 3
			merged, _ := runShards(t, config, opts, func() []Entrant { return []Entrant{k.enter(newReplier(nil))} })
			sameGames(t, merged, want)
		}
	}
}

func TestHardModeHoldsAListWordToItsHints(t *testing.T) {
	config := wordleConfig(t, "2x2")
	inTurn := newReplier(func(_ context.Context, s *sieve, _ string) (string, error) {
		return config.Words.Word(s.turn - 1), nil
	})
	if e := run(t, config, options(1), forker.enter(inTurn)).first(); e.Verdict != record.OK {
		t.Fatalf("without hard mode, got %+v", e.Failure)
	}
	config.Rules.Hard = true
	f := run(t, config, options(1), forker.enter(inTurn)).first().Failure
	if f == nil || f.Verdict != record.IllegalProbe ||
		!strings.Contains(f.Reason, `'2' as letter 2, since "12" got BG`) ||
		!strings.Contains(f.Replay, "wordle, hard true") {
		t.Errorf("got %+v", f)
	}
}

func TestAPlayerThatHasNotOptedInIsRefusedBeforeAnyPlays(t *testing.T) {
	var asked []string
	first := newReplier(func(_ context.Context, _ *sieve, probe string) (string, error) {
		asked = append(asked, probe)
		return probe, nil
	})
	_, err := Run(t.Context(), wordleConfig(t, "2x3"), options(1), Player("new", "new", first),
		Player("old", "old", newSieve(nil)))
	if err == nil || !strings.Contains(err.Error(), `"old"`) || !strings.Contains(err.Error(), "LearnReply") ||
		asked != nil {
		t.Errorf("got %v after the probes %q", err, asked)
	}
}

func TestAProbeLimitNamesTheProbeThatIsRepeated(t *testing.T) {
	words, _ := game.NewList([]string{"cat", "dog", "owl"})
	for _, c := range []struct {
		probes []string
		reason string
	}{
		{[]string{"cat"}, "no win in 100 probes: it repeats `cat` forever"},
		{[]string{"cat", "dog"}, "no win in 100 probes"},
	} {
		stubborn := func(context.Context, game.Config) (game.Player, error) {
			return &cycler{slices.Clone(c.probes)}, nil
		}
		f := run(t, defaultConfig(words), options(1), Player("p", "p", stubborn)).first().Failure
		if f.Reason != c.reason {
			t.Errorf("got %q, want %q", f.Reason, c.reason)
		}
	}
}

// A cycler says its probes round and round.
type cycler struct{ probes []string }

func (c *cycler) GenerateProbeWord(context.Context) (string, error) { return c.probes[0], nil }

func (c *cycler) Learn(context.Context, string, game.Feedback) error {
	c.probes = append(c.probes[1:], c.probes[0])
	return nil
}
