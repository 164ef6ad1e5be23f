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
	// Shared says that the entrant runs on a thread of the harness. CPU and Waited then include
	// the harness's own work between the calls.
	Shared bool

	Busy   int  // threads that share its work, and run or wait for a processor
	Asleep bool // no thread is busy, and it is not waiting for the harness either
}

// fixed is a gauge that always gives the same reading.
type fixed Reading

func (f fixed) Read(bool) Reading { return Reading(f) }

// Unknown returns the gauge of an entrant that the system tells nothing about. It always reads as
// asleep, so all the time of a call counts as the entrant's own, unless the harness was stopped.
func Unknown() Gauge { return fixed{Asleep: true} }

// NotStarted returns the gauge of a process that the harness has yet to start. It shows neither
// work nor sleep, so the time of starting does not count as the entrant's own.
func NotStarted() Gauge { return fixed{} }

// stall is how late a call of [Meter.Look] may be before we assume that the harness was stopped,
// as by Ctrl-Z.
const stall = 250 * time.Millisecond

// Step returns the time between two looks at a call with that budget.
func Step(budget time.Duration) time.Duration {
	return min(max(budget/8, time.Millisecond), 500*time.Millisecond)
}

// A Meter measures the calls of one task. The goroutine that makes them calls [Meter.Begin] and
// [Meter.End]. Another goroutine calls [Meter.Look] now and then, to see whether the entrant
// sleeps. Each of those is a "look".
type Meter struct {
	// Now reads a monotonic clock.
	Now func() time.Duration
	// Charge receives, in small portions, the time of the calls that count against the entrant. It
	// gets three measures: cpu is the time on a processor, net is the time on the clock less known
	// waiting for a processor, and own is the time that the entrant computes or sleeps.
	Charge func(cpu, net, own time.Duration)

	ended atomic.Bool // the call has returned, though End may still be waiting for mu

	mu    sync.Mutex
	gauge Gauge
	read  time.Duration // when the gauge was last read
	// inCalls is the time on the clock that was spent in calls since the gauge was last read.
	// charged is the part of it in calls that count against the entrant.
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

	// These are for the ceiling (ceiling.go). watched is the call's time on the clock, without the
	// time in which the harness was stopped, and is counted up to watchedTo. queued is all waiting
	// for a processor that the gauge has shown.
	watched, watchedTo, queued time.Duration
}

// Begin starts a call, and returns the time of its start. With charged, the call's times go to
// [Meter].Charge.
func (m *Meter) Begin(budget time.Duration, charged bool) time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	now, step := m.Now(), Step(budget)
	// If the last reading is old, we take a new one. Otherwise processor time from before this
	// call would count as the call's.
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

// End ends the call, which returned at the time now, and took that long by the clock. If took is
// within the budget, End returns it. Otherwise it returns the call's own time, which may be less.
func (m *Meter) End(now, took time.Duration) time.Duration {
	m.ended.Store(true)
	m.mu.Lock()
	defer m.mu.Unlock()
	c := &m.call
	if took > c.budget {
		m.take(now, false)
		if !c.awake {
			// The entrant was not seen awake at the last look, so the time since then counts as
			// sleep. But it counts for at most two steps: a longer gap means that the harness was
			// slow, or was stopped.
			c.slept += min(max(now-c.looked, 0), 2*c.step)
		}
		took = c.own(now)
	}
	m.count(now)
	c.running = false
	return took
}

// Look checks whether the entrant sleeps, and returns the own time of the current call so far, as
// a multiple of its budget.
//
// A caller that looks at regular times passes the time since its last look as sample, and any
// other passes 0. If the entrant is asleep, the whole sample is charged to it. Summed over many
// looks, that gives the right total of sleep, even if each call is much shorter than the time
// between two looks.
func (m *Meter) Look(sample time.Duration) float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	now, c := m.Now(), &m.call
	gap := now - c.looked
	if !c.running {
		return 0
	}
	c.watch(now)
	// Reading the gauge takes time. So we skip it if the call has only just begun or was just
	// looked at, and we read it less often while the entrant is awake.
	if sample == 0 && (gap < c.step/2 || c.awake && gap < c.step*3/2 || now-c.began < c.step) {
		return float64(c.own(now)) / float64(c.budget)
	}
	r := m.take(now, true)
	asleep := r.Asleep
	if m.ended.Load() {
		return 0
	}
	// If the entrant is asleep now, we count the time since the last look as sleep. A long gap
	// counts in full only if the entrant was also asleep at the last look, and otherwise for at
	// most two steps. If the gap is so long that the harness must have been stopped, the entrant
	// must also have used no processor time in it. One that has used some was probably stopped and
	// continued together with the harness, and did not sleep by choice.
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

// Follow makes g the gauge that the meter reads from now on, after charging what the previous
// gauge still shows. Call it with nil at the end of the task.
func (m *Meter) Follow(g Gauge) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if g != m.gauge {
		m.take(m.Now(), false)
		m.gauge = g
	}
}

// own returns the call's own time up to now: its work plus its sleep, but never more than its time
// on the clock.
func (c *call) own(now time.Duration) time.Duration {
	wall := now - c.began
	// The sampled sleep may be too high. It cannot be more than the time that work and waiting
	// have left over.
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

// take reads the gauge. It adds the processor time since the last reading to the current call, and
// passes the part that belongs to charged calls on to [Meter].Charge.
func (m *Meter) take(now time.Duration, withState bool) (r Reading) {
	if m.gauge != nil {
		r = m.gauge.Read(withState)
	}
	m.count(now)
	// On an idle machine, busy threads would have run side by side. So their summed time is
	// divided by their number.
	abreast := time.Duration(min(max(r.Busy, 1), runtime.NumCPU()))
	if c := &m.call; c.running {
		c.worked += min(r.CPU/abreast, max(now-max(m.read, c.began), 0))
		c.queued += r.Waited
		if !r.Shared { // otherwise the wait may be the harness's, from before the call
			c.waited += r.Waited
		}
	}
	whole := m.inCalls
	if r.Shared {
		whole = max(now-m.read, whole)
	}
	// If the entrant has used no processor time since the last reading, that stretch is charged
	// only if it sleeps now, or slept at the last look. Otherwise it was waiting for the harness
	// or for a processor.
	slept := r.Asleep || m.call.running && m.call.confirmed
	if m.charged > 0 && (r.CPU > 0 || slept) {
		share := float64(m.charged) / float64(whole)
		cpu, waited := time.Duration(share*float64(r.CPU)), time.Duration(share*float64(r.Waited))
		// Net time is the time on the clock less the waiting. Several threads may wait at once, so
		// their summed waiting can be too much to subtract. Net time therefore never falls below
		// the processor time, as far as that fits into the time on the clock.
		m.Charge(cpu, max(m.charged-waited, min(cpu, m.charged)), min(cpu/abreast, m.charged))
	}
	m.read, m.inCalls, m.charged = max(m.read, now), 0, 0
	return r
}

type followKey struct{}

// WithFollower returns a context that carries the function follow. [Follow] calls that function.
func WithFollower(ctx context.Context, follow func(Gauge)) context.Context {
	return context.WithValue(ctx, followKey{}, follow)
}

// Follow tells the meter that times the call of ctx which gauge to read. Code that starts a child
// process uses it to have that process measured. It does nothing if ctx does not come from
// [WithFollower].
func Follow(ctx context.Context, g Gauge) {
	if follow, ok := ctx.Value(followKey{}).(func(Gauge)); ok {
		follow(g)
	}
}
