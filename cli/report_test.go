package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

// storedForReport plays a few words, and returns the path of the run file.
func storedForReport(t *testing.T, name string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	words := writeFile(t, "words.txt", "cat cot dog dig bird horse sheep a\n")
	if got := tourney(t, append([]string{"run", "--words", words, "--out", path}, args...)...); got.status != 0 {
		t.Fatalf("%+v", got)
	}
	return path
}

// reportedNames returns the entrants that a report of the files ranks.
func reportedNames(t *testing.T, args ...string) string {
	t.Helper()
	got := tourney(t, append([]string{"report", "--format", "json"}, args...)...)
	run, err := record.Read("the report", strings.NewReader(got.stdout))
	if err != nil {
		t.Fatalf("%v: %+v", err, got)
	}
	var names []string
	for _, e := range run.Entrants {
		names = append(names, e.Name+"="+e.Origin.Spec)
	}
	return strings.Join(names, ", ")
}

func TestReportJoinsRuns(t *testing.T) {
	old := storedForReport(t, "old.json", "--player", "mine=greedy", "--player", "minimax")
	improved := storedForReport(t, "new.json", "--player", "mine=entropy")
	shard1 := storedForReport(t, "1.json", "--player", "mine=greedy", "--shard", "1/2")
	shard2 := storedForReport(t, "2.json", "--player", "mine=greedy", "--shard", "2/2")
	for want, args := range map[string][]string{
		"mine (old)=greedy, minimax=minimax, mine (new)=entropy": {old, improved},
		"mine=entropy, minimax=minimax":                          {old, improved, "--replace"},
		"mine=greedy, mine (new)=entropy":                        {shard1, shard2, improved},
		"mine (new)=entropy, mine=greedy":                        {improved, shard1, shard2},
	} {
		if got := reportedNames(t, args...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestReportOfStandardInputIsTheSameRecord(t *testing.T) {
	data, err := os.ReadFile(storedForReport(t, "run.json", "--player", "greedy"))
	if err != nil {
		t.Fatal(err)
	}
	got := execute(t, &app{args: []string{"report", "-", "--format", "json"}, stdin: strings.NewReader(string(data))})
	if got.stdout != string(data) {
		t.Errorf("got %+v, want:\n%s", got, data)
	}
}

func TestReportRefuses(t *testing.T) {
	run := storedForReport(t, "run.json", "--player", "greedy")
	for want, args := range map[string][]string{
		`\x1b[2J.json`:         {"\x1b[2J.json"},
		"missing.json":         {"missing.json"},
		"cannot write":         {run, "--out", filepath.Join(run, "below-a-file.json")},
		`typo" does not exist`: {run, "--out", filepath.Join(t.TempDir(), "typo", "run.json")},
	} {
		if got := tourney(t, append([]string{"report"}, args...)...); got.status != 2 || got.stdout != "" ||
			!strings.Contains(got.stderr, want) {
			t.Errorf("%v: got %+v, want status 2 and %q", args, got, want)
		}
	}
}

func TestRecordIsStoredEvenIfPrintingFails(t *testing.T) {
	copied := filepath.Join(t.TempDir(), "copy.json")
	r, stdout := io.Pipe()
	r.CloseWithError(errors.New("no space left"))
	var stderr strings.Builder
	a := &app{
		args:   []string{"report", storedForReport(t, "run.json", "--player", "greedy"), "--out", copied},
		stdout: stdout,
		stderr: &stderr,
	}
	if status := a.execute(t.Context()); status != 2 ||
		!strings.Contains(stderr.String(), "cannot write the report: no space left") {
		t.Errorf("got status %d and %q", status, stderr.String())
	}
	if _, err := record.ReadFile(copied); err != nil {
		t.Error(err)
	}
}
