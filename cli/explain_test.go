package cli

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers"
)

// An explanation is what scripts read from the JSON of explain.
type explanation struct {
	Games, Unsolved, Total int
	Varies                 bool
	ReferenceTotal         int `json:"reference_total"`
	Positions              []struct {
		Path             []struct{ Probe, Feedback string }
		Candidates, Lost int
		Probe, Better    string
	}
	Habits map[string]int
}

// explanationOf returns the whole account of a command line, and checks that it adds up.
func explanationOf(t *testing.T, status int, line string, extra ...Player) (e explanation) {
	t.Helper()
	got := execute(t, commandLine("explain --top 0 --format json "+line, extra...))
	if err := json.Unmarshal([]byte(got.stdout), &e); err != nil || got.status != status {
		t.Fatalf("%s: got status %d, want %d; %v\n%s", line, got.status, status, err, got.stderr)
	}
	lost := 0
	for _, p := range e.Positions {
		lost += p.Lost
	}
	if lost != e.Total-e.ReferenceTotal {
		t.Errorf("%s: the positions lost %d, but the totals are %d and %d", line, lost, e.Total, e.ReferenceTotal)
	}
	return e
}

func TestAccountAgreesWithRun(t *testing.T) {
	inAnimalFolder(t)
	if err := os.WriteFile("more.txt", []byte("112\n334\n222\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, rules := range []string{
		"--words animals.txt",
		"--words animals.txt --win prefix --tell-length",
		"--codes 3x4 --sample 30",
		"--codes 3x4 --feedback wordle",
		"--codes 3x4:distinct --feedback wordle --hard --probe-list more.txt",
	} {
		for _, s := range solvers.Strategies() {
			if _, err := s.Constructor("", game.Rules{Probes: game.ProbesList}); err != nil &&
				strings.Contains(rules, "wordle") {
				continue // it makes up its probes
			}
			common := rules + " --seed 5 --player " + s.Name
			run := recordOf(t, 0, commandLine("run --player other=most-parts "+common))
			other, own := *run.Entrants[0].Total, *run.Entrants[1].Total
			if e := explanationOf(t, 0, common+" --against "+s.Name); e.Total != own || len(e.Positions) > 0 {
				t.Errorf("%s against itself: got %+v, want a total of %d and no loss", common, e, own)
			}
			if e := explanationOf(t, 0, rules+" --seed 5 --player most-parts --against "+s.Name); e.Total != other ||
				e.ReferenceTotal != own {
				t.Errorf("%s as the reference: the totals are %d and %d, but run has %d and %d", common, e.Total,
					e.ReferenceTotal, other, own)
			}
		}
	}
}

func TestCostliestMoveOfGreedyInMastermind(t *testing.T) {
	e := explanationOf(t, 0, "--codes 4x6 --player greedy --against minimax")
	first := e.Positions[0]
	if e.Total != 7471 || e.ReferenceTotal != 5801 || len(first.Path) != 0 || first.Candidates != 1296 ||
		first.Probe != "1111" ||
		first.Better != "1122" {
		t.Errorf("the totals are %d and %d, and the costliest move is %+v", e.Total, e.ReferenceTotal, first)
	}
}

// A rover probes the list in a circle, and starts each game somewhere else.
type rover struct {
	words *game.List
	next  int
}

func (r *rover) Learn(context.Context, string, game.Feedback) error { return nil }

func (r *rover) GenerateProbeWord(context.Context) (string, error) {
	r.next++
	return r.words.Word(r.next % r.words.Len()), nil
}

func roverPlayer() Player {
	var games atomic.Int32
	return Player{Name: "rover", New: func(_ context.Context, config game.Config) (game.Player, error) {
		return &rover{config.Words, int(games.Add(1))}, nil
	}}
}

func TestStudyingAPlayerThatVaries(t *testing.T) {
	const line = "--codes 2x4 --player rover"
	if e := explanationOf(t, 0, line, roverPlayer()); !e.Varies || e.Games != 16 ||
		e.Habits["one_candidate_left"] == 0 {
		t.Errorf("got %+v", e)
	}
	if got := execute(t, commandLine("tree "+line, roverPlayer())); got.status != 0 ||
		!strings.Contains(got.stdout, "rover varies") {
		t.Errorf("got %+v", got)
	}
}

func TestStudyingAPlayerThatFails(t *testing.T) {
	const line = "--codes 2x4 --player linear --max-probes 5"
	for _, command := range []string{"explain ", "tree "} {
		got := execute(t, commandLine(command+line))
		if got.status != 1 || got.stdout != "" || !strings.Contains(got.stderr, "linear failed: probe-limit") ||
			!strings.Contains(got.stderr, "--keep-going") {
			t.Errorf("%s: got %+v", command, got)
		}
	}
	if e := explanationOf(t, 1, line+" --keep-going"); e.Games != 5 || e.Unsolved != 11 || e.Total != 15 {
		t.Errorf("got %+v, want the 5 games that it wins", e)
	}
}

// Knuth, "The computer as master mind" (1976), opens with 1122.
func TestTreeOfKnuthsStrategy(t *testing.T) {
	var tree struct {
		Roots []struct {
			Probe   string
			Classes []struct{ Candidates int }
		}
	}
	got := execute(t, commandLine("tree --codes 4x6 --player minimax --depth 1 --format json"))
	if err := json.Unmarshal([]byte(got.stdout), &tree); err != nil {
		t.Fatal(err, got.stderr)
	}
	var sizes []int
	for _, class := range tree.Roots[0].Classes {
		sizes = append(sizes, class.Candidates)
	}
	if want := []int{256, 256, 96, 16, 1, 256, 208, 36, 114, 32, 4, 20}; tree.Roots[0].Probe != "1122" ||
		!slices.Equal(sizes, want) {
		t.Errorf("%s leaves %v, want 1122 and %v", tree.Roots[0].Probe, sizes, want)
	}
}

func TestTreePageOfTheBuiltInListIsSmall(t *testing.T) {
	got := execute(t, commandLine("tree --player greedy --format html"))
	if size := len(got.stdout); got.status != 0 || size > 3e6 || !strings.Contains(got.stdout, `"apocalypse"`) {
		t.Errorf("got status %d and %d bytes; %s", got.status, size, got.stderr)
	}
}

// BenchmarkExplain reports how many times as long it takes to explain greedy on
// the built-in list as to run entropy there.
func BenchmarkExplain(b *testing.B) {
	timed := func(line string) time.Duration {
		a, start := commandLine(line), time.Now()
		if a.stdout, a.stderr = io.Discard, io.Discard; a.execute(b.Context()) != 0 {
			b.Fatal(line, "fails")
		}
		return time.Since(start)
	}
	var run, explain time.Duration
	for b.Loop() {
		run += timed("run --player entropy")
		explain += timed("explain --player greedy")
	}
	b.ReportMetric(explain.Seconds()/run.Seconds(), "explain/run")
}

func TestReferenceMustBeBuiltIn(t *testing.T) {
	got := execute(t, commandLine("explain --against rover --codes 2x2", roverPlayer()))
	if got.status != 2 || !strings.Contains(got.stderr, "must be a built-in player") {
		t.Errorf("got %+v", got)
	}
}
