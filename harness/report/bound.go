package report

import (
	"fmt"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// lowerBound is the section that gives the fewest probes that any strategy could need, and how far
// the best player is from that.
func (v view) lowerBound() document.Document {
	if !v.complete() {
		return nil
	}
	total := v.bound
	// We round the mean down to four places, since a mean that was rounded up might not be a lower
	// bound.
	bound := float64(int64(total)*1e4/int64(v.items)) / 1e4

	claim := fmt.Sprintf("Under these rules, no strategy can have a mean below %s on these secrets (a total of %d).",
		formatMean(bound), total)
	// We compare the best player with the bound only on the whole list, since a sample says little
	// about the optimum. A player that varies is not compared, since its games do not come from
	// one strategy.
	if best := v.ranked[0]; best.rank > 0 && !best.Varies && v.Coverage.Extent == record.Whole {
		if *best.Total == total {
			claim += fmt.Sprintf(" So %s is optimal.", best.Name)
		} else {
			claim += fmt.Sprintf(" So %s is at most %s from the optimum.", best.Name, formatMean(*best.Mean-bound))
		}
	}
	method := boundMethod(v.traits())
	if v.Coverage.Extent == record.Sample {
		method += " The bound is for the sample; a run on the whole list gives the list's."
	}
	return document.Document{document.Heading("Lower bound"), document.Paragraph(claim), document.Caption(method)}
}

// boundMethod says in words how the lower bound was found.
func boundMethod(traits game.Traits) string {
	if traits.RepliesRule == "" {
		return "Method: counting. It is not known how many replies this feedback has, so the bound only " +
			"counts the secrets that the first probe cannot win. The true optimum is usually well above it."
	}
	return "Method: counting. " + traits.RepliesRule + ", which limits the positions that a strategy can reach with " +
		"each probe, and so the secrets that it can have won by then. " +
		"The true optimum is usually well above this bound."
}

// leastTotal returns the fewest probes that any strategy needs for all the secrets
// that a run names, or 0 if the run has no secrets.
func leastTotal(run *record.Run) int {
	t := run.Tournament
	if t == nil {
		return 0
	}
	return t.Rules.Game().LeastTotal(t.Secrets, len(t.Secrets) == run.Words.Count)
}
