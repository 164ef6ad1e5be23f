package owntime

import (
	"runtime"
	"time"
)

// A call's budget limits its own time: the time that it computes, sleeps or hangs, as a [Gauge] reads it. But a
// gauge can be wrong, and take a call that hangs for one that waits for a processor. The own time of such a call
// never grows, so it would never be given up. Therefore every call also has a limit by the clock, its ceiling. That
// lies far above what a sound call takes on a crowded machine.
const (
	ceilingBudgets = 20
	lowestCeiling  = 10 * time.Second
)

// ceiling returns how long a call with that budget may last by the clock. Workers
// that share a processor slow each other down, so it grows with their number.
func ceiling(budget time.Duration, workers int) (seconds float64) {
	processors := runtime.GOMAXPROCS(0)
	sharing := max((workers+processors-1)/processors, 1)
	return max(ceilingBudgets*budget.Seconds(), lowestCeiling.Seconds()) * float64(sharing)
}

// PastCeiling reports whether the current call had passed its ceiling at the last
// [Meter.Look], in a run with that many workers. Two kinds of time do not count
// towards the ceiling: that in which the harness was stopped, as by Ctrl-Z, and
// that which the system itself reports as waiting for a processor.
func (m *Meter) PastCeiling(workers int) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := &m.call
	return c.running && (c.watched-c.queued).Seconds() >= ceiling(c.budget, workers)
}

// watch adds the time since the last look to the call's time by the clock. A look
// that comes far too late shows that the harness was stopped in between.
func (c *call) watch(now time.Duration) {
	c.watched += min(now-c.watchedTo, 2*c.step+stall)
	c.watchedTo = now
}
