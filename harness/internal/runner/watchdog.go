package runner

import (
	"time"

	"github.com/tourney/tourney/internal/process/owntime"
)

// grace is how long a call may take to notice that its context has ended.
const grace = 250 * time.Millisecond

// A call is cut short once it has taken giveUpAt times its budget.
const giveUpAt = 2

// watch waits for the task to end, and returns its error. Meanwhile it looks at the current call at regular times.
// It cuts the call short, by ending its context, in three cases: the time that the entrant has computed, slept or
// hung is twice the budget; the call has passed a more generous limit on the time by the clock, its ceiling; or the
// entrant's run is over. If a call in this process does not return soon after that, watch abandons its goroutine
// and returns the call's failure.
func (w *Worker) watch(done <-chan error) error {
	opts := &w.heat.run.opts
	step := owntime.Step(min(opts.SetupBudget, opts.CallBudget))
	if opts.EntrantTimeout > 0 {
		step = min(step, owntime.Step(opts.EntrantTimeout/32))
	}
	// The looks fall on multiples of step on the pool's clock, and are not counted from the task's
	// start. Otherwise a task that is shorter than a step would never be looked at, and its sleep
	// would never be charged.
	last := w.pool.now().Truncate(step)
	timer := time.NewTimer(last + step - w.pool.now())
	defer timer.Stop()
	for stop := w.heat.lane.ctx.Done(); ; {
		select {
		case err := <-done:
			return err
		case <-stop:
			stop = nil
		case <-timer.C:
		}

		now, over := w.pool.now(), stop == nil
		sample := now.Truncate(step) - last
		last += sample
		if opts.EntrantTimeout == 0 {
			sample = 0
		}
		sleep := last + step - now
		switch state, cancel := w.state.Load(), *w.cancel.Load(); {
		case state == cutShort && !w.heat.Killable:
			if w.state.CompareAndSwap(cutShort, abandoned) {
				w.pool.strays.Add(1)
				return w.judge(nil, true, 0)
			}
		case state > betweenCalls && (over || w.overdue(sample)) && w.state.CompareAndSwap(state, cutShort):
			cancel()
			sleep = grace
		}
		timer.Reset(sleep)
	}
}

// overdue looks at the current call, and reports whether it is to be given up.
func (w *Worker) overdue(sample time.Duration) bool {
	spent := w.meter.Look(sample) >= giveUpAt
	pastCeiling := !spent && w.meter.PastCeiling(w.pool.jobs)
	w.pastCeiling.Store(pastCeiling)
	return spent || pastCeiling
}
