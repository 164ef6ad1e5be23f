package compare

// This file judges the probes of a player that varies from run to run.
//
// The games of one run are not independent of each other. A player may draw its
// opener once, and a bad draw then lengthens all of them. So a whole run is one
// trial, however many secrets it has. A stored run holds the games of a single
// trial, since the further rounds of a run leave only their times, and one
// trial on each side cannot separate a change from luck. [AB] makes many trials.

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/stats"
)

// varies reports whether the pair's entrants are players, and the old or the new one plays different games from run
// to run, as a player that uses chance does.
func (p pair) varies() bool {
	return p.before != nil && p.after != nil && p.after.Tournament != nil && (p.before.Varies || p.after.Varies)
}

// logCost returns the logarithm of the probes that a player needed in a run. A game
// that it did not win counts as one probe more than the limit, so that losing never pays.
func logCost(player *record.PlayerResult, limit int) float64 {
	cost := 0
	for _, probes := range player.Probes {
		if probes <= 0 {
			probes = limit + 1
		}
		cost += probes
	}
	return math.Log(float64(max(cost, 1)))
}

// judgeChance tests whether each of the players that vary needs more probes than before. Any
// significant rise is a regression. A player passes once a rise beyond the threshold is ruled out.
// Both tests use a [stats.Sequence], so they stay valid however the number of runs was chosen.
func (c comparison) judgeChance(varying []*Entrant) {
	ps := make([]float64, len(varying))
	for i, e := range varying {
		ps[i] = c.rises[e.Name].PAbove(0)
	}
	for i, p := range stats.Holm(ps) {
		e, rises := varying[i], c.rises[varying[i].Name]
		e.Probes.Runs = max(len(rises), 1)
		if len(rises) > 0 {
			e.Probes.P, e.Probes.Change = &p, change(stat.Mean(rises, nil))
		}
		switch {
		case p <= alpha:
			e.Probes.Outcome, e.Worse = Regression, append(e.Worse, Total)
		case rises.PBelow(math.Log1p(c.opts.Threshold)) <= alpha:
			e.Probes.Outcome = NoRegression
		default:
			e.Probes.Outcome = CannotTell
		}
	}
}
