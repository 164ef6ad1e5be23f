package cli

import (
	"flag"
	"fmt"
	"os"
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
		t.Errorf("tourney %s: want status %d and %q, got %d and\n%s%s", line, status, texts, got.status, got.stdout, got.stderr)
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

func TestMergeCommand(t *testing.T) {
	inFolderWithCodes(t)
	const run = "run --words codes.txt "
	expect(t, run+"--player a=greedy --out a.json", 0)
	expect(t, run+"--player a=entropy --player b=greedy --out b.json", 0)
	expect(t, run+"--player c=greedy --shard 1/2 --out shard.json", 0)

	expect(t, "merge", 2, "name the run files")
	expect(t, "merge a.json absent.json --out all.json", 2, "absent.json")
	expect(t, "merge a.json shard.json --out all.json", 2, "missing shard 2/2", "shard.json")
	expect(t, "merge a.json b.json --out all.json", 2, `"a"`, "--replace")
	if _, err := os.Stat("all.json"); err == nil {
		t.Error("a refused merge wrote its --out")
	}
	expect(t, "merge a.json b.json --replace --out a.json", 0)
	if all := storedRun(t, "a.json").Entrants; len(all) != 2 || all[0].Origin.Spec != "entropy" {
		t.Errorf("got %+v, want both entrants of b.json", all)
	}
}

func TestCompareCommand(t *testing.T) {
	inFolderWithCodes(t)
	const run = "run --words codes.txt "
	expect(t, run+"--player mine=entropy --out good.json", 0)
	expect(t, run+"--player mine=greedy --out bad.json", 0)
	expect(t, run+"--player mine=entropy --shard 1/2 --out shard.json", 0)
	expect(t, run+"--player mine=entropy --seed 2 --out seed.json", 0)

	expect(t, "compare bad.json good.json", 0, "No regression", "not judged", "tourney ab")
	expect(t, "compare good.json bad.json", 1, "Regression", "total probes", "worse on")
	expect(t, "compare good.json bad.json --format markdown", 1, "| mine ")
	expect(t, "compare good.json bad.json --format json", 1, `"regression": true`)
	expect(t, "compare good.json bad.json --accept mine", 0, "accepted")
	expect(t, "compare good.json bad.json --accept min", 2, `"min"`)
	expect(t, "compare good.json shard.json", 2, "shard.json is only shard 1 of 2")
	expect(t, "compare good.json seed.json", 2, "--seed 2")
	expect(t, "compare good.json good.json --timing", 2, "too few samples")
	expect(t, "compare good.json", 2, "two run files")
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

func TestABCommand(t *testing.T) {
	// The commands are this very test, which acts as tourney if it has arguments.
	if flag.Arg(0) == "run" {
		os.Args = append(os.Args[:1], flag.Args()...)
		Main()
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	inFolderWithCodes(t)
	command := func(player string) string {
		return fmt.Sprintf("'%s' -test.run=^TestABCommand$ run --words codes.txt --player mine=%s", self, player)
	}

	got := tourney(t, "ab", command("entropy"), command("greedy"), "--rounds", "3", "--keep", "kept")
	if got.status != 1 || !strings.Contains(got.stdout, "total probes") || !strings.Contains(got.stdout, "medians of 3 rounds") {
		t.Errorf("got %+v, want a regression in total probes, and times over 3 rounds", got)
	}
	if e := storedRun(t, "kept/new.json").Entrants[0]; e.Origin.Spec != "greedy" || len(e.Rounds) != 3 {
		t.Errorf("the new record has %q with %d rounds, want greedy with 3", e.Origin.Spec, len(e.Rounds))
	}
	expect(t, "compare kept/new.json kept/old.json", 0, "No regression")

	// Two rounds are too few for the sequential test to say anything.
	for flag, status := range map[string]int{"--strict=false": 0, "--strict": 3} {
		got = tourney(t, "ab", command("greedy"), command("greedy"), "--max-time", "1ns", "--format", "json", flag)
		if got.status != status || !strings.Contains(got.stdout, `"outcome": "cannot-tell"`) {
			t.Errorf("%s gives %+v, want status %d", flag, got, status)
		}
	}
	expect(t, "ab old new --max-time 0s", 2, "--max-time")
	expect(t, "ab old new --rounds 0 --max-time 1m", 2, "fewer than 2")

	got = tourney(t, "ab", command("greedy"), command("gready"))
	if got.status != 2 || !strings.Contains(got.stderr, "the new command") || !strings.Contains(got.stderr, "gready") {
		t.Errorf("got %+v, want status 2 and the command's own message", got)
	}
	expect(t, "ab tourney run tourney run", 2, "each in quotes")
}
