package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

// inFolderWithCodes moves the test to a fresh folder, in which codes.txt has
// the 625 codes of four digits from 1 to 5.
func inFolderWithCodes(t *testing.T) {
	var codes strings.Builder
	for i := range 625 {
		fmt.Fprintf(&codes, "%d%d%d%d\n", 1+i/125, 1+i/25%5, 1+i/5%5, 1+i%5)
	}
	t.Chdir(filepath.Dir(writeFile(t, "codes.txt", codes.String())))
}

// expect runs a command line without quotes, and checks its exit status and
// that it prints the given texts.
func expect(t *testing.T, line string, status int, texts ...string) {
	t.Helper()
	got := tourney(t, strings.Fields(line)...)
	missing := func(text string) bool { return !strings.Contains(got.stdout+got.stderr, text) }
	if got.status != status || slices.ContainsFunc(texts, missing) {
		t.Errorf("tourney %s: want status %d and %q, got %d and\n%s%s", line, status, texts, got.status, got.stdout,
			got.stderr)
	}
}

func storedRun(t *testing.T, path string) *record.Run {
	t.Helper()
	run, err := record.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestMergedShardsEqualOneRun(t *testing.T) {
	inFolderWithCodes(t)
	const run = "run --words codes.txt --player greedy --player entropy "
	for _, command := range []string{
		run,
		run + "--sample 100 --seed 5 --repeat 2",
		run + "--tell-length --win prefix --jobs 1",
		run + "--max-probes 5 --keep-going",
		"crossword bench --sample 40 --validator hash",
	} {
		tourney(t, strings.Fields(command+" --out whole.json")...)
		for i := 1; i <= 3; i++ {
			tourney(t, strings.Fields(fmt.Sprintf("%s --shard %d/3 --out %[2]d.json", command, i))...)
		}
		expect(t, "merge 3.json 1.json 2.json --out merged.json", 0)

		whole, merged := storedRun(t, "whole.json"), storedRun(t, "merged.json")
		if merged.Coverage != whole.Coverage {
			t.Errorf("%s: the coverage is %+v, want %+v", command, merged.Coverage, whole.Coverage)
		}
		outline := func(e record.Entrant) string {
			if e.Tournament != nil {
				return fmt.Sprint(e.Name, e.Verdict, e.Failures, len(e.Rounds), e.Tournament.Probes)
			}
			return fmt.Sprint(e.Name, e.Verdict, e.Failures, len(e.Rounds), *e.Crossword)
		}
		for i, e := range whole.Entrants {
			if got, want := outline(merged.Entrants[i]), outline(e); got != want {
				t.Errorf("%s: the shards give\n%s\nand one run\n%s", command, got, want)
			}
		}
	}
}

func TestPercentFlag(t *testing.T) {
	for text, want := range map[string]percentFlag{"10%": 0.1, "25": 0.25, "0.5%": 0.005, "0": 0, "200 %": 2} {
		var f percentFlag
		if err := f.Set(text); err != nil || f != want {
			t.Errorf("%q gives %v and %v, want %v", text, float64(f), err, float64(want))
		}
	}
	for _, text := range []string{"", "%", "ten", "-5%", "NaN", "inf%", "0.1"} {
		if err := new(percentFlag).Set(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
