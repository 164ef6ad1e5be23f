package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tourney/tourney/harness/record"
)

// player returns an entrant that took the given probes for the secrets w0, w1, ...
func player(name string, probes ...int) record.Entrant {
	e := record.Entrant{Name: name, Verdict: record.OK, Tournament: &record.PlayerResult{Probes: probes}}
	if slices.Contains(probes, record.Lost) {
		e.Verdict, e.Failure = record.Crashed, &record.Failure{Verdict: record.Crashed, Reason: "boom"}
	}
	return taking(e, 1)
}

// taking returns e with a round for each of the times.
func taking(e record.Entrant, seconds ...float64) record.Entrant {
	e.Rounds = nil
	for _, s := range seconds {
		e.Rounds = append(e.Rounds, record.Round{SetupSeconds: s / 4, Calls: record.Times{Seconds: s * 3 / 4}})
	}
	return e
}

func tournament(entrants ...record.Entrant) *record.Run {
	run := &record.Run{
		Format: record.Format, Kind: record.KindTournament, Seed: 1, Jobs: 1, Kernel: "portable",
		Coverage:   record.Coverage{Extent: record.Whole},
		Entrants:   entrants,
		Tournament: &record.Tournament{Rules: record.Rules{Win: "exact", Probes: "any", MaxProbes: 100}},
	}
	for i := range entrants[0].Tournament.Probes {
		run.Tournament.Secrets = append(run.Tournament.Secrets, fmt.Sprint("w", i))
	}
	run.Words.Count = len(run.Tournament.Secrets)
	run.Summarize()
	return run
}

func keepGoing(run *record.Run) *record.Run {
	run.KeepGoing = true
	run.Summarize()
	return run
}

func compareRuns(before, after *record.Run, opts Options) (*Result, error) {
	return Runs(record.File{Name: "old.json", Run: before}, record.File{Name: "new.json", Run: after}, opts)
}

