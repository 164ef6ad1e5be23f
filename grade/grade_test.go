package grade

// The submissions in these tests hold no C++, so nothing is compiled. The scripts
// in cli/testdata/script grade real programs.

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/tournament"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// newJob changes to a folder with a class of two, and returns the job that grades it.
func newJob(t *testing.T) (job Job, notes *[]string) {
	t.Chdir(t.TempDir())
	write(t, "class/=first/essay.txt", "")
	write(t, "class/second/essay.txt", "")
	words, _ := game.NewList([]string{"cat", "cot", "dog"})
	notes = new([]string)
	job = Job{
		Assignment: Players(tournament.Config{Words: words, Rules: PlayerRules()}, 5),
		Download:   "class", Out: "graded", Options: harness.DefaultOptions(),
	}
	job.Options.OnNote = func(note string) { *notes = append(*notes, note) }
	return job, notes
}

func mustRun(t *testing.T, job Job) *Class {
	t.Helper()
	class, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func TestEveryFormatShowsTheGrade(t *testing.T) {
	job, _ := newJob(t)
	class := mustRun(t, job)
	for format, want := range map[Format]string{
		Text:       "The median of 2 students is 0 of 100.",
		CSV:        "'=first,0,100,no-submission,",
		Canvas:     "Points Possible,,,,,100\n'=first,,,,,0\nsecond,,,,,0\n",
		Gradescope: `"output": "Nothing could be graded: there is no Player.h`,
		Submitty:   `"status": "failure"`,
		JUnit:      `<testsuite name="second" tests="1" failures="1"`,
	} {
		var got strings.Builder
		if err := class.Write(&got, format); err != nil || !strings.Contains(got.String(), want) {
			t.Errorf("%s: got %v and\n%s\nwant %q", format, err, &got, want)
		}
	}
}

func TestAJobWithoutAFolderStoresNothing(t *testing.T) {
	job, notes := newJob(t)
	job.Out = ""
	if class := mustRun(t, job); len(class.Grades) != 2 || len(*notes) > 0 {
		t.Errorf("got %d grades and the notes %q", len(class.Grades), *notes)
	}
	if left, _ := os.ReadDir("."); len(left) != 1 {
		t.Errorf("the working folder holds %v", left)
	}
}

func TestARegradeKeepsItsRubricUntilItIsGivenAnother(t *testing.T) {
	job, notes := newJob(t)
	write(t, "short.toml", "[weights]\nprobes = 0\n")
	write(t, "long.toml", "[weights]\nprobes = 160\n")
	for _, step := range []struct {
		rubric string
		max    float64
	}{{"", 100}, {"short.toml", 40}, {"", 40}, {"long.toml", 200}, {"", 200}} {
		job.Rubric = step.rubric
		if got := mustRun(t, job).Grades[0].Max; got != step.max {
			t.Errorf("with the rubric %q the maximum is %v, want %v", step.rubric, got, step.max)
		}
	}
	if !slices.ContainsFunc(*notes,
		func(note string) bool { return strings.Contains(note, `option "rubric" names another`) }) {
		t.Errorf("the notes %q do not tell of the stored rubric", *notes)
	}
	if aside, _ := filepath.Glob("graded/set-aside*"); aside != nil {
		t.Errorf("nothing was edited, but there is %q", aside)
	}
}

func TestAFolderThatHoldsOtherWorkIsRefused(t *testing.T) {
	job, _ := newJob(t)
	mustRun(t, job)
	write(t, "mine/grades.csv", "by hand")
	for want, change := range map[string]func(*Job){
		"holds the grades of a class": func(j *Job) { j.Download, j.One = "class/second", true },
		"lies in the download":        func(j *Job) { j.Out = "class/graded" },
		"is no result of a grading":   func(j *Job) { j.Out = "mine" },
		"that the command reads":      func(j *Job) { j.Rubric = "graded/grades.csv" },
		"there is no folder or zip":   func(j *Job) { j.Download = "elsewhere" },
	} {
		refused := job
		change(&refused)
		_, err := Run(t.Context(), refused)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "--") {
			t.Errorf("got %v, want %q and no flag", err, want)
		}
	}
}

func TestTheDefaultScaleFollowsTheList(t *testing.T) {
	job, _ := newJob(t)
	// One probe tells these three words apart, so the best mean is 5/3.
	text, err := job.Assignment.DefaultRubric(t.Context(), job.Options)
	if err != nil || !strings.Contains(text, "[1.6667, 1.0]") {
		t.Errorf("got %v and\n%s", err, text)
	}
}
