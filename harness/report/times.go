package report

import (
	"fmt"
	"slices"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// times is the section that shows each entrant's times, and how near they came to the budgets.
func (v view) times() document.Document {
	entrants := v.timed()
	if len(entrants) == 0 {
		return nil
	}
	t := tableOf(entrants, append([]field{
		textField("entrant", entrant.timeLabel),
		numberField("in all", func(e entrant) string { return formatSeconds(e.Seconds) }),
		numberField("CPU", func(e entrant) string {
			return mark(e.CPUSeconds > 0, formatSeconds(e.CPUSeconds))
		}).ifUsed(),
		numberField("set-up", func(e entrant) string { return formatSeconds(e.SetupSeconds) }),
	}, v.layout.callFields(v)...)...)
	doc := document.Document{document.Heading("Time against budget" + v.budgets()), t}
	if !v.brief {
		doc = append(doc, document.Caption(v.timesCaption()))
	}
	doc = append(doc, v.figure(CallTimes))
	if f := v.figure(ProbesAgainstTime); f.Wide != "" {
		doc = append(doc, document.Heading("Probes against time"), f,
			document.Caption("Lower is fewer probes, and further left is faster."))
	}
	return doc
}

func (v view) playerCallFields() []field {
	slowestGame := func(e entrant) string { return mark(!v.brief, formatSeconds(e.slowestGame())) }
	return []field{
		numberField("median call", entrant.medianCall).minor(),
		numberField("p99 call", entrant.p99Call).minor(),
		numberField("slowest call", entrant.slowestCall),
		numberField("slowest game", slowestGame).ifUsed().minor(),
		numberField("budget used", v.budgetUsed).ifUsed(),
		numberField("peak memory", entrant.memory).ifUsed(),
	}
}

// validatorCallFields leaves out the figures that the ranking of validators has already.
func (v view) validatorCallFields() []field {
	return []field{numberField("slowest call", entrant.slowestCall), numberField("budget used", v.budgetUsed).ifUsed()}
}

func (e entrant) medianCall() string  { return formatSeconds(e.MedianCallSeconds) }
func (e entrant) p99Call() string     { return formatSeconds(e.P99CallSeconds) }
func (e entrant) slowestCall() string { return formatSeconds(e.SlowestCallSeconds) }
func (e entrant) memory() string      { return formatBytes(e.MemoryBytes) }

// hasProbeTimes reports whether the calls that asked for probes were timed apart from the others. They were
// not for a validator, for a player that failed before its first probe, or in an older file.
func (e entrant) hasProbeTimes() bool {
	return slices.ContainsFunc(e.Rounds, func(r record.Round) bool { return r.ProbeCalls.Count > 0 })
}

// slowestGame returns the time of a player's slowest game, which is never less than its
// slowest call. The figure in the record can be less, because it covers only games that
// were won, and leaves out the calls that save or restore a position.
func (e entrant) slowestGame() float64 {
	return max(e.Tournament.SlowestGameSeconds, e.SlowestCallSeconds)
}

// hasCPU reports whether the run has processor times, which not every system tells.
func (v view) hasCPU() bool {
	return slices.ContainsFunc(v.Entrants, func(e record.Entrant) bool { return e.CPUSeconds > 0 })
}

// budgets returns the budgets in brackets, to end the section's heading.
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

// budgetUsed returns, in per cent, how near any one set-up or call of e came to its budget. It is
// empty if there were no budgets.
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
	s += v.layout.timesRemark
	if slices.ContainsFunc(v.ranked, entrant.hasProbeTimes) {
		s += " The median and p99 call count only probes"
		if slices.ContainsFunc(v.ranked, func(e entrant) bool { return !e.hasProbeTimes() && e.P99CallSeconds > 0 }) {
			s += ", except for an entrant whose probes were not timed apart"
		}
		s += "."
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
