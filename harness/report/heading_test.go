package report

import (
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

func TestAWordleReportNamesItsGame(t *testing.T) {
	run := players([]int{1, 6, 7, 9}, []int{1, 2, 2, 3})
	run.Words.Source, run.KeepGoing = "answers.txt", false
	run.Tournament.Rules = record.Rules{Win: "exact", Probes: "list", MaxProbes: 100, Feedback: "wordle", Hard: true,
		ProbeList: "abc"}
	run.Tournament.ProbeList = &record.Words{Count: 9, SHA256: "abc", Source: "guesses.txt"}
	for format, wants := range map[Format][]string{
		Text: {
			"Wordle against all 4 secrets",
			"List: answers.txt, 4 words. Probe list: guesses.txt, 9 words. Rules: hard mode, list probes",
			"longest over 6 total", "9 2 23", "3^L", "Probe list: sha256 abc",
		},
		Benchfmt: {"feedback: wordle rules: hard mode, list probes, limit 100 probe-list: sha256 abc"},
	} {
		for _, want := range wants {
			if got := written(t, run, format); !hasWords(got, want) {
				t.Errorf("%q is missing from\n%s", want, got)
			}
		}
	}
	if got := sheetColumn(t, run, "over_six"); got != "0 2" {
		t.Errorf("the games over six are %q, want 0 and 2", got)
	}

	run.Tournament.Rules = record.Rules{Win: "exact", Probes: "any", MaxProbes: 100, Feedback: "jotto"}
	if got := written(t, run, Text); !strings.HasPrefix(got, "Jotto against") || strings.Contains(got, "over 6") {
		t.Errorf("got\n%s", got)
	}
}

func TestReportsShowProcessorTime(t *testing.T) {
	run := fixture(t, "tournament")
	run.Entrants = run.Entrants[:1]
	for i := range run.Entrants[0].Rounds {
		run.Entrants[0].Rounds[i].CPUSeconds = 1.25
	}
	run.Summarize()
	for format, want := range map[Format]string{Text: "1.25 s", CSV: ",1.250000000", Benchfmt: "1.25e+09 cpu-ns/op"} {
		if got := written(t, run, format); !strings.Contains(got, want) {
			t.Errorf("%q is missing from\n%s", want, got)
		}
	}
}
