package runner

import (
	"time"

	"github.com/tourney/tourney/harness/record"
)

// missRank is added to the rank of a miss, which so comes after every item and
// voids none.
const missRank = 1 << 30

// Miss records a failure that costs only its own item, even if the run does
// not keep going. It is for heats whose items are their own ranks. The heat
// reports its lowest miss, unless it also has a failure that ended it.
func (h *Heat) Miss(item int, tally int32, f record.Failure, calls ...time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.set(item, Outcome{Score: record.Lost, Tally: tally, Text: string(f.Verdict)})
	for _, d := range calls {
		h.state.Times.Calls.Add(d)
	}
	rank := item
	if !h.run.opts.KeepGoing {
		h.ranks[item], rank = int32(item), missRank+item
	}
	if h.state.Failure == nil || rank < h.state.FailureRank {
		h.state.Failure, h.state.FailureRank = &f, rank
	}
}
