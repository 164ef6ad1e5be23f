package runner

import (
	"cmp"
	"math"

	"github.com/tourney/tourney/harness/record"
)

// A Loss is a failure together with the items that it costs. Unless it is Contained, or the run
// keeps going, it is also fatal: it ends the heat, and voids all items of higher rank, which then
// count as not played. In a run that keeps going, only too many overruns end the heat: see
// [maxOverruns].
//
// A heat reports its fatal loss of lowest rank. If it has none, it reports the loss that has the
// lowest item.
type Loss struct {
	record.Failure
	Items     []int
	Rank      int // the first item's place in the order in which one worker would play
	Contained bool

	Extra int32    // for the items' outcomes
	Calls []Call   // the calls that the task has not reported yet
	Game  LostGame // how far the items' game had come, if the referee wants that kept
}

// A LostGame is the moves of a game up to a failure.
type LostGame struct {
	Probes  []string `json:"probes,omitempty"`
	Illegal *string  `json:"illegal,omitempty"` // the probe after those, if the rules forbade it
}

// lostGames is a lost game together with the items that shared it.
type lostGames struct {
	Items []int `json:"items"`
	LostGame
}

// keepGame keeps the game of a loss whose items are settled. The lock must be held.
func (h *Heat) keepGame(l *Loss) {
	if len(l.Game.Probes) > 0 || l.Game.Illegal != nil {
		h.lostGames = append(h.lostGames, lostGames{l.Items, l.Game})
	}
}

// LostGames returns the games of the lost items among [Run.Outcomes], by item. It leaves out those without a move.
func (r *Run) LostGames(entrant int) map[int]LostGame {
	games := make(map[int]LostGame)
	if l := r.lanes[entrant]; len(l.heats) > 0 {
		for _, lost := range l.deciding().lostGames {
			for _, item := range lost.Items {
				games[item] = lost.LostGame
			}
		}
	}
	return games
}

// Lose records a loss.
func (h *Heat) Lose(l Loss) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.count(l.Calls)
	if !l.Contained && !h.run.opts.KeepGoing {
		if h.Wanted(l.Rank) {
			h.cutoff.Store(int64(l.Rank))
			h.fatal = &l
		}
		return
	}
	h.keepGame(&l)
	first := math.MaxInt32
	for _, item := range l.Items {
		h.settle(item, l.Rank, l.outcome())
		first = min(first, item)
	}
	if h.contained == nil || first < h.contained.Rank {
		h.contained = &Loss{Failure: l.Failure, Rank: first}
	}
	if !l.Contained && l.Verdict == record.OverBudget && len(l.Items) > 0 {
		h.noteOverrun(l)
	}
}

func (l Loss) outcome() Outcome {
	return Outcome{Score: record.Lost, Extra: l.Extra, Text: string(l.Verdict)}
}

// Disqualify ends the heat with a failure that belongs to no item, and voids all
// that the entrant has played, even in a run that keeps going.
func (h *Heat) Disqualify(f record.Failure) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.cutoff.Store(0)
	h.fatal = &Loss{Failure: f, Rank: unranked - 1} // a rank below that of any item
}

// Ending reports whether a loss will end the heat before it has played all its items.
func (h *Heat) Ending() bool { return h.cutoff.Load() < math.MaxInt64 }

// applyFatalLoss voids the items that come after the fatal loss, and marks its own items as lost.
// It is called only when the heat's last task has ended, since until then a loss of lower rank
// could replace this one. The lock must be held.
func (h *Heat) applyFatalLoss() {
	follows := h.Follows
	if follows == nil {
		follows = func(item int, l Loss) bool { return item > l.Rank }
	}
	for item, rank := range h.ranks {
		if int(rank) > h.fatal.Rank || rank == unranked && follows(item, *h.fatal) {
			h.set(item, Outcome{})
		}
	}
	h.keepGame(h.fatal)
	for _, item := range h.fatal.Items {
		h.set(item, h.fatal.outcome())
	}
}

// reported returns the loss that the heat reports, or nil. The lock must be held.
func (h *Heat) reported() *Loss { return cmp.Or(h.fatal, h.contained) }

func (h *Heat) failed() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.reported() != nil
}
