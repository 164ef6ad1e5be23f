package cli

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// writeTree writes files, by their slash-separated paths, into a fresh folder.
func writeTree(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755),
			os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func needCompiler(t testing.TB) {
	if testing.Short() {
		t.Skip("it compiles C++")
	}
	if _, err := exec.LookPath("g++"); err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs g++ and fork()")
	}
}

// sheet reads a CSV file for Excel, and returns its rows by their first cells.
func sheet(t *testing.T, path string) map[string]map[string]string {
	t.Helper()
	data, _ := os.ReadFile(path)
	text, marked := strings.CutPrefix(string(data), "\ufeff")
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("%s: %v; has a byte-order mark: %v", path, err, marked)
	}
	rows := make(map[string]map[string]string)
	for _, record := range records[1:] {
		rows[record[0]] = make(map[string]string)
		for i, cell := range record {
			rows[record[0]][records[0][i]] = cell
		}
	}
	return rows
}

func wantCells(t *testing.T, row map[string]string, want map[string]string) {
	t.Helper()
	for column, pattern := range want {
		if !regexp.MustCompile("^(?:" + pattern + ")$").MatchString(row[column]) {
			t.Errorf("%s: got %q, want %q", column, row[column], pattern)
		}
	}
}

// This player walks the list, gives up at its last word, and breaks two rules.
const faultyPlayer = `#include <cstdlib>
#include <string>
#include <vector>
class Player {
 public:
  Player(const std::vector<std::string>& list) : words(list) {}
  std::string generateProbeWord() { if (turn == 3) std::exit(1); return words[turn++]; }
  void learn(std::string, int bulls, int) { sum += 2147483647 - bulls; }
  volatile int sum = 9;
 private:
  const std::vector<std::string>& words;
  int turn = 0;
};
`

