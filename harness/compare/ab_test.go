package compare

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// TestMain lets this program stand in for a build of tourney, as
// "PROGRAM pretend BEHAVIOUR LOG --out FILE".
func TestMain(m *testing.M) {
	if len(os.Args) == 6 && os.Args[1] == "pretend" {
		os.Exit(pretend(os.Args[2], os.Args[3], os.Args[5]))
	}
	os.Exit(m.Run())
}

func pretend(behaviour, log, out string) (status int) {
	history, _ := os.ReadFile(log)
	round := strings.Count(string(history), behaviour)
	os.WriteFile(log, append(history, behaviour+" "...), 0o644)

	run := tournament(taking(player("a", 1, 2), 1+0.01*float64(round)))
	switch behaviour {
	case "steady":
		run = tournament(player("a", 1, 2))
	case "slow":
		run = tournament(taking(player("a", 1, 2), 1.3))
	case "failing":
		run, status = tournament(player("a", 1, record.Lost)), 1
	case "reseeded":
		run.Seed = 2
	case "partial":
		run.Coverage.Extent = record.Partial
	case "refusing":
		fmt.Fprintln(os.Stderr, "tourney: unknown player")
		return 2
	case "silent":
		return 0
	case "hanging":
		time.Sleep(time.Hour)
	}
	if err := run.WriteFile(out); err != nil {
		panic(err)
	}
	return status
}

// match returns a match of two pretenders, and the file that logs their runs.
func match(t *testing.T, before, after string, rounds int) (Match, string) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	log := filepath.Join(t.TempDir(), "the log")
	command := func(behaviour string) string { return cmdline.Quote(os.Args[0], "pretend", behaviour, log) }
	return Match{Old: command(before), New: command(after), Rounds: rounds}, log
}

func TestABAlternatesAndFindsASlowdown(t *testing.T) {
	m, log := match(t, "fast", "slow", 4)
	var progress []int
	m.OnRound = func(done int) { progress = append(progress, done) }
	res, before, after, err := AB(t.Context(), m, Options{Threshold: DefaultThreshold})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := outline(t, res), "a regression [time]"; got != want || res.Timing != Paired {
		t.Errorf("got %q by the method %q, want %q from pairs", got, res.Timing, want)
	}
	if order, _ := os.ReadFile(log); string(order) != "fast slow slow fast fast slow slow fast " {
		t.Errorf("the order was %q", order)
	}
	if a, b := before.Entrants[0], after.Entrants[0]; len(a.Rounds) != 4 || len(b.Rounds) != 4 || b.Seconds < 1.29 ||
		a.Seconds > 1.02 {
		t.Errorf("the records have %+v and %+v, want each side's four rounds", a.Rounds, b.Rounds)
	}
	if want := []int{1, 2, 3, 4}; !slices.Equal(progress, want) {
		t.Errorf("progress was %v, want %v", progress, want)
	}
}

func TestABWeighsAFailedEntrant(t *testing.T) {
	for before, want := range map[string]string{"fast": "a regression [verdict]", "failing": "a still-failing []"} {
		m, _ := match(t, before, "failing", 2)
		res, _, _, err := AB(t.Context(), m, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(t, res); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestABStopsAtTheFirstError(t *testing.T) {
	for _, tt := range []struct {
		after  string
		change func(*Match, *Options)
		runs   int
		want   string
	}{
		{"fast", func(m *Match, _ *Options) { m.Rounds = 1 }, 0, "fewer than 2"},
		{"fast", func(m *Match, _ *Options) { m.New += " --out=x.json" }, 0, "the new command has --out"},
		{"fast", func(m *Match, _ *Options) { m.Old += " --shard 1/2" }, 0, "the old command has --shard"},
		{"fast", func(m *Match, _ *Options) { m.New += ` "open` }, 0, "quote"},
		{"fast", func(m *Match, _ *Options) { m.New = "./absent run" }, 0, "./absent"},
		{"fast", func(_ *Match, o *Options) { o.Accept = []string{"b"} }, 2, `--accept "b"`},
		{"reseeded", nil, 2, "differ in their seed"},
		{"partial", nil, 2, "partial run"},
		{"refusing", nil, 2, "the new command exited with status 2:\ntourney: unknown player"},
		{"silent", nil, 2, "the new command wrote no record"},
	} {
		m, log := match(t, "fast", tt.after, 20)
		var opts Options
		if tt.change != nil {
			tt.change(&m, &opts)
		}
		_, _, _, err := AB(t.Context(), m, opts)
		order, _ := os.ReadFile(log)
		if runs := len(strings.Fields(string(order))); err == nil || !strings.Contains(asFlag.Error(err), tt.want) ||
			runs != tt.runs {
			t.Errorf("got %v after %d runs, want %q after %d", err, runs, tt.want, tt.runs)
		}
	}
}

func TestABEndsItsCommandWhenInterrupted(t *testing.T) {
	m, log := match(t, "hanging", "fast", 2)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for _, err := os.Stat(log); err != nil && ctx.Err() == nil; _, err = os.Stat(log) {
			time.Sleep(5 * time.Millisecond)
		}
	}()
	if _, _, _, err := AB(ctx, m, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
}

func folded(t *testing.T, entrants ...record.Entrant) *side {
	t.Helper()
	s := &side{costs: make(map[string][]float64)}
	for _, e := range entrants {
		if err := s.fold(keepGoing(tournament(e))); err != nil {
			t.Fatal(err)
		}
	}
	s.Run.Summarize()
	return s
}

func TestFold(t *testing.T) {
	fine := player("a", 1, 2)
	if e := folded(t, taking(fine, 8, 2, 4), fine).Run.Entrants[0]; len(e.Rounds) != 2 || e.Rounds[0].Seconds() != 4 ||
		e.Varies {
		t.Errorf("a run with three rounds and one with one give %+v, want the median round of each", e)
	}
	if e := folded(t, fine, player("a", 1, record.Lost), fine).Run.Entrants[0]; e.Verdict != record.Crashed {
		t.Errorf("a crash in one run of three gives the verdict %q", e.Verdict)
	}
	if e := folded(t, fine, player("a", 2, 1)).Run.Entrants[0]; !e.Varies {
		t.Error("a player whose games differ from run to run is not marked")
	}
}

func TestSequentialABEndsWhenItIsClear(t *testing.T) {
	for after, want := range map[string]Outcome{"slow": Regression, "steady": NoRegression} {
		m, _ := match(t, "steady", after, 0)
		m.MaxTime = time.Hour
		res, _, _, err := AB(t.Context(), m, Options{Threshold: DefaultThreshold})
		if err != nil {
			t.Fatal(err)
		}
		if rounds := res.Entrants[0].Time.Rounds.New; res.Outcome != want || !res.Sequential || rounds > 10 {
			t.Errorf("%s: got %s after %d rounds, want %s after 10 at most", after, res.Outcome, rounds, want)
		}
	}
}

func TestABCannotTellWhenItsTimeIsUp(t *testing.T) {
	for accept, want := range map[string]Outcome{"": CannotTell, "a": NoRegression} {
		m, _ := match(t, "steady", "slow", 0)
		m.MaxTime = time.Nanosecond
		res, _, _, err := AB(t.Context(), m, Options{Threshold: DefaultThreshold, Accept: strings.Fields(accept)})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := json.Marshal(res); err != nil || res.Outcome != want || res.Regression ||
			res.Entrants[0].Time.Rounds.New != 2 {
			t.Errorf("got %+v, %v; want %s after 2 rounds", res, err, want)
		}
	}
}