func mustCompare(t *testing.T, before, after *record.Run, opts Options) *Result {
	t.Helper()
	res, err := compareRuns(before, after, opts)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

// outline sums a result up as "name status [aspects]; ...".
func outline(t *testing.T, res *Result) string {
	t.Helper()
	var parts []string
	for _, e := range res.Entrants {
		parts = append(parts, fmt.Sprint(e.Name, " ", e.Status, " ", e.Worse))
	}
	s := strings.Join(parts, "; ")
	if res.Regression != strings.Contains(s, string(Regressed)) {
		t.Errorf("Regression is %t for %s", res.Regression, s)
	}
	return s
}

func TestExactRegressions(t *testing.T) {
	const lost, unplayed = record.Lost, record.NotPlayed
	a := func(probes ...int) *record.Run { return tournament(player("a", probes...)) }
	for _, tt := range []struct {
		name          string
		before, after *record.Run
		accept        []string
		want          string
	}{
		{"the same", a(1, 2, 3), a(1, 2, 3), nil, "a ok []"},
		{"better", a(1, 3, 3), a(1, 2, 2), nil, "a ok []"},
		{"shuffled", a(1, 2, 3), a(3, 2, 1), nil, "a ok []"},
		{"one probe more", a(1, 2, 3), a(1, 3, 3), nil, "a regression [total]"},
		{"a lower total but a longer game", a(3, 3, 3), a(1, 2, 4), nil, "a regression [longest]"},
		{"both", a(1, 2, 3), a(1, 2, 4), nil, "a regression [total longest]"},
		{"accepted", a(1, 2, 3), a(1, 3, 3), []string{"a"}, "a accepted [total]"},
		{"no longer ok", a(1, 2, 3), a(1, lost, unplayed), nil, "a regression [verdict]"},
		{"repaired", a(1, lost, unplayed), a(1, 2, 3), nil, "a ok []"},
		{"failing sooner, by chance of scheduling", a(1, 2, lost), a(lost, unplayed, unplayed), nil,
			"a still-failing []"},
		{"solving fewer", keepGoing(a(1, 2, lost)), keepGoing(a(1, lost, lost)), nil, "a regression [solved]"},
		{"solving more raises no total", keepGoing(a(1, lost, lost)), keepGoing(a(1, 9, lost)), nil,
			"a still-failing []"},
		{"worse on what both solve", keepGoing(a(1, 3, lost)), keepGoing(a(2, 3, lost)), nil, "a regression [total]"},
		{"renamed", a(1, 2), tournament(player("b", 1, 2)), nil, "a regression [gone]; b new []"},
		{"gone on purpose", a(1, 2), tournament(player("b", 1, lost)), []string{"a"}, "a accepted [gone]; b new []"},
		{
			"another is accepted",
			tournament(player("a", 1, 2), player("b", 1, 2)), tournament(player("b", 2, 2), player("a", 2, 2)),
			[]string{"b"}, "a regression [total]; b accepted [total]",
		},
	} {
		if got := outline(t, mustCompare(t, tt.before, tt.after, Options{Accept: tt.accept})); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestWorseSecretsAreNamed(t *testing.T) {
	res := mustCompare(t, tournament(player("a", 1, 1, 5, 5, 2)), tournament(player("a", 2, 4, 6, 3, 2)), Options{})
	want := &Probes{
		Games: 5, Total: Counts{14, 17}, Longest: Counts{5, 6}, Better: 1, Worse: 3,
		Worst: []Game{{"w2", Counts{5, 6}}, {"w1", Counts{1, 4}}, {"w0", Counts{1, 2}}},
	}
	if diff := cmp.Diff(want, res.Entrants[0].Probes); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestValidators(t *testing.T) {
	bench := func(verdict record.Verdict, seconds float64, outcomes ...int) *record.Run {
		e := record.Entrant{Name: "v", Verdict: verdict, Crossword: &record.ValidatorResult{Outcomes: outcomes}}
		run := &record.Run{
			Kind: record.KindCrossword, Coverage: record.Coverage{Extent: record.Whole},
			Crossword: &record.Crossword{Puzzles: []string{"a", "b", "c"}},
			Entrants:  []record.Entrant{taking(e, slices.Repeat([]float64{seconds}, 5)...)},
		}
		run.Summarize()
		return run
	}
	right, wrong := bench(record.OK, 1, 1, 1, 1), bench(record.WrongAnswer, 1, 1, 1, record.Lost)
	for want, runs := range map[string][2]*record.Run{
		"v ok []":                {right, right},
		"v regression [verdict]": {right, wrong},
		"v regression [solved]":  {wrong, bench(record.WrongAnswer, 1, 1, record.Lost, record.Lost)},
		"v still-failing []":     {wrong, bench(record.Crashed, 1, record.Lost, record.NotPlayed, record.NotPlayed)},
		"v regression [time]":    {right, bench(record.OK, 2, 1, 1, 1)},
	} {
		if got := outline(t, mustCompare(t, runs[0], runs[1], Options{Timing: true})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	sampled := bench(record.OK, 1, 1, record.NotPlayed, record.NotPlayed)
	sampled.Entrants[0].Crossword.Sample = 1
	if _, err := compareRuns(right, sampled, Options{}); err == nil ||
		!strings.Contains(err.Error(), "3 puzzles against 1") {
		t.Errorf("got %v, want a refusal of different samples", err)
	}
}

func TestRefusals(t *testing.T) {
	timing := Options{Timing: true}
	for _, tt := range []struct {
		change func(*record.Run)
		opts   Options
		want   string
	}{
		{func(r *record.Run) { r.Words.SHA256 = "other" }, Options{}, "word list"},
		{func(r *record.Run) { r.Tournament.Rules.Win = "prefix" }, Options{}, "--win prefix"},
		{func(r *record.Run) { r.Seed = 2 }, Options{}, "--seed 2"},
		{func(r *record.Run) { r.Coverage = record.Coverage{Extent: record.Sample, Sample: 2} }, Options{},
			"--sample 2"},
		{func(r *record.Run) { r.Coverage.Extent = record.Partial }, Options{}, ".json is a partial run"},
		{func(r *record.Run) { r.Coverage = record.Coverage{Extent: record.Shard, Shard: 1, Shards: 2} }, Options{},
			".json is only shard 1 of 2"},
		{func(*record.Run) {}, Options{Accept: []string{"entrpy"}},
			`"entrpy" names no entrant of either run; they have "entropy"`},
		{func(r *record.Run) { r.Machine.CPU = "Z80" }, timing, "machine"},
		{func(r *record.Run) { r.Kernel = "avx2" }, timing, "--kernel avx2"},
		{func(r *record.Run) { r.Entrants[0].TimedElsewhere = true }, timing, "from another machine"},
		{func(r *record.Run) { r.Entrants[0].Rounds = r.Entrants[0].Rounds[:4] }, timing, "too few samples"},
	} {
		same, changed := tournament(taking(player("entropy", 1, 2), 1, 1, 1, 1, 1)),
			tournament(taking(player("entropy", 1, 2), 1, 1, 1, 1, 1))
		tt.change(changed)
		for _, runs := range [][2]*record.Run{{same, changed}, {changed, same}} {
			if _, err := compareRuns(runs[0], runs[1], tt.opts); err == nil ||
				!strings.Contains(asFlag.Error(err), tt.want) {
				t.Errorf("got %v, want an error with %q", err, tt.want)
			}
		}
	}
}

func TestNotes(t *testing.T) {
	run := func(e record.Entrant, seconds float64) *record.Run {
		return tournament(taking(e, slices.Repeat([]float64{seconds}, 5)...))
	}
	fine, disturbed := player("a", 1), player("a", 1)
	disturbed.Disturbed = true
	for _, tt := range []struct {
		run  *record.Run
		opts Options
		want string
	}{
		{run(fine, 1), Options{Timing: true}, ""},
		{run(fine, 1), Options{Accept: []string{"a"}, Style: asFlag}, "--accept was not needed"},
		{run(fine, 0), Options{Timing: true}, "Under a millisecond"},
		{run(disturbed, 1), Options{Timing: true}, "abandoned call"},
		{run(player("a", record.Lost), 1), Options{Timing: true}, "No time could be judged"},
	} {
		got := strings.Join(mustCompare(t, tt.run, tt.run, tt.opts).Notes, " ")
		if !strings.Contains(got, tt.want) || tt.want == "" && got != "" {
			t.Errorf("the notes are %q, want %q", got, tt.want)
		}
	}
}
