package runner

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tourney/tourney/harness/record"
)

// maxNotes bounds the notes of an entrant that leaves one in every call.
const maxNotes = 20

// unranked is the rank, or place in the order of play, of an item that was played before the run was resumed.
const unranked = -1

// An Outcome is what became of one item, which is a secret or a puzzle.
type Outcome struct {
	// Score is positive for a solved item, and otherwise record.NotPlayed
	// or record.Lost.
	Score int32
	// Extra and Text hold whatever else the referee wants to know of the item, and the journal keeps them. The Text
	// of a lost item is its verdict.
	Extra int32
	Text  string
}

// A Call is the time of one call into an entrant.
type Call struct {
	Took  time.Duration
	Probe bool // it asked a player for a probe
}

// A Heat is one entrant's part of one round. Its methods are safe for
// concurrent use.
//
// An item's rank is its place in the order in which a single worker would play. A fatal [Loss]
// voids the items of higher rank: they count as not played, even if other workers have finished
// them. So the result does not depend on the number of workers.
type Heat struct {
	Entrant int // an index into the record's entrants
	Round   int // from 0

	// The referee may set these before it adds the first task.

	// Killable promises that every call returns soon after its context ends,
	// as calls into a child process do, so that none is abandoned.
	Killable bool
	// KeepTexts keeps the Text of a solved item for [Run.Outcomes], also once
	// the journal has it.
	KeepTexts bool
	// OnEnd is called after the last task, unless the journal held the whole
	// heat. With last, the entrant plays no further round.
	OnEnd func(last bool)
	// Follows reports whether a single worker would play an item after the items of a loss. It is
	// needed for items from the journal, which does not keep ranks. Leave it nil if each item's
	// rank is its number.
	Follows func(item int, l Loss) bool

	run  *Run
	lane *lane

	tasks  atomic.Int32 // the number of tasks that have not ended
	cutoff atomic.Int64 // the lowest rank that is void

	mu       sync.Mutex
	state    heatState
	outcomes []Outcome // by item; a later round drops them once they are compared with the first
	ranks    []int32   // of the items that have an outcome
	// fatal is the loss of lowest rank that ends the heat. contained is the loss of the lowest
	// item among those that cost only their own items. Either may be nil.
	fatal, contained *Loss
	unsaved          []int       // items that the journal lacks
	lostGames        []lostGames // see [Run.LostGames]
	savedLosses      int         // how many of those the journal has
	next             func()      // see Then
	dirty            bool        // something has changed since the heat was last written to the journal

	done, expected int // for progress
}

// A heatState is what a heat has found, beside the outcomes and the losses.
type heatState struct {
	Times          record.Round `json:"times"`
	OwnSeconds     float64      `json:"own_seconds,omitempty"` // for the entrant's timeout
	SlowestSeconds float64      `json:"slowest_seconds"`       // the time of the slowest item
	Notes          []string     `json:"notes,omitempty"`
	MemoryBytes    int64        `json:"memory_bytes,omitempty"`
	Varies         bool         `json:"varies,omitempty"`
	Disturbed      bool         `json:"disturbed,omitempty"`
	Ended          bool         `json:"ended,omitempty"`

	// In a run that keeps going after failures, these are the first calls that went over their budget, in the order
	// of play, and the evidence for the very first.
	Overruns     []overrun       `json:"overruns,omitempty"`
	FirstOverrun *record.Failure `json:"first_overrun,omitempty"`

	Inquiry Inquiry `json:"inquiry,omitzero"`
}

// An Inquiry holds the counts of a statistical test that the referee makes of an entrant, such as
// whether a player remembers earlier games. The runner only keeps it in the journal, so that a
// resumed run goes on with the same test.
type Inquiry struct {
	Trials  int  `json:"trials"`
	For     int  `json:"for"`
	Against int  `json:"against"`
	Closed  bool `json:"closed,omitempty"` // the test has found nothing, and is over
}

// Go adds a task.
func (h *Heat) Go(t Task) {
	h.tasks.Add(1)
	h.run.pool.push(&Worker{pool: h.run.pool, heat: h, task: t})
}

// Then sets a function that is called once all tasks have ended, unless the run has been interrupted or the
// entrant's time is up. That function may add more tasks, and call Then again.
func (h *Heat) Then(next func()) { h.change(func(*heatState) { h.next = next }) }

// Save writes what is new in the heat to the journal at once, if the run keeps one.
func (h *Heat) Save() error { return h.run.journal.save(h) }

// Abort ends the whole run for a fault of the machine, which [Run.Play] returns. No entrant is blamed.
func (h *Heat) Abort(err error) {
	h.run.fault.CompareAndSwap(nil, &err)
	h.run.abort()
}

// Outcome returns what has become of an item. In a resumed run some items
// have an outcome from the start, and must not be played again.
func (h *Heat) Outcome(item int) Outcome {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.outcomes[item]
}

// Wanted reports whether the item of that rank is still worth playing.
func (h *Heat) Wanted(rank int) bool { return int64(rank) < h.cutoff.Load() }

// Solve records a solved item, the time that it took, and the times of the calls that the task has
// not reported yet. It records them in one step, so that the journal never has an item without its
// calls.
func (h *Heat) Solve(rank, item int, o Outcome, took time.Duration, calls ...Call) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.settle(item, rank, o)
	h.state.SlowestSeconds = max(h.state.SlowestSeconds, took.Seconds())
	h.count(calls)
}

// Count records calls that belong to no item.
func (h *Heat) Count(calls ...Call) { h.change(func(*heatState) { h.count(calls) }) }

