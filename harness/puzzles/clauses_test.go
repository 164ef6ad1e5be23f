package puzzles

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/harness/record"
)

func TestTheExamplesAgreeWithTheChecker(t *testing.T) {
	trials, files := clauseTrials()
	for i, e := range examples() {
		path := t.TempDir() + "/words.txt"
		d := crossword.NewDictionary(crossword.Options{})
		grid, err := crossword.Parse("grid", []byte(files[trials[i].files[0]]), crossword.Options{})
		if err == nil {
			err = os.WriteFile(path, []byte(files[trials[i].files[1]]), 0o644)
		}
		if err == nil {
			_, err = d.AddFile(path)
		}
		if err != nil {
			t.Fatal(err)
		}
		nonWords, _ := grid.Check(d)
		if got, want := slices.Sorted(slices.Values(answers(nonWords))),
			slices.Sorted(strings.FieldsSeq(e.nonWords)); !slices.Equal(got, want) {
			t.Errorf("%+v: the checker finds %q", e, got)
		}
	}
}

func TestALineMayNotComeMoreOftenThanItIsDue(t *testing.T) {
	want := []string{"a", "b", "b"}
	for got, right := range map[string]bool{"b a b": true, "b a": true, "a a b": false, "a b b b": false, "a": false} {
		if difference := noOption.compare(want, strings.Fields(got)); (difference == "") != right {
			t.Errorf("%q: got %q", got, difference)
		}
	}
}

func TestAClauseForgivesWhatItDoesNotTest(t *testing.T) {
	got := trial{want: []string{"a"}, anyCase: true, anyRepeats: true}.forgive([]string{"A", "B", "a"})
	if !slices.Equal(got, []string{"a", "B"}) {
		t.Errorf("got %q", got)
	}
}

// The generated puzzles have no entries of two letters that are no words.
func TestAClauseFailsAProgramThatPassesThePuzzles(t *testing.T) {
	t.Parallel()
	e := bench(t.Context(), t, 1, patient(), studentWith("skips two letters")).Entrants[0]
	var failed []string
	for _, c := range e.Crossword.Clauses {
		if c.Passed < c.Tried {
			failed = append(failed, fmt.Sprint(c.Name, c.Passed, c.Tried))
		}
	}
	if e.Verdict != record.WrongAnswer || e.Solved != 1 || !slices.Equal(failed, []string{"two_letters1 2"}) ||
		!strings.HasSuffix(e.Failure.Replay, "only two_letters") {
		t.Fatalf("got %s, %q and %+v", grade(e), failed, e.Failure)
	}

	d := dictionary(someWords)
	again, err := Run(
		t.Context(),
		Bench{
			Entrants:   []Entrant{studentWith("skips two letters")},
			Puzzles:    generate(t, d, 1, 1),
			Dictionary: d,
			Only:       "two_letters",
		},
		patient(),
	)
	if err != nil {
		t.Fatal(err)
	}
	if got := again.Entrants[0]; grade(got) != "wrong-answer 1/2" || got.Failure.Detail != e.Failure.Detail {
		t.Errorf("got %s and %+v", grade(got), got.Failure)
	}
}

func TestOnlyAMessageAndNoSignalIsGraceful(t *testing.T) {
	t.Parallel()
	for _, flaw := range []string{"chatters", "complains and dies"} {
		if flaw != "chatters" && os.PathSeparator == '\\' {
			continue // a killed process has only an exit status there
		}
		d := dictionary(someWords)
		run, err := Run(t.Context(),
			Bench{Entrants: []Entrant{studentWith(flaw)}, Puzzles: generate(t, d, 1, 1), Dictionary: d, Only: "errors"},
			patient())
		if err != nil {
			t.Fatal(err)
		}
		if e := run.Entrants[0]; e.Solved != 0 || e.Played != 4 {
			t.Errorf("%s: got %s", flaw, grade(e))
		}
	}
}
