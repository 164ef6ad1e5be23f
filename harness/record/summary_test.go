package record

import (
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// tinyRun returns a whole run of one player, with a secret for each probe count.
func tinyRun(verdict Verdict, probes ...int) *Run {
	r := &Run{
		Format: Format, Kind: KindTournament, Coverage: Coverage{Extent: Whole}, Words: Words{Count: len(probes)},
		Tournament: &Tournament{Rules: Rules{Win: "exact", Probes: "any", MaxProbes: 100}},
		Entrants:   []Entrant{{Name: "p", Verdict: verdict, Tournament: &PlayerResult{Probes: probes}}},
	}
	for i := range probes {
		r.Tournament.Secrets = append(r.Tournament.Secrets, string(rune('a'+i%26)))
	}
	return r
}

func TestSummarizeProbes(t *testing.T) {
	figures := Summary{
		Played: 8, Solved: 8, Total: new(40), Mean: new(5.0), Max: new(9), StdDev: new(2.0), Median: new(4),
		P99:       new(9),
		Histogram: []int{0, 0, 1, 0, 3, 2, 0, 1, 0, 1},
	}
	keptGoing, sampled := figures, figures
	keptGoing.Played = 9
	// Tables give t = 2.364624 for 7 degrees of freedom; s is sqrt(32/7), and half the list is drawn.
	margin := 2.364624 * math.Sqrt(32.0/7/8*0.5)
	sampled.MeanInterval = &[2]float64{5 - margin, 5 + margin}

	for name, c := range map[string]struct {
		verdict Verdict
		more    []int
		change  func(*Run)
		want    Summary
	}{
		"whole":      {OK, nil, func(*Run) {}, figures},
		"failed":     {Crashed, []int{Lost, NotPlayed}, func(*Run) {}, Summary{Played: 9, Solved: 8}},
		"keep going": {Crashed, []int{Lost}, func(r *Run) { r.KeepGoing = true }, keptGoing},
		"sample": {OK, nil, func(r *Run) { r.Coverage, r.Words.Count = Coverage{Extent: Sample, Sample: 8}, 16 },
			sampled},
		"shard of a sample": {OK, []int{NotPlayed}, func(r *Run) {
			r.Coverage, r.Words.Count = Coverage{Extent: Shard, Sample: 9, Shard: 1, Shards: 2}, 16
		}, figures},
	} {
		r := tinyRun(c.verdict, append([]int{2, 4, 4, 4, 5, 5, 7, 9}, c.more...)...)
		c.change(r)
		r.Summarize()
		r.Summarize() // a second time changes nothing
		if diff := cmp.Diff(c.want, r.Entrants[0].Summary, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestSummarizeGivesNoScoreForNoGame(t *testing.T) {
	r := tinyRun(BuildFailed, Lost, Lost)
	r.KeepGoing = true
	r.Summarize()
	if diff := cmp.Diff(Summary{Played: 2}, r.Entrants[0].Summary); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSummarizeTimes(t *testing.T) {
	r := tinyRun(OK, 1)
	for _, setup := range []float64{9, 1, 2} {
		round := Round{SetupSeconds: setup}
		for ms := range 100 {
			round.Calls.Add(time.Duration(ms+1) * time.Millisecond)
		}
		r.Entrants[0].Rounds = append(r.Entrants[0].Rounds, round)
	}
	r.Summarize()
	s := r.Entrants[0].Summary
	if got, want := []float64{s.Seconds, s.SetupSeconds, s.SlowestCallSeconds},
		[]float64{2 + 5.05, 2, 0.1}; !cmp.Equal(got, want, cmpopts.EquateApprox(1e-9, 0)) {
		t.Errorf("time, set-up and slowest call are %v, want %v", got, want)
	}
	if got, want := []float64{s.MedianCallSeconds, s.P99CallSeconds},
		[]float64{0.05, 0.099}; !cmp.Equal(got, want, cmpopts.EquateApprox(0.0625, 0)) {
		t.Errorf("median and p99 are %v, want %v within a bucket", got, want)
	}
}

func TestEveryDurationHasAValidBucket(t *testing.T) {
	var times Times
	for _, d := range []time.Duration{time.Second, -1, 0, 15, 16, math.MaxInt64} {
		times.Add(d)
	}
	if !times.valid() || times.First+len(times.Buckets) != timeBuckets {
		t.Errorf("buckets %d to %d, valid: %t", times.First, times.First+len(times.Buckets), times.valid())
	}
}
