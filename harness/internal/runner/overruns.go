package runner

import (
	"fmt"
	"slices"

	"github.com/tourney/tourney/harness/record"
)

// maxOverruns is the number of calls over the budget (overruns) after which an entrant ends, even
// in a run that keeps going. Each may take twice the budget, so a player that hangs in every game
// of a long list would otherwise hold up the run for days.
//
// The overruns that count are the first that a single worker would meet. Several workers meet them
// in another order, and may have played items that come after the last of them. Those items are
// voided when the heat ends, so that the result is that of a single worker.
const maxOverruns = 20

// An overrun is a loss with the verdict OverBudget. It holds just enough for
// [Heat].Follows to find its place in the order of play, also after a resume.
type overrun struct {
	Item   int      `json:"item"` // the first item that the overrun cost
	Probes []string `json:"probes,omitempty"`
}

// noteOverrun inserts a loss, whose items have their outcomes already, into the list of the heat's
// first overruns in the order of play. Once that list is full, no item after its last is begun.
// The lock must be held.
func (h *Heat) noteOverrun(l Loss) {
	s := &h.state
	added := overrun{l.Items[0], l.Probes}
	place := 0
	for place < len(s.Overruns) && !h.comesAfter(s.Overruns[place].Item, added) {
		place++
	}
	if place == 0 {
		s.FirstOverrun = new(l.Failure)
	}
	// The journal may be writing the old list, so that must stay as it is.
	all := slices.Insert(slices.Clone(s.Overruns), place, added)
	s.Overruns = all[:min(len(all), maxOverruns)]

	// Work can be stopped only at a rank, which is an item's place in the order of play, and the journal keeps no
	// ranks. So if the last overrun in the list is from the journal, the work stops at the next overrun after it.
	for _, o := range all[min(len(all), maxOverruns-1):] {
		if rank := int(h.ranks[o.Item]); rank != unranked && h.Wanted(rank) {
			h.cutoff.Store(int64(rank) + 1)
		}
	}
}

// comesAfter reports whether one worker would play an item, which has an outcome,
// after the items of an overrun. The lock must be held.
func (h *Heat) comesAfter(item int, o overrun) bool {
	switch rank, other := h.ranks[item], h.ranks[o.Item]; {
	case rank != unranked && other != unranked:
		return rank > other
	case h.Follows == nil:
		return item > o.Item
	}
	return h.Follows(item, Loss{Failure: record.Failure{Probes: o.Probes}, Items: []int{o.Item}})
}

// applyOverruns does nothing unless the entrant has had maxOverruns overruns. It then voids the items after the
// last of those: they count as not played. The lock must be held.
func (h *Heat) applyOverruns() {
	s := &h.state
	if len(s.Overruns) < maxOverruns || s.FirstOverrun == nil {
		return
	}
	played := 0
	for item, o := range h.outcomes {
		switch {
		case o.Score == record.NotPlayed:
		case h.comesAfter(item, s.Overruns[maxOverruns-1]):
			h.set(item, Outcome{})
		default:
			played++
		}
	}
	// A heat usually reports the loss of its lowest item, but that item may be void now. So it
	// reports the first overrun.
	h.contained = &Loss{Failure: *s.FirstOverrun}
	if played < h.expected {
		note := fmt.Sprintf("was ended after its first %d overruns, and the %d of %d that it had not played by then "+
			"count as unsolved", maxOverruns, h.expected-played, h.expected)
		s.Notes = addNotes([]string{note}, s.Notes...)
	}
}

// checkOverruns returns an error if the journal has given the heat an overrun of an
// item that the run does not have.
func (h *Heat) checkOverruns() error {
	for _, o := range h.state.Overruns {
		if o.Item < 0 || o.Item >= len(h.outcomes) {
			return fmt.Errorf("there is no item %d to have an overrun", o.Item)
		}
	}
	return nil
}
