package marks

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/tourney/tourney/grade/internal/exam"
	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/grade/internal/rubric"
	"github.com/tourney/tourney/harness/record"
)

// markChecks grades a checker that passes all its checks, but for half of those that are named.
func markChecks(halfFailed ...string) *Grade {
	r, _ := rubric.Load(rubric.ForCrossword(), "")
	return markChecksBy(r, halfFailed...)
}

func markChecksBy(r *rubric.Rubric, halfFailed ...string) *Grade {
	counts := func(name string) record.Mode {
		mode := record.Mode{Name: name, Passed: 4, Tried: 4, ExtraCredit: name == "--print_numbered"}
		if slices.Contains(halfFailed, name) {
			mode.Passed = 2
		}
		return mode
	}
	result := new(record.ValidatorResult)
	for _, p := range parts() {
		if p.mode != "" {
			result.Modes = append(result.Modes, counts(p.mode))
		} else {
			result.Clauses = append(result.Clauses, counts(p.key))
		}
	}
	m := &marker{
		Grade: &Grade{Submission: new(intake.Submission), Max: r.Max()}, rubric: r,
		result: &exam.Result{Entrant: &record.Entrant{Verdict: record.OK, Crossword: result}},
	}
	m.mark(ForCheckers(), new(record.Run))
	return m.Grade
}

func TestPointsForAChecker(t *testing.T) {
	for _, tt := range []struct {
		halfFailed []string
		want       string
	}{
		{nil, "105 []"},
		{[]string{"--print_numbered"}, "102.5 []"}, // extra credit is no rule
		{[]string{"two_letters"}, "102 [two_letters]"},
		{[]string{"check", "errors"}, "89 [puzzles errors]"},
	} {
		if g := markChecks(tt.halfFailed...); fmt.Sprint(g.Score, g.RulesBroken) != tt.want {
			t.Errorf("failing half of %q gives %v and %q, want %s", tt.halfFailed, g.Score, g.RulesBroken, tt.want)
		}
	}
}

func TestAPartWithoutWeightIsNotFlagged(t *testing.T) {
	r, _ := rubric.Load(rubric.ForCrossword(), "")
	r.Weights["two_letters"] = 0
	g := markChecksBy(r, "two_letters", "errors")
	failed := slices.DeleteFunc(g.Items, func(item Item) bool { return !item.Failed })
	if fmt.Sprint(g.RulesBroken) != "[errors]" || len(failed) != 1 {
		t.Errorf("the broken rules are %q, and the failed items %+v", g.RulesBroken, failed)
	}

	r, _ = rubric.Load(rubric.ForPlayer(4, 8, 100), "")
	for weight, want := range map[float64]bool{0: false, 10: true} {
		r.Weights["game"] = weight
		noGame := &record.Entrant{Tournament: new(record.PlayerResult)}
		m := &marker{Grade: new(Grade), rubric: r, result: &exam.Result{Entrant: noGame}}
		if m.markGame(); m.GameFailed != want || m.Items[0].Failed != want {
			t.Errorf("with the weight %v, a missing Game gives %+v", weight, m.Grade)
		}
	}
}

func TestTwinsHaveTheSameBuiltFilesInAnyOrder(t *testing.T) {
	grade := func(name string, texts ...string) *Grade {
		s := &intake.Submission{
			Name:  name,
			Files: []intake.File{{Bare: sha256.Sum256([]byte(name))}},
		} // one that is not built
		for _, text := range texts {
			s.Files = append(s.Files, intake.File{Copy: name + text, Bare: sha256.Sum256([]byte(text))})
		}
		return &Grade{Submission: s}
	}
	got := findTwins([]*Grade{grade("a", "x", "y"), grade("b", "x"), grade("c", "y", "x"), grade("d"), grade("e")})
	if fmt.Sprint(got) != "[[a c]]" {
		t.Errorf("got %v", got)
	}
}
