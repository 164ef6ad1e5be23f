package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/text/option"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/stats"
	"github.com/tourney/tourney/internal/document"
)

// A view is a run as one report shows it.
type view struct {
	*record.Run
	layout  *layout
	format  Format
	style   option.Style
	weights *Weights // or nil
	brief   bool     // it is the summary that ends a run

	ranked []entrant // the best first
	items  int       // how many secrets or puzzles the run names
	// Bound is a lower bound on the probes that all games need together. It is 0 unless this is a complete
	// tournament.
	bound        int
	checkedModes []record.Mode // the command-line modes in which any validator was checked
}

// An entrant is a record's entrant with its place in the ranking.
type entrant struct {
	*record.Entrant
	rank int // from 1; 0 if it failed or is too good, or if the run is incomplete
	// tooGood says that the player needed fewer probes in all than any strategy can, so that it cannot have chosen
	// them by their replies alone.
	tooGood  bool
	weighted *float64 // its mean under the weights of the view, if there are any
}

func newView(run *record.Run, opts Options) view {
	v := rankedView(run, opts, len(run.Items()), leastTotal(run))
	v.checkedModes = allModes(run)
	return v
}

// rankedView ranks the entrants of a run, which may be a [record.Run.Digest]. A digest
// no longer names its items, so the caller passes their number and their [leastTotal].
func rankedView(run *record.Run, opts Options, items, bound int) view {
	v := view{Run: run, layout: layoutOf(run.Kind), format: opts.Format, style: opts.Style, items: items}
	v.weights = opts.Weights
	if v.complete() {
		v.bound = bound
	}
	for i := range run.Entrants {
		e := entrant{Entrant: &run.Entrants[i]}
		e.weighted = v.weights.mean(run, e.Entrant)
		e.tooGood = !e.failed() && e.Total != nil && *e.Total < v.bound
		v.ranked = append(v.ranked, e)
	}
	slices.SortStableFunc(v.ranked, compareEntrants)
	for i, e := range v.ranked {
		switch {
		case e.failed() || e.tooGood || !v.complete():
		case i > 0 && compareEntrants(v.ranked[i-1], e) == 0:
			v.ranked[i].rank = v.ranked[i-1].rank
		default:
			v.ranked[i].rank = i + 1
		}
	}
	return v
}

// compareEntrants gives the order of the ranking. Players are ordered by their mean and then by
// their longest game, and validators by their speed. After those come the players whose total is
// below the lower bound. Last come the entrants that failed, led by those that solved most.
func compareEntrants(a, b entrant) int {
	c := cmp.Or(lastIf(a.failed(), b.failed()), lastIf(a.tooGood, b.tooGood), lastIf(a.Mean == nil, b.Mean == nil))
	if c != 0 {
		return c
	}
	if a.failed() && a.Solved != b.Solved {
		return cmp.Compare(b.Solved, a.Solved)
	}
	if a.Crossword != nil {
		return cmp.Compare(b.callsPerSecond(), a.callsPerSecond())
	}
	if a.Mean == nil {
		return 0
	}
	if a.weighted != nil && b.weighted != nil && *a.weighted != *b.weighted {
		return cmp.Compare(*a.weighted, *b.weighted)
	}
	return cmp.Or(cmp.Compare(*a.Mean, *b.Mean), cmp.Compare(*a.Max, *b.Max))
}

// lastIf orders false before true.
func lastIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// complete reports whether the run is finished and whole: neither interrupted nor a shard.
func (v view) complete() bool {
	return v.Coverage.Extent == record.Whole || v.Coverage.Extent == record.Sample
}

// noun returns the word for one of the run's items: "secret" or "puzzle".
func (v view) noun() string { return v.Kind.Nouns().Item }

// traits returns the traits of a tournament's game.
func (v view) traits() game.Traits { return v.Tournament.Rules.Game().Traits() }

// verdict returns e's verdict. In an incomplete run it returns "partial" in place of "ok", since e
// could still fail on the rest.
func (v view) verdict(e entrant) string {
	if !e.failed() && !v.complete() {
		return "partial"
	}
	return string(e.Verdict)
}

// scored returns the players that have probe counts to show.
func (v view) scored() []entrant {
	return v.those(func(e entrant) bool { return e.Mean != nil })
}

// timed returns the entrants that have times to show.
func (v view) timed() []entrant {
	return v.those(func(e entrant) bool { return e.Seconds > 0 })
}

func (v view) find(name string) (entrant, bool) {
	i := slices.IndexFunc(v.ranked, func(e entrant) bool { return e.Name == name })
	if i < 0 {
		return entrant{}, false
	}
	return v.ranked[i], true
}

// those returns the entrants that keep accepts, the best first.
func (v view) those(keep func(entrant) bool) []entrant {
	return slices.DeleteFunc(slices.Clone(v.ranked), func(e entrant) bool { return !keep(e) })
}

// sideBySide splits entrants into groups, one for each of several tables that have a column for
// each entrant. In text, a group is as many as fit a terminal, if each takes at least columnWidth
// and the table's other columns take reserved. In other formats the groups have up to six
// entrants.
func (v view) sideBySide(entrants []entrant, reserved, columnWidth int) [][]entrant {
	if v.format != Text {
		const most = 6
		tables := (len(entrants) + most - 1) / most
		return slices.Collect(slices.Chunk(entrants, (len(entrants)+tables-1)/tables))
	}
	var groups [][]entrant
	room := 0
	for _, e := range entrants {
		need := document.Gap + max(columnWidth, document.TextWidth(e.label()))
		if need > room {
			groups, room = append(groups, nil), document.Width-reserved
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], e)
		room -= need
	}
	return groups
}

func (e entrant) failed() bool { return e.Verdict != record.OK }

// label is the entrant's name as tables and charts show it.
func (e entrant) label() string {
	if e.Varies {
		return e.Name + " (varies)"
	}
	return e.Name
}

// timeLabel is the entrant's name as it stands beside a time. It warns if that time may be too
// high.
func (e entrant) timeLabel() string {
	if e.Disturbed {
		return e.label() + " (disturbed)"
	}
	return e.label()
}

func (e entrant) place() string {
	if e.rank == 0 {
		return none
	}
	return strconv.Itoa(e.rank)
}

// callsPerSecond returns the median over the rounds, or 0 without a timed call.
func (e entrant) callsPerSecond() float64 {
	var rates []float64
	for _, r := range e.Rounds {
		if r.Calls.Seconds > 0 {
			rates = append(rates, float64(r.Calls.Count)/r.Calls.Seconds)
		}
	}
	return stats.Median(rates)
}