// CountSetup records the time of a constructor. The heat keeps the time of its first constructor,
// unless a later one is over the budget.
func (h *Heat) CountSetup(took time.Duration) {
	h.change(func(s *heatState) {
		if s.Times.SetupSeconds == 0 || took > h.run.opts.SetupBudget {
			s.Times.SetupSeconds = took.Seconds()
		}
	})
}

// CountMemory records memory that the entrant held. The largest figure counts.
func (h *Heat) CountMemory(bytes int64) {
	h.change(func(s *heatState) { s.MemoryBytes = max(s.MemoryBytes, bytes) })
}

// Note records a remark on the entrant, once however often it is made.
func (h *Heat) Note(note string) {
	h.change(func(s *heatState) { s.Notes = addNotes(s.Notes, note) })
}

// MarkVaries records that the entrant answered one question in two ways.
func (h *Heat) MarkVaries() { h.change(func(s *heatState) { s.Varies = true }) }

// Varies reports whether [Heat.MarkVaries] has been called, also before a resume.
func (h *Heat) Varies() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.state.Varies
}

// Inquiry returns what [Heat.SetInquiry] has last recorded, also before a resume.
func (h *Heat) Inquiry() Inquiry {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.state.Inquiry
}

// SetInquiry records how far the referee's test has come.
func (h *Heat) SetInquiry(i Inquiry) { h.change(func(s *heatState) { s.Inquiry = i }) }

// charge adds three times that a task's meter has measured. Cpu is the time on a processor, net is the time on the
// clock less known waits, and own is the time that the entrant computed, slept or hung. It ends the entrant when
// its own time, over all rounds, passes its timeout.
func (h *Heat) charge(cpu, net, own time.Duration) {
	h.change(func(s *heatState) {
		s.Times.CPUSeconds += cpu.Seconds()
		s.Times.NetSeconds += net.Seconds()
		s.OwnSeconds += own.Seconds()
	})
	if limit := h.run.opts.EntrantTimeout; h.lane.own.Add(int64(own)) > int64(limit) && limit > 0 {
		h.lane.cancel(errTimeout)
	}
}

func (h *Heat) markDisturbed() { h.change(func(s *heatState) { s.Disturbed = true }) }

// Expect tells the progress count how many items the heat has in this shard.
func (h *Heat) Expect(items int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.expected = items
}

func (h *Heat) change(f func(*heatState)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f(&h.state)
	h.dirty = true
}

// For count, settle and set, the lock must be held.

func (h *Heat) count(calls []Call) {
	for _, c := range calls {
		h.state.Times.Calls.Add(c.Took)
		if c.Probe {
			h.state.Times.ProbeCalls.Add(c.Took)
		}
	}
}

func (h *Heat) settle(item, rank int, o Outcome) {
	h.set(item, o)
	h.ranks[item] = int32(rank)
}

func (h *Heat) set(item int, o Outcome) {
	h.outcomes[item] = o
	h.done++
	if h.run.journal != nil {
		h.unsaved, h.dirty = append(h.unsaved, item), true
	}
}

func addNotes(notes []string, more ...string) []string {
	for _, note := range more {
		if len(notes) < maxNotes && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// stopped returns the error for a call that returned err after the entrant's context had ended. If
// the cause is the entrant's timeout, the first caller gets a [*Failure], so that it is recorded
// once. All others get the context's error.
func (h *Heat) stopped(err error) error {
	l := h.lane
	if context.Cause(l.ctx) != errTimeout || l.blamed.Swap(true) {
		return l.ctx.Err()
	}
	reason := fmt.Sprintf("its whole run took more than %v, the entrant timeout", h.run.opts.EntrantTimeout)
	if h.run.opts.KeepGoing {
		// The record may report another failure of the entrant, so the timeout is left as a note too.
		h.Note(reason)
	}
	return &Failure{Failure: record.Failure{Verdict: record.OverBudget, Reason: reason}, Err: err, Final: true}
}

// begin readies the heat for its first task.
func (h *Heat) begin() {
	h.cutoff.Store(math.MaxInt64)
	h.ranks = make([]int32, len(h.outcomes))
	for item, o := range h.outcomes {
		if o.Score != record.NotPlayed {
			h.ranks[item] = unranked
		}
	}
}

// taskEnded is called after each task. After the last one, it calls the function given to
// [Heat.Then], if there is one, which may add more tasks. Otherwise it ends the heat and settles
// its losses.
func (h *Heat) taskEnded() {
	if h.tasks.Add(-1) > 0 {
		return
	}
	if next := h.next; next != nil && h.lane.ctx.Err() == nil {
		h.next = nil
		h.tasks.Add(1)
		next()
		h.taskEnded()
		return
	}
	h.next = nil
	interrupted := h.lane.ctx.Err() != nil && context.Cause(h.lane.ctx) != errTimeout
	if timeout, ok := h.stopped(nil).(*Failure); ok { // the entrant's time ran out with its last call
		h.Lose(Loss{Failure: timeout.Failure, Contained: true})
	}
	if h.OnEnd != nil {
		h.OnEnd(interrupted || h.failed() || h.Round == h.run.rounds-1)
		h.OnEnd = nil // it may hold on to a whole player
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	// After an interruption, the fatal loss is not applied. An item of lower rank may still be
	// unplayed, and may fail first when the run is resumed.
	if h.fatal != nil && !interrupted {
		h.applyFatalLoss()
		h.fatal.Items = nil // they may be all the items, for each of many entrants
	}
	if h.fatal == nil && !interrupted {
		h.applyOverruns()
	}
	h.ranks, h.Follows = nil, nil
	h.state.Ended, h.dirty = !interrupted, true
}
