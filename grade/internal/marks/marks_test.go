package marks

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tourney/tourney/grade/internal/exam"
	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/grade/internal/rubric"
	"github.com/tourney/tourney/harness/record"
)

// played returns the result of a player whose games took these probes.
func played(probes ...int) record.Entrant {
	e := record.Entrant{Verdict: record.OK, Sources: new(record.Sources)}
	e.Tournament = &record.PlayerResult{Probes: probes, GameClass: &record.Check{Verdict: record.OK}}
	if slices.Contains(probes, record.Lost) {
		e.Verdict, e.Failure = record.Crashed, &record.Failure{Verdict: record.Crashed, Reason: "exited"}
	}
	run := record.Run{KeepGoing: true, Entrants: []record.Entrant{e}}
	run.Summarize()
	return run.Entrants[0]
}

// mark grades some set-ups of a player, by a scale from 4 probes to 8 and 24.
func mark(findings []record.Finding, setups ...record.Entrant) *Grade {
	r, _ := rubric.Load(rubric.ForPlayer(4, 8, 100), "")
	inspected := played(1)
	inspected.Sources = &record.Sources{Sanitizers: "on", Findings: findings}
	m := &marker{
		Grade: &Grade{Submission: new(intake.Submission), Max: r.Max()}, rubric: r,
		result: &exam.Result{Entrant: &setups[0], Again: setups[1:], Inspected: &inspected},
	}
	secrets := make([]string, len(setups[0].Tournament.Probes))
	m.mark(
		ForPlayers(),
		&record.Run{
			Kind:       record.KindTournament,
			Tournament: &record.Tournament{Rules: record.Rules{MaxProbes: 100}, Secrets: secrets},
		},
	)
	return m.Grade
}

func TestPointsForPlay(t *testing.T) {
	for _, tt := range []struct {
		probes []int
		score  float64
	}{
		{[]int{4, 4}, 100},
		{[]int{3, 4}, 105},
		{[]int{6, 6}, 30 + 48 + 10},
		{[]int{1, record.Lost}, 15 + 0 + 10 - 5},
		{[]int{record.Lost, record.Lost}, 10 - 5},
	} {
		if got := mark(nil, played(tt.probes...)); got.Score != tt.score {
			t.Errorf("%v: got %v, want %v: %+v", tt.probes, got.Score, tt.score, got.Items)
		}
	}
}

func TestGivingUpNeverPays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		probes := make([]int, 1+random.IntN(200))
		for i := range probes {
			probes[i] = 1 + random.IntN(1+random.IntN(10))
		}
		probes[0] = 100
		before := mark(nil, played(probes...)).Score
		for _, game := range []int{0, random.IntN(len(probes))} {
			probes[game] = record.Lost
			after := mark(nil, played(probes...)).Score
			if after > before {
				t.Fatalf("giving up game %d of %v raises %v to %v", game, probes, before, after)
			}
			before = after
		}
	}
}

func TestChanceIsGradedOnTheMeanOfSetups(t *testing.T) {
	g := mark(nil, played(5), played(6), played(7))
	// t(0.975, 2) is 4.3027, and the standard error is 1/√3.
	if margin := 4.3027 / math.Sqrt(3); g.Mean != 6 || g.Score != 88 || math.Abs(g.Interval[1]-6-margin) > 1e-3 {
		t.Errorf("got %v points for %v in %v", g.Score, g.Mean, g.Interval)
	}
	if g := mark(nil, played(5), played(record.Lost)); g.Verdict != record.Crashed || g.Solved != 0 {
		t.Errorf("a set-up that fails leaves %s with %d solved", g.Verdict, g.Solved)
	}
}

func TestAPlayerThatRemembersGetsNoPointsForPlay(t *testing.T) {
	caught := played(record.NotPlayed)
	caught.Verdict, caught.Failure = record.Remembers, &record.Failure{Verdict: record.Remembers}
	if g := mark(nil, caught); g.Verdict != record.Remembers || g.Score != 10-5 {
		t.Errorf("got %s and %v points: %+v", g.Verdict, g.Score, g.Items)
	}
	if g := mark(nil, played(4), caught, played(4)); g.Verdict != record.OK || g.Score != 100 {
		t.Errorf("an alarm in a further set-up leaves %s and %v points", g.Verdict, g.Score)
	}
}

func TestRulesOnTheSource(t *testing.T) {
	var findings []record.Finding
	for kind, whats := range map[string]string{
		"public-member":       "Player::Player(1) Player::learn(3) Player::learn(3) Game::probe(3) Game::size",
		"container":           "vector queue map",
		"stream":              "cout",
		"undefined-behaviour": "overflow",
		"file":                "cache.txt",
	} {
		for what := range strings.FieldsSeq(whats) {
			findings = append(findings, record.Finding{Kind: kind, What: what, File: "Player.h", Line: 3})
		}
	}
	g := mark(findings, played(4))
	want := []string{
		"public_members: Player::learn(), Game::size",
		"containers: map",
		"cin_cout: cout",
		"writes_files: cache.txt",
		"undefined_behaviour: overflow",
	}
	if diff := cmp.Diff(want, g.RulesBroken); diff != "" || g.Score != 100-5*15 {
		t.Errorf("got %v points, and %s", g.Score, diff)
	}

	g = mark(findings, played(100))
	sum := 0.0
	for _, item := range g.Items {
		sum += item.Points
	}
	if last := g.Items[len(g.Items)-1]; g.Score != 0 || sum != 0 || Points(last.Points) != "0" || !last.Failed {
		t.Errorf("costs beyond the score leave %v, with %+v", g.Score, g.Items)
	}
}

func TestEvidenceNamesNobodyElse(t *testing.T) {
	own := &intake.Submission{Students: []intake.Student{{Name: "own"}}}
	other := &intake.Submission{Students: []intake.Student{{Name: "Next Door"}}}
	got := newNames([]*intake.Submission{own, other}).hide(`#include "../next door/Player.h", own/x.h, next door`, own)
	if want := `#include "../(another submission)/Player.h", own/x.h, next door`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestEvidenceNamesNoPartnersFolder(t *testing.T) {
	group := &intake.Submission{Students: []intake.Student{{Name: "ann"}, {Name: "bo"}}}
	if got := newNames([]*intake.Submission{group}).hide("../ann/src/x.h", group); got != "../(your group)/src/x.h" {
		t.Errorf("got %s", got)
	}
}

func TestTwins(t *testing.T) {
	var grades []*Grade
	for name, files := range map[string][]intake.File{
		"a": {{Copy: "x", Bare: [32]byte{1}}, {Copy: "y", Bare: [32]byte{2}}},
		"b": {{Copy: "z", Bare: [32]byte{2}}, {Copy: "x", Bare: [32]byte{1}}, {Bare: [32]byte{3}}},
		"c": {{Copy: "x", Bare: [32]byte{1}}},
		"d": nil, "e": nil,
	} {
		grades = append(grades, &Grade{Submission: &intake.Submission{Name: name, Files: files}})
	}
	slices.SortFunc(grades, func(a, b *Grade) int { return strings.Compare(a.Name, b.Name) })
	if got := fmt.Sprint(findTwins(grades)); got != "[[a b]]" {
		t.Errorf("got %s", got)
	}
}
