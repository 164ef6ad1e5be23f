package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tourney/tourney/internal/store"
)

// solved is the fields of "solve --format json" that scripts rely on.
type solved struct {
	Total, Longest *int
	Proven         bool
	LowerBound     *int `json:"lower_bound"`
	Openers        []struct {
		Probe string
		Total int
	}
}

func solvedBy(t *testing.T, status int, line string) (s solved) {
	t.Helper()
	got := tourney(t, strings.Fields(line+" --format json")...)
	if err := json.Unmarshal([]byte(got.stdout), &s); err != nil || got.status != status {
		t.Fatalf("tourney %s: got %+v and %v, want status %d", line, got, err, status)
	}
	return s
}

func inFolderWithTraps(t *testing.T) {
	t.Chdir(filepath.Dir(writeFile(t, "traps.txt", "batch catch hatch latch match patch watch witch pitch ditch\n")))
	for name, text := range map[string]string{"probes.txt": "clamp whelp\n",
		"mixed.txt": "a at cat act tact cats bat tab to\n"} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSolveWritesTheStrategyThatOptimalEquals(t *testing.T) {
	inFolderWithTraps(t)
	const wordle = "--feedback wordle --words traps.txt --probe-list probes.txt"
	for _, game := range []string{
		"--codes 3x4", wordle, wordle + " --hard", wordle + " --max-probes 4",
		"--words mixed.txt --win prefix", "--words mixed.txt --tell-length",
	} {
		s := solvedBy(t, 0, "solve --strategy best.tsv "+game)
		if !s.Proven || *s.LowerBound != *s.Total {
			t.Errorf("%s: got %+v, want a proof", game, s)
		}
		for _, e := range recordOf(t, 0, commandLine("run --tree best=best.tsv --player optimal "+
			"--format json "+game)).Entrants {
			if *e.Total != *s.Total {
				t.Errorf("%s: %s takes %d probes, but solve says %d", game, e.Name, *e.Total, *s.Total)
			}
		}
	}
}

func TestSolveRanksOpeners(t *testing.T) {
	s := solvedBy(t, 0, "solve --codes 4x6 --first 1234 --first 1123 --first 1234")
	if got := fmt.Sprint(s.Openers, *s.Total, *s.Longest); got != "[{1123 5625} {1234 5673}] 5625 6" {
		t.Errorf("got %s", got)
	}
	if s := solvedBy(t, 0, "solve --codes 4x6 --width 2 --top 3"); s.Proven || len(s.Openers) != 3 || *s.Total < 5625 ||
		*s.LowerBound > 5625 {
		t.Errorf("got %+v, want three openers, bounds around 5625, and no proof", s)
	}
	expect(t, "solve --codes 3x4 --width 2", 0, "This is no proof, as --width")
}

func TestSolveSaysWhenNothingFits(t *testing.T) {
	inFolderWithTraps(t)
	if s := solvedBy(t, 1, "solve --codes 4x6 --max-probes 4 --strategy none.tsv"); s.Total != nil || !s.Proven ||
		store.Exists("none.tsv") {
		t.Errorf("got %+v, want a proof that there is no strategy, and no file", s)
	}
	const wordle = "solve --feedback wordle --words traps.txt --probe-list probes.txt "
	expect(t, wordle+"--hard --max-probes 2", 1, "No strategy wins every game within 2 probes")
	expect(t, wordle+"--hard --max-probes 4 --first clamp --first batch", 0, "No strategy that opens with batch")
}

func TestSolveShardsMergeIntoTheWhole(t *testing.T) {
	inFolderWithTraps(t)
	for game, status := range map[string]int{
		"--codes 3x4 --top 2": 0, "--codes 3x4 --max-probes 2": 1, "--words mixed.txt --tell-length": 0,
		"--feedback wordle --words traps.txt --top 6": 0, "--feedback wordle --words traps.txt --width 3": 0,
	} {
		want := solvedBy(t, status, "solve --strategy whole.tsv "+game)
		for i := 1; i <= 4; i++ {
			if s := solvedBy(t, 0, fmt.Sprintf("solve %s --shard %d/4 --out %[2]d.json", game, i)); s.Proven {
				t.Errorf("%s: a shard claims a proof", game)
			}
		}
		got := solvedBy(t, status, "merge 3.json 1.json 4.json 2.json --out all.json --strategy merged.tsv")
		whole, _ := os.ReadFile("whole.tsv")
		merged, _ := os.ReadFile("merged.tsv")
		if !reflect.DeepEqual(got, want) || string(whole) != string(merged) {
			t.Errorf("%s: got %+v, want %+v with the same games", game, got, want)
		}
	}
	expect(t, "merge 1.json 2.json 4.json", 2, "shard 3/4 is missing")
	expect(t, "merge 1.json 2.json 2.json", 2, "are both shard 2/4")
	expect(t, "report all.json", 2, `all.json is a result of "tourney solve"`)
	expect(t, "merge 1.json all.json", 2, "all.json is a whole search")
	expect(t, "merge 1.json traps.txt", 2, "traps.txt: this is no result")
	expect(t, "solve --codes 2x2 --shard 3/4 --out 3.json", 0)
	expect(t, "merge 1.json 2.json 3.json 4.json", 2, "differ in the list")
}

// An impatientWriter interrupts a command once it has printed something.
type impatientWriter struct{ interrupt func() }

func (w impatientWriter) Write(p []byte) (int, error) {
	w.interrupt()
	return len(p), nil
}

func TestSolveResumes(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "solve --codes 4x5 --out s.json --resume"
	// The note that this file is set aside comes just before the search begins.
	if err := os.WriteFile("s.json.journal", []byte("earlier work\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	a, stdout := commandLine(strings.TrimSuffix(line, " --resume")), new(strings.Builder)
	a.stdout, a.stderr = stdout, impatientWriter{interrupt}
	if status := a.execute(ctx); status != 130 ||
		!strings.Contains(stdout.String(), "no proof, as the search was interrupted") ||
		!store.Exists("s.json.journal") {
		t.Fatalf("got status %d and %q, want an interrupted search with a journal", status, stdout)
	}
	expect(t, line+" --max-probes 5", 2, "s.json.journal: this journal is of a search that differs in the rules")
	if s := solvedBy(t, 0, line); !s.Proven || store.Exists("s.json.journal") {
		t.Errorf("got %+v, want a proof, and the journal gone", s)
	}
	expect(t, line+" --strategy late.tsv", 0, "nothing to resume", "Proven")
	if !store.Exists("late.tsv") {
		t.Error("a finished search does not write its strategy")
	}
	expect(t, line+" --top 2", 2, "s.json is a finished search that differs in --top")
}

func TestSolveRefuses(t *testing.T) {
	inFolderWithTraps(t)
	for flags, cause := range map[string]string{
		"--codes 3x3 --first 999":                         `--first "999" is not on the list`,
		"--codes 3x3 --top 0":                             "--top must be at least 1",
		"--codes 3x3 --width 0":                           "--width must be at least 1",
		"--codes 3x3 --jobs 0":                            "--jobs must be",
		"--codes 3x3 --resume":                            "--out",
		"--codes 3x3 --out x --strategy ./x":              "would both go there",
		"--codes 3x3 --strategy nowhere/x":                "does not exist",
		"--words traps.txt --strategy traps.txt":          "would overwrite",
		"--words traps.txt --out traps.txt":               "would overwrite",
		"--words mixed.txt --tell-length --top 2":         "each length has an opener of its own",
		"--words traps.txt --feedback wordle --first cat": "is not on the list",
		"":          "too many for an exact search",
		"traps.txt": "solve takes only flags",
	} {
		expect(t, "solve "+flags, 2, cause)
	}
}
