package report

import (
	"slices"
	"strconv"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// ranking is the main table of a tournament.
func (v view) ranking() document.Document {
	secrets, _ := v.items()
	// Without this column, a mean over some of the secrets would pass for one over all.
	showSolved := !v.complete() || v.KeepGoing && slices.ContainsFunc(v.ranked, func(e entrant) bool { return e.Solved < secrets })

	t := document.New(document.Right("#"), document.Left("entrant"), document.Left("verdict"), document.Right("solved").IfUsed(),
		document.Right("mean"), document.Right("95% CI").IfUsed(),
		document.Right("std dev").AsMinor(), document.Right("median").AsMinor(), document.Right("p99").AsMinor(),
		document.Right("longest"), document.Right("over 6").IfUsed(), document.Right("total"), document.Right("off list").IfUsed().AsMinor(), document.Left("Game class").IfUsed())
	offList := slices.ContainsFunc(v.scored(), func(e entrant) bool { return e.Tournament.OffList > 0 })
	for _, e := range v.ranked {
		var solved, margin, invented, gameClass string
		if showSolved {
			solved = strconv.Itoa(e.Solved)
		}
		if e.MeanInterval != nil {
			margin = formatMargin(e.MeanInterval[1] - *e.Mean)
		}
		if offList && e.Mean != nil {
			invented = strconv.Itoa(e.Tournament.OffList)
		}
		if check := e.Tournament.GameClass; check != nil {
			gameClass = string(check.Verdict)
		}
		addRow(t, e, e.place(), e.label(), v.verdict(e), solved,
			orElse(e.Mean, "%.4f", none), margin, orElse(e.StdDev, "%.2f", none), orElse(e.Median, "%d", none), orElse(e.P99, "%d", none),
			orElse(e.Max, "%d", none), v.overSix(e), orElse(e.Total, "%d", none), invented, gameClass)
	}
	if v.brief {
		return document.Document{t}
	}
	caption := "Probes a game, the winning one included."
	if showSolved {
		caption += " An entrant's figures cover only the secrets that it solved."
	}
	if v.Coverage.Extent == record.Sample {
		caption += " The 95% confidence interval is for the mean over the whole list."
	}
	if isWordle(v.Tournament.Rules) {
		caption += " Over 6 counts the games that the real Wordle would have ended."
	}
	if offList {
		caption += " Off list counts the probes that were no word of the list."
	}
	return document.Document{document.Heading("Ranking"), t, document.Caption(caption)}
}

// overSix returns how many of e's games of Wordle took more than the real game's
// six probes. It is empty for another game, and for an entrant without figures.
func (v view) overSix(e entrant) string {
	if !isWordle(v.Tournament.Rules) || e.Mean == nil {
		return ""
	}
	games := 0
	for _, n := range e.Histogram[min(7, len(e.Histogram)):] {
		games += n
	}
	return strconv.Itoa(games)
}
