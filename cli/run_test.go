package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

const animals = "ant bat bee cat cats cod cow dog eel elk emu fox gnu hen owl pig ram rat yak bear boar crab crow " +
	"deer hare seal"

// inAnimalFolder moves to a fresh folder that holds the list animals.txt.
func inAnimalFolder(t *testing.T) {
	t.Chdir(filepath.Dir(writeFile(t, "animals.txt", strings.ReplaceAll(animals, " ", "\n"))))
}

// recordOf runs a command that prints a record.
func recordOf(t *testing.T, status int, a *app) *record.Run {
	t.Helper()
	a.args = append(a.args, "--format", "json")
	got := execute(t, a)
	run, err := record.Read("the output", strings.NewReader(got.stdout))
	if err != nil || got.status != status {
		t.Fatalf("%q: got status %d, want %d; %v\n%s", a.args, got.status, status, err, got.stderr)
	}
	return run
}

func commandLine(line string, extra ...Player) *app {
	return &app{args: strings.Fields(line), stdin: strings.NewReader(""), extra: extra}
}

func entrantNames(run *record.Run) string {
	var names []string
	for _, e := range run.Entrants {
		names = append(names, e.Name)
	}
	return strings.Join(names, " ")
}

func TestUnusableFilesGetOneLineAndStatus2(t *testing.T) {
	inAnimalFolder(t)
	for line, want := range map[string]string{
		"run --exec x=./no-such-program": "no-such-program",
		"run --tree x=no-such-file":      "no-such-file",
		"run --out ./animals.txt":        "would overwrite",
		"run --out animals.txt/run.json": "animals.txt/run.json",
		"run --games animals.txt":        "animals.txt",
	} {
		got := execute(t, commandLine(line+" --words animals.txt"))
		if got.status != 2 || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 ||
			!strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want status 2 and one line with %q", line, got, want)
		}
	}
}

func TestDefaultLineupOnListsOfOneAndTwoWords(t *testing.T) {
	for text, total := range map[string]int{"cat": 1, "cat\ncats": 3} {
		run := recordOf(t, 0, &app{args: []string{"run", "--words", writeFile(t, "list", text)}})
		if got := entrantNames(run); got != "greedy minimax expected-size entropy table" {
			t.Errorf("the lineup is %s", got)
		}
		for _, e := range run.Entrants {
			if *e.Total != total {
				t.Errorf("%s needs %d probes for %q, want %d", e.Name, *e.Total, text, total)
			}
		}
	}
}

func TestGamesFileEntersAsATree(t *testing.T) {
	inAnimalFolder(t)
	first := recordOf(
		t,
		1,
		commandLine(
			"run --words animals.txt --player entropy:pool=consistent --player linear --max-probes 9 "+
				"--games out/games"),
	)
	if files, _ := filepath.Glob("out/games/*"); len(files) != 1 {
		t.Fatalf("got %q, want a file for the entrant that did not fail", files)
	}
	second := recordOf(
		t,
		0,
		commandLine(
			"run --words animals.txt --player a=greedy --tree b=out/games/entropy_pool=consistent.tsv "+
				"--player minimax"),
	)
	if got, want := second.Entrants[1].Tournament.Probes, first.Entrants[0].Tournament.Probes; !slices.Equal(got,
		want) {
		t.Errorf("the stored strategy takes %v probes, want %v", got, want)
	}
	if got := entrantNames(second); got != "a b minimax" {
		t.Errorf("the entrants are %s, not in the order of the command line", got)
	}
}

func TestSampleIsTheSameForAnyLineupAndJobs(t *testing.T) {
	inAnimalFolder(t)
	secrets := func(flags string) []string {
		run := recordOf(t, 0, commandLine("run --words animals.txt --sample 9 "+flags))
		if e := run.Entrants[0]; run.Coverage.Extent != record.Sample || e.Played != 9 || e.MeanInterval == nil {
			t.Errorf("%s: got %+v and %+v", flags, run.Coverage, e.Summary)
		}
		return run.Tournament.Secrets
	}
	if a := secrets("--player greedy --jobs 1"); !slices.Equal(a, secrets("--player random --jobs 3")) ||
		slices.Equal(a, secrets("--player greedy --seed 2")) {
		t.Errorf("the sample %v does not depend on the seed alone", a)
	}
}

