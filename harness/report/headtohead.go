package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/stats"
	"github.com/tourney/tourney/internal/document"
)

const (
	allPairsUpTo   = 8  // with up to this many players, every pair is compared
	sideBySideName = 19 // two names up to this long fit in one row on a terminal
)

// headToHead compares players secret by secret.
func (v view) headToHead() document.Document {
	players := v.scored()
	if len(players) < 2 {
		return nil
	}
	caption := "On how many secrets A needs fewer probes than B, as many, or more, and the mean of A minus B."
	if v.KeepGoing || !v.complete() {
		caption += " Only secrets that both solved count."
	}
	if v.Coverage.Extent == record.Sample {
		caption += " The paired confidence interval is for that mean over the whole list; if it reaches 0, " +
			"the sample cannot tell the two apart."
	}
	if len(players) > allPairsUpTo {
		caption += fmt.Sprintf(" With more than %d entrants, each meets the first one and the one just above it.",
			allPairsUpTo)
	}

	return document.Document{document.Heading("Head to head"), v.duels(players), document.Caption(caption)}
}

// duels returns a table with a row for each pair of players that is compared.
func (v view) duels(players []entrant) *document.Table {
	// Where two names do not fit side by side, the first player of a pair gets a line of its own.
	stacked := v.format == Text && slices.ContainsFunc(players, func(e entrant) bool {
		return document.TextWidth(e.label()) > sideBySideName
	})
	t := document.New(document.Left("A"+mark(stacked, " against B")), document.Left("B").IfUsed(),
		document.Right("fewer"), document.Right("same"), document.Right("more"), document.Right("A - B"),
		document.Right("95% CI").IfUsed())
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

// duel returns the cells that compare two players on the secrets that both won: how often a needed
// fewer probes than b, as many, and more, then the mean difference, and for a sample its margin of
// error.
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
