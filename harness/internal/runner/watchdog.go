package runner

import (
	"time"

	"github.com/tourney/tourney/internal/process/owntime"
)

// grace is how long a call may take to notice that its context has ended.
const grace = 250 * time.Millisecond

// giveUpAt is how many budgets a call may take before it is cut short.
const giveUpAt = 2

// watch returns the task's error, or the failure of a call that it abandons. It
// looks at the current call at regular times, and cuts it short once its own
// time is twice its budget, once it passes its ceiling by the clock, or when the
// entrant's run is over.
func (w *Worker) watch(done <-chan error) error {
	opts := &w.heat.run.opts
	step := owntime.Step(min(opts.SetupBudget, opts.CallBudget))
	if opts.EntrantTimeout > 0 {
		step = min(step, owntime.Step(opts.EntrantTimeout/32))
	}
	// The times are those of the pool's clock, so that short tasks get their share.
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