// A parrot says one word, whatever it learns.
type parrot string

func (p parrot) GenerateProbeWord(context.Context) (string, error) { return string(p), nil }
func (parrot) Learn(context.Context, string, game.Feedback) error  { return nil }

func TestOwnPlayerIsInEveryCommand(t *testing.T) {
	inAnimalFolder(t)
	own := Player{
		"parrot",
		"Says owl",
		func(context.Context, game.Config) (game.Player, error) { return parrot("owl"), nil },
	}
	for line, want := range map[string]string{
		"players":                   `(?m)^parrot +Says owl$`,
		"__complete run --player p": "parrot\tSays owl",
		"play owl --words animals.txt --player parrot": `The Player probed 1 times!\n$`,
		"run --words animals.txt": `(?s)entropy +ok.*parrot +probe-limit.* play \w+ --player ` +
			`parrot --words animals.txt`,
		"run --player parot":         `did you mean "parrot"`,
		"run --player parrot:loud=1": "takes no options",
	} {
		if got := execute(t, commandLine(line, own)); !regexp.MustCompile(want).MatchString(got.stdout + got.stderr) {
			t.Errorf("%s: got %+v, want %s", line, got, want)
		}
	}
	own.Name = "greedy"
	if got := execute(t, commandLine("players", own)); got.status != 2 ||
		!strings.Contains(got.stderr, "name of another") {
		t.Errorf("a player with a built-in name gives %+v", got)
	}
}

func TestFoldersOfCPP(t *testing.T) {
	inAnimalFolder(t)
	for _, dir := range []string{
		"class/ann/hw1", "class/bo b/hw1", "class/.git", "odd/a=b", "odd/[c]",
		"old [2024]/al", "old [2024]/amy", "old [2024]/cy",
	} {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for value, want := range map[string]string{
		"class/ann/":    "[{ann class/ann/}]",
		"x=class/ann":   "[{x class/ann}]",
		"class/*":       "[{ann class/ann} {bo b class/bo b}]",
		"class/*/":      "[{ann class/ann} {bo b class/bo b}]",
		"class/*/hw1":   "[{ann class/ann/hw1} {bo b class/bo b/hw1}]",
		"odd/a=b":       "[{a=b odd/a=b}]",
		"odd/[c]":       "[{[c] odd/[c]}]",
		"x=class/*":     "one name to 2 folders",
		"animals*":      "no folder matches",
		"=class/ann":    "DIR or NAME=DIR",
		"class/[a-/hw1": "no folder matches",

		"old [2024]/a*":     "[{al old [2024]/al} {amy old [2024]/amy}]",
		"old [2024]/[b-z]*": "[{cy old [2024]/cy}]",
		"x=old [2024]/am?":  "[{x old [2024]/amy}]",
	} {
		folders, _, err := nomination{"cpp", value}.folders()
		if got := filepath.ToSlash(fmt.Sprint(folders, err)); !strings.Contains(got, want) {
			t.Errorf("--cpp %s gives %s, want %s", value, got, want)
		}
	}
	// The note comes before any folder is read.
	for flags, want := range map[string]bool{"": true, "--win exact": false} {
		got := execute(t, commandLine("run --words animals.txt --cpp missing "+flags))
		if strings.Contains(got.stderr, "--win prefix") != want {
			t.Errorf("with %q, standard error is %q", flags, got.stderr)
		}
	}
}

func TestVersion(t *testing.T) {
	if got := tourney(t, "--version"); got.status != 0 ||
		!regexp.MustCompile(`^tourney version \S+ \(.*go.*\)\n$`).MatchString(got.stdout) {
		t.Errorf("got %+v", got)
	}
}
