package owntime

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A Gauge reads what the system knows of one entrant: a process with its
// descendants, or a goroutine.
type Gauge interface {
	// Read returns a reading. Without withState, it may leave out Busy and Asleep.
	Read(withState bool) Reading
}

// A Reading says what an entrant has done since the last, and what it does now.
type Reading struct {
	CPU    time.Duration // on a processor, summed over its threads
	Waited time.Duration // for a processor, likewise; 0 if unknown
	// Shared says that these include the harness's work between the calls.
	Shared bool

	Busy   int  // threads that share its work, and run or wait for a processor
	Asleep bool // no thread is busy, and it is not waiting for the harness either
}

// fixed is a gauge that always gives the same reading.
type fixed Reading

func (f fixed) Read(bool) Reading { return Reading(f) }

// Unknown is the gauge of an entrant that the system tells nothing about. All
// its time is its own, unless the harness was stopped.
func Unknown() Gauge { return fixed{Asleep: true} }

// NotStarted is the gauge of a process that the harness has yet to start.
func NotStarted() Gauge { return fixed{} }

// stall is how late a look may be before the harness counts as having been stopped.
const stall = 250 * time.Millisecond

// Step returns the time between two looks at a call with that budget.
func Step(budget time.Duration) time.Duration {
	return min(max(budget/8, time.Millisecond), 500*time.Millisecond)
}

// A Meter follows the calls of one task. One goroutine makes them, and another
// calls [Meter.Look].
type Meter struct {
	// Now reads a monotonic clock.
	Now func() time.Duration
	// Charge is told, bit by bit, three times of the calls that are charged to the
	// entrant: on a processor; on the wall clock, less known waiting; and its own.
	Charge func(cpu, net, own time.Duration)

	ended atomic.Bool // the call has, and its goroutine may be waiting for mu

	mu    sync.Mutex
	gauge Gauge
	read  time.Duration // when the gauge was last read
	// inCalls is the wall time in calls since then, and charged its charged part.
	inCalls, charged time.Duration
	call             call
}

// A call is what a meter knows of the current call.
type call struct {
	running, charged bool
	budget, step     time.Duration
	began            time.Duration
	counted          time.Duration // how far its wall time is in the meter's sums
	looked           time.Duration // when it was last looked at, or began

	worked, slept, waited time.Duration
	awake                 bool // at the last look
	confirmed             bool // it was asleep at the last look

	// These are for the ceiling: the time by the clock in which the harness ran, how
	// far that is counted, and all waiting for a processor that the gauge has shown.
	watched, watchedTo, queued time.Duration
}

// Begin starts a call, and returns the time.
func (m *Meter) Begin(budget time.Duration, charged bool) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	now, step := m.Now(), Step(budget)
	// What was used before this call must not pass for its own.
	if now-m.read > step {
		m.take(now, false)
		now = m.Now()
	}
	m.ended.Store(false)
	m.call = call{
		running: true, charged: charged, budget: budget, step: step,
		began: now, counted: now, looked: now, watchedTo: now,
	}
	return now
}

// End ends the call, which returned at now and took that long by the wall clock.
// It returns that time if it is within the budget, and otherwise the own time.
func (m *Meter) End(now, took time.Duration) time.Duration {
	m.ended.Store(true)
	m.mu.Lock()
	defer m.mu.Unlock()
	c := &m.call
	if took > c.budget {
		m.take(now, false)
		if !c.awake {
			// The harness may have been slow to notice the end, so the time since
			// the last look counts only as far as no look was missed.
			c.slept += min(max(now-c.looked, 0), 2*c.step)
		}
		took = c.own(now)
	}
	m.count(now)
	c.running = false
	return took
}

// Look returns the own time of the current call so far, in budgets. A caller
// that looks at regular times passes the time since its last look as sample, and otherwise 0.
// Sleep is charged only by such samples, which are right on average however
// short the calls are.
func (m *Meter) Look(sample time.Duration) float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	now, c := m.Now(), &m.call
	gap := now - c.looked
	if !c.running {
		return 0
	}
	c.watch(now)
	// Looks cost time, and those at an entrant that is awake tell least.
	if sample == 0 && (gap < c.step/2 || c.awake && gap < c.step*3/2 || now-c.began < c.step) {
		return float64(c.own(now)) / float64(c.budget)
	}
	r := m.take(now, true)
	asleep := r.Asleep
	if m.ended.Load() {
		return 0
	}
	// One look vouches for the time since the last only if that one agrees. After
	// a stall it must be one and the same sleep: a thread that is stopped and
	// continued with the harness uses some processor time for that.
	if !c.confirmed || gap > 2*c.step+stall && r.CPU > 0 {
		gap = min(gap, 2*c.step)
	}
	if asleep {
		c.slept += gap
		if c.charged && sample > 0 && sample < 2*c.step+stall {
			m.Charge(0, 0, sample)
		}
	}
	c.looked, c.awake, c.confirmed = now, !asleep, asleep
	return float64(c.own(now)) / float64(c.budget)
}

// Follow makes g the gauge of the entrant. With nil it ends the task, and
// charges what is left.
func (m *Meter) Follow(g Gauge) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if g != m.gauge {
		m.take(m.Now(), false)
		m.gauge = g
	}
}

func (c *call) own(now time.Duration) time.Duration {
	wall := now - c.began
	// Samples are coarse, but sleep cannot fill what work and waiting have.
	return min(c.worked+min(c.slept, max(wall-c.worked-c.waited, 0)), wall)
}

// count brings the sums of wall time up to now.
func (m *Meter) count(now time.Duration) {
	if c := &m.call; c.running && now > c.counted {
		m.inCalls += now - c.counted
		if c.charged {
			m.charged += now - c.counted
		}
		c.counted = now
	}
}

// take reads the gauge, and shares out the processor time that it shows.
func (m *Meter) take(now time.Duration, withState bool) (r Reading) {
	if m.gauge != nil {
		r = m.gauge.Read(withState)
	}
	m.count(now)
	// On an idle machine, busy threads would have run side by side.
	abreast := time.Duration(min(max(r.Busy, 1), runtime.NumCPU()))
	if c := &m.call; c.running {
		c.worked += min(r.CPU/abreast, max(now-max(m.read, c.began), 0))
		c.queued += r.Waited
		if !r.Shared { // or else it may be the harness's wait, from before the call
			c.waited += r.Waited
		}
	}
	whole := m.inCalls
	if r.Shared {
		whole = max(now-m.read, whole)
	}
	// A stretch without work is the entrant's if it sleeps now, or has only just woken.
	slept := r.Asleep || m.call.running && m.call.confirmed
	if m.charged > 0 && (r.CPU > 0 || slept) {
		share := float64(m.charged) / float64(whole)
		cpu, waited := time.Duration(share*float64(r.CPU)), time.Duration(share*float64(r.Waited))
		// Several threads may wait at once, so their sum can be too much to take off.
		m.Charge(cpu, max(m.charged-waited, min(cpu, m.charged)), min(cpu/abreast, m.charged))
	}
	m.read, m.inCalls, m.charged = max(m.read, now), 0, 0
	return r
}

type followKey struct{}

// WithFollower returns a context for calls, in which [Follow] reaches follow.
func WithFollower(ctx context.Context, follow func(Gauge)) context.Context {
	return context.WithValue(ctx, followKey{}, follow)
}

// Follow tells whoever times the call of ctx, if anyone, which gauge to read.
func Follow(ctx context.Context, g Gauge) {
	if follow, ok := ctx.Value(followKey{}).(func(Gauge)); ok {
		follow(g)
	}
}
