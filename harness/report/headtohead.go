package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tourney/tourney/harness/internal/stats"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/table"
)

const (
	allPairsUpTo   = 8  // the largest field in which every two players are compared
	sideBySideName = 19 // the longest name of which two fit a row of a terminal
)

// headToHead compares players secret by secret.
func (v view) headToHead() table.Document {
	players := v.scored()
	if len(players) < 2 {
		return nil
	}
	caption := "On how many secrets A needs fewer probes than B, as many, or more, and the mean of A minus B."
	if v.KeepGoing || !v.complete() {
		caption += " Only secrets that both solved count."
	}
	if v.Coverage.Extent == record.Sample {
		caption += " The paired confidence interval is for that mean over the whole list; if it reaches 0, the sample cannot tell the two apart."
	}
	if len(players) > allPairsUpTo {
		caption += fmt.Sprintf(" With more than %d entrants, each meets the first one and the one just above it.", allPairsUpTo)
	}

	return table.Document{table.Heading("Head to head"), v.duels(players), table.Caption(caption)}
}

func (v view) duels(players []entrant) *table.Table {
	// Where two names do not fit side by side, A gets a line of its own.
	stacked := v.format == Text && slices.ContainsFunc(players, func(e entrant) bool { return table.TextWidth(e.label()) > sideBySideName })
	t := table.New(table.Left("A"+mark(stacked, " against B")), table.Left("B").IfUsed(),
		table.Right("fewer"), table.Right("same"), table.Right("more"), table.Right("A - B"), table.Right("95% CI").IfUsed())
	for i, a := range players[:len(players)-1] {
		rivals := players[i+1:]
		if i > 0 && len(players) > allPairsUpTo {
			rivals = rivals[:1]
		}
		if stacked {
			t.Add(a.label())
		}
		for _, b := range rivals {
			names := []string{a.label(), b.label()}
			if stacked {
				names = []string{"  against " + b.label(), ""}
			}
			t.Add(append(names, v.duel(a, b)...)...)
		}
	}
	return t
}

// duel returns the figures for two players.
func (v view) duel(a, b entrant) []string {
	secrets := make(map[int]int) // by the difference in probes
	for i, n := range a.Tournament.Probes {
		if m := b.Tournament.Probes[i]; n > 0 && m > 0 {
			secrets[n-m]++
		}
	}
	fewer, more := 0, 0
	for difference, n := range secrets {
		switch {
		case difference < 0:
			fewer += n
		case difference > 0:
			more += n
		}
	}
	row := []string{strconv.Itoa(fewer), strconv.Itoa(secrets[0]), strconv.Itoa(more)}
	if len(secrets) == 0 {
		return append(row, none)
	}
	differences := stats.FromCounts(secrets)
	mean := differences.Mean()
	row = append(row, fmt.Sprintf("%+.4f", mean))
	if margin, ok := differences.Margin(v.Words.Count); ok && v.Coverage.Extent == record.Sample {
		row = append(row, formatMargin(margin))
	}
	return row
}
