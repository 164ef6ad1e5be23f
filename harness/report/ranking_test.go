package report

import (
	"testing"
	"time"

	"github.com/tourney/tourney/harness/record"
)

func TestTheWinRateOfASample(t *testing.T) {
	run := players([]int{1, 2, 3, record.Lost})
	run.Entrants[0].Verdict = record.ProbeLimit
	run.Coverage, run.Words.Count = record.Coverage{Extent: record.Sample, Sample: 4}, 100
	run.Summarize()
	for format, want := range map[Format]string{Text: "75.0% 30.1–95.4%", CSV: "0.750000,0.300642,0.954413"} {
		if got := written(t, run, format); !hasWords(got, want) {
			t.Errorf("%q is missing from\n%s", want, got)
		}
	}
}

func TestTheMedianCallCountsOnlyProbes(t *testing.T) {
	run := players([]int{1, 2})
	round := &run.Entrants[0].Rounds[0]
	round.Calls.Add(time.Millisecond)
	round.Calls.Add(300 * time.Millisecond)
	round.ProbeCalls.Add(300 * time.Millisecond)
	run.Summarize()
	if got, want := written(t, run, Text), "1.00 s 285 ms 285 ms 300 ms"; !hasWords(got, want) {
		t.Errorf("%q is missing from\n%s", want, got)
	}
}