func TestGradePlayer(t *testing.T) {
	needCompiler(t)
	class := writeTree(t, map[string]string{
		"Étudiant/Project 4/Player.hpp": faultyPlayer, "Étudiant/Project 4/spare.h": "",
		"borrower/Player.h": `#include "../Étudiant/Player.hpp"`, "borrower/Player.cpp": `#include "Player.h"`,
		"=essay/report.pdf": "",
	})
	out := filepath.Join(t.TempDir(), "graded")
	args := []string{"grade", "player", class, "--words", writeFile(t, "words.txt", "I\ncat\ndog\nemu\n"), "--out", out}
	if got := tourney(t, args...); got.status != 0 {
		t.Fatalf("got %+v", got)
	}
	rows := sheet(t, filepath.Join(out, "grades.csv"))
	wantCells(t, rows["Étudiant"], map[string]string{
		"verdict": "crashed", "solved": "3", "mean": "26.5000", "game_class": "missing", "max_score": "100",
		"rules_broken": "public_members: Player::sum(; undefined_behaviour: signed integer overflow.*)?",
	})
	wantCells(t, rows["borrower"], map[string]string{"verdict": "build-failed", "score": "0"})
	wantCells(t, rows["'=essay"],
		map[string]string{"verdict": "no-submission", "score": "0", "reason": ".*report.pdf.*"})
	files := sheet(t, filepath.Join(out, "intake.csv"))
	wantCells(t, files["Étudiant/Project 4/Player.hpp"], map[string]string{"name": "Étudiant", "used": "yes"})
	wantCells(t, files["Étudiant/Project 4/spare.h"], map[string]string{"used": "no", "reason": "is not needed.*"})

	page, _ := os.ReadFile(filepath.Join(out, "feedback", "borrower.html"))
	if strings.Contains(string(page), "tudiant") || !strings.Contains(string(page), "another submission") {
		t.Errorf("the borrower's page names the lender:\n%s", page)
	}
	page, _ = os.ReadFile(filepath.Join(out, "feedback", "Étudiant.html"))
	wants := []string{`The secret was "emu"`, "Player.hpp:9: Player::sum", " play emu --cpp ", "--verbatim", "Habits"}
	if !strings.Contains(rows["Étudiant"]["notes"], "no working sanitizers") {
		wants = append(wants, "Player.hpp:8: signed integer overflow")
	}
	for _, want := range wants {
		if !strings.Contains(html.UnescapeString(string(page)), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if run, err := record.ReadFile(filepath.Join(out, "run.json")); err != nil || len(run.Entrants) != 2 {
		t.Errorf("the run file: %v", err)
	}

	// Without a compiler, nothing could be played again.
	t.Setenv("PATH", t.TempDir())
	rubric := writeFile(t, "r.toml", "[weights]\nsolving = 400\n[costs]\nundefined_behaviour = 0")
	if got := tourney(t, append(args, "--rubric", rubric)...); got.status != 0 {
		t.Fatalf("got %+v", got)
	}
	wantCells(t, sheet(t, filepath.Join(out, "grades.csv"))["Étudiant"],
		map[string]string{"score": "280", "max_score": "470"})
}

func TestGradeOneChecker(t *testing.T) {
	needCompiler(t)
	t.Parallel()
	work := writeTree(t, map[string]string{
		"backup.cpp": "int main() {}",
		"hw1.cpp":    "extern \"C\" int puts(const char*);\nint main() { puts(\"valid crossword puzzle\"); }",
	})
	out := filepath.Join(t.TempDir(), "graded")
	dict := writeFile(t, "dict.txt", "cat\ncow\ntug\nwig\ntag\nwag\ncot\ntot\ntat\nact\nago\ngot\ntow\nwow\ncog\n")
	printed := func(format string) []byte {
		got := tourney(t, "grade", "crossword", work, "--one", "--dict", dict, "--sample", "1", "--call-budget", "1m",
			"--out", out, "--format", format)
		if got.status != 0 {
			t.Fatalf("got %+v", got)
		}
		return []byte(got.stdout)
	}

	var gradescope struct {
		Score  float64
		Output string
		Tests  []struct {
			Name, Status, Output string
			Score                float64
		}
	}
	if err := json.Unmarshal(printed("gradescope"), &gradescope); err != nil {
		t.Fatal(err)
	}
	sum, failed, replay := 0.0, 0, ""
	for _, test := range gradescope.Tests {
		if sum += test.Score; test.Status == "failed" {
			failed++
		}
		if test.Name == "Words with punctuation" {
			replay = regexp.MustCompile(`.* crossword bench .*`).FindString(test.Output)
		}
	}
	if sum != gradescope.Score || sum == 0 ||
		!strings.Contains(gradescope.Output, "hw1.cpp was built, and not backup.cpp") {
		t.Errorf("got %+v", gradescope)
	}
	words, err := cmdline.Split(strings.NewReplacer(
		"YOUR_FOLDER", cmdline.Quote(work), "WORD_LIST", cmdline.Quote(dict)).Replace(replay))
	if err != nil {
		t.Fatal(err)
	}
	if got := tourney(t, words[1:]...); got.status != 1 || !strings.Contains(got.stdout, "'its' is not a word") {
		t.Errorf("%s: got %+v", replay, got)
	}

	var submitty struct {
		Status string
		Data   struct{ Score float64 }
	}
	if err := json.Unmarshal(printed("submitty"), &submitty); err != nil || submitty.Status != "success" ||
		submitty.Data.Score != sum/100 {
		t.Errorf("got %+v, %v", submitty, err)
	}
	var junit struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	// Extra credit is no failure there.
	if err := xml.Unmarshal(printed("junit"), &junit); err != nil || len(junit.Failures) != failed-1 {
		t.Errorf("got %d failures of %d, %v", len(junit.Failures), failed, err)
	}
}

func TestGradeRefusesBeforeItHarms(t *testing.T) {
	class := writeTree(t, map[string]string{"a/main.cpp": "int main() {}"})
	mine := writeTree(t, map[string]string{"grades.csv": "mine", "r.toml": "[weights]\nprnt = 1"})
	for want, args := range map[string][]string{
		"lies in the download":      {class, "--out", filepath.Join(class, "a", "graded")},
		"is no result of a grading": {class, "--out", mine},
		"no folder or zip":          {filepath.Join(class, "b"), "--out", filepath.Join(mine, "new")},
		"needs --one":               {class, "--format", "gradescope"},
		"needs the --out":           {class, "--resume"},
		"r.toml:2: weights.prnt":    {class, "--rubric", filepath.Join(mine, "r.toml")},
	} {
		if got := tourney(t, append([]string{"grade", "crossword"}, args...)...); got.status != 2 ||
			!strings.Contains(got.stderr, want) {
			t.Errorf("%q: got %+v, want %q", args, got, want)
		}
	}
	if left, _ := os.ReadDir(mine); len(left) != 2 {
		t.Errorf("the folder now holds %v", left)
	}
}

func TestCPPFindsNestedSourcesAndNamesWhatItPassesOver(t *testing.T) {
	class := writeTree(t, map[string]string{"a/Project 4/Project 4/Player.cpp": "", "b.zip": ""})
	var stderr strings.Builder
	folders, err := cppFolders(&app{stderr: &stderr}, nomination{"cpp", filepath.Join(class, "*")}, "Player")
	want := []project{{
		folder{"a", filepath.Join(class, "a", "Project 4", "Project 4")}, map[string][]byte{"Player.cpp": nil},
	}}
	if err != nil || fmt.Sprint(folders) != fmt.Sprint(want) ||
		!strings.Contains(stderr.String(), "b.zip, which is no folder") {
		t.Errorf("got %v, %v and %q", folders, err, &stderr)
	}
}

func TestGradeEndsBySayingWhereTheGradesAre(t *testing.T) {
	needCompiler(t)
	download := writeTree(t, map[string]string{"a/Player.cpp": "int a = ;", "b/Player.cpp": "int b = ;"})
	var screen strings.Builder
	a := &app{stdin: strings.NewReader(""), stdout: &screen, stderr: &screen, args: []string{
		"grade", "player", download, "--words", writeFile(t, "words.txt", "cat\ndog\n"), "--out", t.TempDir(),
	}}
	status := a.execute(t.Context())
	lines := strings.Split(strings.TrimSpace(screen.String()), "\n")
	if status != 0 || !strings.Contains(lines[len(lines)-1], "the grades are in") {
		t.Errorf("status %d, and the screen shows:\n%s", status, &screen)
	}
}
