package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/internal/envelope"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/owntime"
)

// tick is how often the journal is written and progress is told.
const tick = 100 * time.Millisecond

// A Run is one tournament or bench in progress.
type Run struct {
	opts     harness.Options
	identity envelope.Identity
	results  []record.Entrant
	items    int
	rounds   int // with the warm-up
	check    func(item int, o Outcome) error
	pool     *pool
	gauge    func() (g owntime.Gauge, release func()) // of the calling goroutine
	journal  *journal                                 // nil for none
	lanes    []*lane                                  // one for each entrant

	abort func()                // ends all work
	fault atomic.Pointer[error] // the first error of [Heat.Abort]
}

// A lane is what the heats of one entrant share.
type lane struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	own     atomic.Int64 // its own time over all rounds, for its timeout
	blamed  atomic.Bool  // its timeout has been recorded as a failure
	retimes atomic.Int32
	doubts  needlessWaits
	heats   []*Heat // by round, as far as they have begun
}

// New starts a run of that many items. There is one entrant for each of the results, which
// [Run.Play] fills in.
//
// New starts the journal, or loads it for a resumed run. It calls check for each solved item in
// the journal, and refuses the journal if that returns an error. If the error is
// [harness.ErrFinished], the run is returned too, but only to look at its earlier results, as by
// [Run.Earlier].
func New(opts harness.Options, id envelope.Identity, results []record.Entrant, items int,
	check func(item int, o Outcome) error) (*Run, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	r := &Run{
		opts:     opts,
		identity: id,
		results:  results,
		items:    items,
		check:    check,
		gauge:    new(owntime.Goroutines).Current,
		rounds:   opts.Repeat,
		pool:     newPool(opts.Jobs),
	}
	if opts.Repeat > 1 {
		r.rounds++
	}
	for range results {
		r.lanes = append(r.lanes, new(lane))
	}
	if opts.Journal != "" {
		return r, r.openJournal()
	}
	return r, nil
}

// Play plays all rounds, and stores each entrant's verdict, failures, notes,
// marks, memory and rounds in its result. For every heat it calls begin,
// which adds the heat's first tasks and must not block. An entrant that has
// failed plays no further round.
//
// If ctx ends before the last round does, finished is false. An error is a fault of the harness or
// the machine, and never of an entrant.
func (r *Run) Play(ctx context.Context, begin func(*Heat)) (finished bool, err error) {
	ctx, abort := context.WithCancel(ctx)
	defer abort()
	r.abort = abort
	for _, l := range r.lanes {
		l.ctx, l.cancel = context.WithCancelCause(ctx)
		defer l.cancel(nil)
		for _, h := range l.heats { // from the journal, which may have only the times of their calls
			l.own.Add(int64(cmp.Or(h.state.OwnSeconds, h.state.Times.Seconds()) * float64(time.Second)))
		}
	}

	for round := 0; round < r.rounds && ctx.Err() == nil && err == nil; round++ {
		for i, l := range r.lanes {
			if round > 0 && (len(l.heats) < round || l.heats[round-1].failed()) {
				continue
			}
			if h := r.heat(i, round); !h.state.Ended {
				h.begin()
				h.tasks.Add(1)
				begin(h)
				h.taskEnded()
			}
		}
		err = r.work(abort)
		for _, l := range r.lanes {
			l.compare(round)
		}
	}
	if fault := r.fault.Load(); fault != nil && err == nil {
		err = *fault
	}
	finished = true
	for i, l := range r.lanes {
		l.fill(&r.results[i])
		finished = finished && l.finished(r.rounds)
	}
	return finished, err
}

// heat returns an entrant's heat, which it makes if the round is the next.
func (r *Run) heat(entrant, round int) *Heat {
	l := r.lanes[entrant]
	if round == len(l.heats) {
		l.heats = append(l.heats, &Heat{
			Entrant: entrant, run: r, lane: l, Round: round,
			outcomes: make([]Outcome, r.items),
			expected: r.items / max(r.opts.Shards, 1),
		})
	}
	return l.heats[round]
}

