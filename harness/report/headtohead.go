package report

import (
	"fmt"
	"strconv"

	"github.com/tourney/tourney/harness/internal/stats"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/table"
)

// allPairsUpTo is the largest field in which every two players are compared.
const allPairsUpTo = 8

// headToHead compares players secret by secret.
func (v view) headToHead() table.Document {
	players := v.scored()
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

	t := table.New(table.Left("A"), table.Left("B"), table.Right("fewer"), table.Right("same"), table.Right("more"),
		table.Right("A - B"), table.Right("95% CI").IfUsed())
	for i, a := range players {
		for j := i + 1; j < len(players); j++ {
			if len(players) <= allPairsUpTo || i == 0 || j == i+1 {
				t.Add(v.duel(a, players[j])...)
			}
		}
	}
	if t.Len() == 0 {
		return nil
	}
	return table.Document{table.Heading("Head to head"), t, table.Caption(caption)}
}

// duel returns the row for two players.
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
	row := []string{a.label(), b.label(), strconv.Itoa(fewer), strconv.Itoa(secrets[0]), strconv.Itoa(more)}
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
