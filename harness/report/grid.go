package report

// This file holds the results of many entrants on many games, and sums each cell up over its seeds.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/stats"
)

// A Grid is the results of some entrants on some games. It keeps no run, so it stays small.
type Grid struct {
	Games []GridGame
	Cells []Cell // at most one for each game and entrant
}

// A GridGame is a game of a [Grid].
type GridGame struct {
	Name       string
	Conditions string // its lists and rules, in sentences
}

// A Cell is the result of one entrant on one game.
type Cell struct {
	Game, Entrant string
	// Verdict is that of the first seed that has failed, or else ok. Reason explains a failure.
	Verdict record.Verdict
	Reason  string
	Scores  []Score // of the seeds that have not failed
	Seeds   int     // how many were played, failed or not

	Exact   bool // the entrant draws no chance, so that one seed stands for all
	Varies  bool // it does not even play the same games with the same seed
	Optimal bool // its total is proven to be the least for a strategy that probes listed words
	Cached  bool // all its runs were stored already
	Files   []string
}

// These verdicts of a [Cell] are none of a run.
const (
	Impossible record.Verdict = "impossible"      // the entrant could not be entered in the game
	OtherShard record.Verdict = "other-shard"     // some of its seeds are for another shard to play
	BelowBound record.Verdict = "below the bound" // its total is lower than any fair strategy's
)

// A Score is the figures of one run of an entrant.
type Score struct {
	Mean           float64
	Total, Longest int
	Seconds        float64
}

// A Result is all that a [Cell] needs to know of one run of an entrant.
type Result struct {
	Verdict record.Verdict
	Reason  string // for a failure
	Seed    uint64
	Varies  bool
	Score   Score // unless it has failed
}

// ResultOf returns the result of the first entrant of a complete run. If weights is not nil, the mean is weighted.
func ResultOf(run *record.Run, weights *Weights) Result {
	e := &run.Entrants[0]
	r := resultOf(run, e, leastTotal(run))
	if mean := weights.mean(run, e); mean != nil {
		r.Score.Mean = *mean
	} else if weights != nil && r.Verdict == record.OK {
		r.Verdict, r.Reason = Impossible, "none of the sampled secrets has a weight"
	}
	return r
}

// resultOf returns an entrant's result in a run that may be a digest, given its lower bound.
func resultOf(run *record.Run, e *record.Entrant, bound int) Result {
	r := Result{Verdict: e.Verdict, Seed: run.Seed, Varies: e.Varies}
	switch {
	case e.Failure != nil:
		r.Reason = e.Failure.Reason
	case e.Verdict != record.OK || e.Mean == nil:
	case *e.Total < bound:
		r.Verdict, r.Reason = BelowBound, "that takes luck, or knowing more than the feedback, such as earlier secrets"
	default:
		r.Score = Score{*e.Mean, *e.Total, *e.Max, e.Seconds}
	}
	return r
}

// Add counts the result of one more seed.
func (c *Cell) Add(r Result) {
	c.Seeds++
	c.Varies = c.Varies || r.Varies
	if r.Verdict == record.OK {
		c.Scores = append(c.Scores, r.Score)
	} else {
		c.Fail(r.Verdict, r.Reason+mark(!c.Exact, fmt.Sprintf(" (seed %d)", r.Seed)))
	}
}

// Fail gives the cell a verdict, unless it has failed already.
func (c *Cell) Fail(verdict record.Verdict, reason string) {
	if !c.Failed() {
		c.Verdict, c.Reason = verdict, reason
	}
	c.Cached = c.Cached && verdict != Impossible && verdict != OtherShard
}

// Failed reports whether the entrant has failed on some seed, or cannot play the game.
func (c *Cell) Failed() bool { return c.Verdict != record.OK && c.Verdict != OtherShard }

// A Metric is a figure by which a [Grid] compares its entrants. Lower is better.
type Metric string

// The metrics.
const (
	MeanProbes  Metric = "mean"
	TotalProbes Metric = "total"
	LongestGame Metric = "longest"
	Time        Metric = "time"
)

// Metrics returns all metrics, the default first.
func Metrics() []Metric { return []Metric{MeanProbes, TotalProbes, LongestGame, Time} }

func (m Metric) of(s Score) float64 {
	switch m {
	case TotalProbes:
		return float64(s.Total)
	case LongestGame:
		return float64(s.Longest)
	case Time:
		return s.Seconds
	}
	return s.Mean
}

// An estimate is a metric over the seeds of a cell.
type estimate struct {
	mean float64
	// sd is the standard deviation over the seeds, and margin half the width of Student's 95%
	// interval for the mean. Both are NaN if a single seed does not tell.
	sd, margin float64
}

// estimate returns a metric of the cell. It reports false if the cell has no figures, as
// when a seed has failed: a mean over the others would flatter the entrant.
func (c *Cell) estimate(m Metric) (e estimate, ok bool) {
	if c == nil || c.Verdict != record.OK || len(c.Scores) == 0 {
		return e, false
	}
	var values []float64
	for _, s := range c.Scores {
		values = append(values, m.of(s))
	}
	switch e = (estimate{values[0], math.NaN(), math.NaN()}); {
	case slices.Min(values) < slices.Max(values):
		e.mean, e.sd = stat.MeanStdDev(values, nil)
		e.margin = stats.Margin(e.sd, len(values))
	case len(values) > 1 || c.Exact && m != Time:
		e.sd, e.margin = 0, 0
	}
	return e, true
}

// Entrants returns the names of the entrants, in the order of their first cells.
func (g *Grid) Entrants() (names []string) {
	seen := make(map[string]bool)
	for _, c := range g.Cells {
		if !seen[c.Entrant] {
			names, seen[c.Entrant] = append(names, c.Entrant), true
		}
	}
	return names
}

// A gridView is a grid as one table shows it.
type gridView struct {
	*Grid
	metric Metric
	format Format
	cells  map[[2]string]*Cell // by game and entrant
	best   map[string]float64  // by game: the least value of the metric
}

func (g *Grid) view(metric Metric, format Format) gridView {
	v := gridView{g, cmp.Or(metric, MeanProbes), format, map[[2]string]*Cell{}, map[string]float64{}}
	for i := range g.Cells {
		c := &g.Cells[i]
		v.cells[[2]string{c.Game, c.Entrant}] = c
		if e, ok := c.estimate(v.metric); ok {
			if best, has := v.best[c.Game]; !has || e.mean < best {
				v.best[c.Game] = e.mean
			}
		}
	}
	return v
}

// at returns a cell, or nil if the entrant is not entered in the game.
func (v gridView) at(game, entrant string) *Cell { return v.cells[[2]string{game, entrant}] }

// isBest reports whether no entrant has a lower value than the cell in its game.
func (v gridView) isBest(c *Cell) bool {
	e, ok := c.estimate(v.metric)
	return ok && e.mean <= v.best[c.Game]*(1+1e-12)
}