// work has the workers do all queued tasks, and meanwhile writes the journal and reports progress.
// At a fault of the harness it calls abort, which makes the remaining tasks end at their first
// call.
func (r *Run) work(abort func()) error {
	var workers errgroup.Group
	for range r.opts.Jobs {
		workers.Go(func() (err error) {
			for w := r.pool.take(); w != nil; w = r.pool.take() {
				if fault := w.supervise(); fault != nil {
					err = fault
					abort()
				}
				w.heat.taskEnded()
				r.pool.finish(w)
			}
			return err
		})
	}
	done := make(chan error)
	go func() { done <- workers.Wait() }()

	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return errors.Join(err, r.publish())
		case <-ticker.C:
			if err := r.publish(); err != nil {
				abort()
				return errors.Join(err, <-done)
			}
		}
	}
}

// publish writes what is new to the journal, and tells the progress.
func (r *Run) publish() error {
	var p harness.Progress
	for _, l := range r.lanes {
		for round, h := range l.heats {
			if err := r.journal.save(h); err != nil {
				return err
			}
			h.mu.Lock()
			p.Total += h.expected
			p.Done += min(h.done, h.expected)
			if h.state.Ended {
				p.Done += max(h.expected-h.done, 0)
			}
			if round == len(l.heats)-1 && h.reported() == nil {
				p.Total += h.expected * (r.rounds - 1 - round)
			}
			h.mu.Unlock()
		}
	}
	if r.opts.OnProgress != nil {
		r.opts.OnProgress(p)
	}
	return r.journal.saveChanged(r.identity.ChangedFiles())
}

// Outcomes returns, before or after Play, what became of an entrant's items, and the
// seconds that the slowest took.
func (r *Run) Outcomes(entrant int) (outcomes []Outcome, slowestSeconds float64) {
	l := r.lanes[entrant]
	if len(l.heats) == 0 {
		return make([]Outcome, r.items), 0
	}
	for _, h := range l.timed() {
		slowestSeconds = max(slowestSeconds, h.state.SlowestSeconds)
	}
	return l.deciding().outcomes, slowestSeconds
}

func (l *lane) finished(rounds int) bool {
	n := len(l.heats)
	return n > 0 && l.heats[n-1].state.Ended && (n == rounds || l.heats[n-1].failed())
}

// deciding returns the heat whose outcomes are the entrant's: the one that
// failed, or else the first.
func (l *lane) deciding() *Heat {
	if last := l.heats[len(l.heats)-1]; last.failed() {
		return last
	}
	return l.heats[0]
}

// timed returns the heats whose times go into the record. If a heat has failed, it is that one
// alone. Otherwise they are the finished heats after the first, which is the warm-up. If there are
// none, it is the first.
func (l *lane) timed() []*Heat {
	whole := slices.DeleteFunc(slices.Clone(l.heats[1:]), func(h *Heat) bool { return !h.state.Ended })
	if h := l.deciding(); h.failed() || len(whole) == 0 {
		return []*Heat{h}
	}
	return whole
}

// fill stores the entrant's result.
func (l *lane) fill(result *record.Entrant) {
	result.Verdict, result.Rounds = record.OK, []record.Round{}
	if len(l.heats) == 0 {
		return
	}
	deciding := l.deciding()
	if loss := deciding.reported(); loss != nil {
		result.Verdict, result.Failure, result.Failures = loss.Verdict, new(loss.Failure), make(map[record.Verdict]int)
		for _, o := range deciding.outcomes {
			if o.Score == record.Lost {
				result.Failures[record.Verdict(o.Text)]++
			}
		}
	}
	for _, h := range l.timed() {
		h.mu.Lock()
		if t := h.state.Times; t.SetupSeconds > 0 || t.Calls.Count > 0 {
			result.Rounds = append(result.Rounds, t)
		}
		result.Disturbed = result.Disturbed || h.state.Disturbed
		h.mu.Unlock()
	}
	for _, h := range l.heats {
		// An abandoned call can still leave a note.
		h.mu.Lock()
		result.Notes = addNotes(result.Notes, h.state.Notes...)
		result.MemoryBytes = max(result.MemoryBytes, h.state.MemoryBytes)
		result.Varies = result.Varies || h.state.Varies
		h.mu.Unlock()
	}
}

// compare marks the entrant as varying if a later round has another score for an item than the
// first round had. It then frees the later round's outcomes, unless that round has failed and so
// decides the result.
func (l *lane) compare(round int) {
	if round == 0 || round >= len(l.heats) {
		return
	}
	h := l.heats[round]
	for item, o := range h.outcomes {
		if o.Score > 0 && o.Score != l.heats[0].outcomes[item].Score {
			h.MarkVaries()
			break
		}
	}
	if !h.failed() {
		h.outcomes = nil
	}
}
