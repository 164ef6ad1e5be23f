package report

import (
	"fmt"
	"slices"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// times holds each entrant's times against the budgets.
func (v view) times() document.Document {
	entrants := v.timed()
	if len(entrants) == 0 {
		return nil
	}
	t := document.New(document.Left("entrant"), document.Right("in all"), document.Right("CPU").IfUsed(), document.Right("set-up"),
		document.Right("median call").IfUsed().AsMinor(), document.Right("p99 call").IfUsed().AsMinor(),
		document.Right("slowest call"), document.Right("slowest game").IfUsed().AsMinor(),
		document.Right("budget used").IfUsed(), document.Right("peak memory").IfUsed())
	for _, e := range entrants {
		// A validator has these in the ranking already.
		var median, p99, game, memory string
		if e.Tournament != nil {
			median, p99, memory = formatSeconds(e.MedianCallSeconds), formatSeconds(e.P99CallSeconds), formatBytes(e.MemoryBytes)
			if !v.brief {
				game = formatSeconds(e.slowestGame())
			}
		}
		addRow(t, e, e.timeLabel(), formatSeconds(e.Seconds), mark(e.CPUSeconds > 0, formatSeconds(e.CPUSeconds)), formatSeconds(e.SetupSeconds),
			median, p99, formatSeconds(e.SlowestCallSeconds), game, v.budgetUsed(e), memory)
	}
	doc := document.Document{document.Heading("Time against budget" + v.budgets()), t}
	if !v.brief {
		doc = append(doc, document.Caption(v.timesCaption()))
	}
	doc = append(doc, v.figure(CallTimes))
	if f := v.figure(ProbesAgainstTime); f.Wide != "" {
		doc = append(doc, document.Heading("Probes against time"), f, document.Caption("Lower is fewer probes, and further left is faster."))
	}
	return doc
}

// slowestGame returns the time of a player's slowest game. The record has the largest
// sum of moves in a game that was won. That leaves out the calls of lost games, and those
// that save or restore a position. Each of these was made for some game too, which
// cannot have been quicker than its own call.
func (e entrant) slowestGame() float64 {
	return max(e.Tournament.SlowestGameSeconds, e.SlowestCallSeconds)
}

// hasCPU reports whether the run has processor times, which not every system tells.
func (v view) hasCPU() bool {
	return slices.ContainsFunc(v.Entrants, func(e record.Entrant) bool { return e.CPUSeconds > 0 })
}

func (v view) budgets() string {
	limit := func(s float64) string {
		if s == 0 {
			return "no limit"
		}
		return roundSeconds(s)
	}
	return fmt.Sprintf(" (%s for set-up, %s for a call%s)",
		limit(v.Budgets.SetupSeconds), limit(v.Budgets.CallSeconds), exception(!v.shareBudgets()))
}

// shareBudgets reports whether all entrants had the run's budgets, which merged ones may not.
func (v view) shareBudgets() bool {
	return !slices.ContainsFunc(v.Entrants, func(e record.Entrant) bool {
		own := v.ConditionsOf(&e)
		return own.SetupSeconds != v.Budgets.SetupSeconds || own.CallSeconds != v.Budgets.CallSeconds
	})
}

// budgetUsed returns the largest share of its budget that a set-up or a call took.
func (v view) budgetUsed(e entrant) string {
	var shares []float64
	own := v.ConditionsOf(e.Entrant)
	if b := own.SetupSeconds; b > 0 {
		for _, r := range e.Rounds {
			shares = append(shares, r.SetupSeconds/b)
		}
	}
	if b := own.CallSeconds; b > 0 {
		shares = append(shares, e.SlowestCallSeconds/b)
	}
	if len(shares) == 0 {
		return ""
	}
	return formatShare(slices.Max(shares))
}

func (v view) timesCaption() string {
	s := "In all is set-up plus every call, summed over the jobs."
	if v.Kind == record.KindTournament {
		s += " A position that many games share is timed once."
	}
	if v.hasCPU() {
		s += " CPU is the entrant's time on a processor."
	}
	s += " Budget used is for the set-up or the call that came nearest to its limit."
	if slices.ContainsFunc(v.Entrants, func(e record.Entrant) bool { return len(e.Rounds) > 1 }) {
		s += " In all and set-up are medians over the rounds."
	}
	return s
}
