package owntime

import (
	"runtime"
	"testing"
	"time"
)

const ms = time.Millisecond

// A phase is a stretch of a call, in which the entrant does one thing.
type phase struct {
	length     time.Duration
	cpu, waits float64 // for each unit of time, over all threads
	busy       int
	asleep     bool
	unwatched  bool // the harness is stopped
}

// script is a gauge and a clock that a test moves by hand.
type script struct {
	now     time.Duration
	reading Reading
}

func (s *script) Read(bool) Reading {
	r := s.reading
	s.reading.CPU, s.reading.Waited = 0, 0
	return r
}

// playScript meters one call, and returns its own time and its net time.
func playScript(budget time.Duration, phases []phase) (own, net time.Duration) {
	m := beginScript(budget, phases, func(_, more, _ time.Duration) { net += more })
	own = m.End(m.Now(), m.Now())
	m.Follow(nil)
	return own, net
}

// beginScript returns a meter whose call has gone through the phases, and still runs.
func beginScript(budget time.Duration, phases []phase, charge func(cpu, net, own time.Duration)) *Meter {
	s := new(script)
	m := &Meter{Now: func() time.Duration { return s.now }, Charge: charge}
	m.Follow(s)
	m.Begin(budget, true)
	for _, p := range phases {
		s.reading.Busy, s.reading.Asleep = p.busy, p.asleep
		for range p.length / ms {
			s.now += ms
			s.reading.CPU += time.Duration(p.cpu * float64(ms))
			s.reading.Waited += time.Duration(p.waits * float64(ms))
			if s.now%Step(budget) == 0 && !p.unwatched {
				m.Look(0)
			}
		}
	}
	return m
}

func TestOwnTime(t *testing.T) {
	const budget = 80 * ms
	for _, c := range []struct {
		name   string
		phases []phase
		want   time.Duration
	}{
		{"within the budget, the wall clock counts", []phase{{length: 70 * ms, cpu: 0.1, waits: 0.9, busy: 1}},
			70 * ms},
		{"work", []phase{{length: 160 * ms, cpu: 1, busy: 1}}, 160 * ms},
		{"sleep", []phase{{length: 160 * ms, asleep: true}}, 160 * ms},
		{"work on a crowded machine", []phase{{length: 400 * ms, cpu: 0.1, waits: 0.9, busy: 1}}, 40 * ms},
		{"sleep after a wait", []phase{{length: 300 * ms, waits: 1, busy: 1}, {length: 100 * ms, asleep: true}},
			100 * ms},
		{"an answer that the harness is slow to read",
			[]phase{{length: 10 * ms, cpu: 1, busy: 1}, {length: 500 * ms}}, 10 * ms},
		{"a stopped harness", []phase{{length: 10 * ms, cpu: 1, busy: 1}, {length: 6000 * ms, unwatched: true}},
			10 * ms},
		{"a stopped job", []phase{{length: 20 * ms, asleep: true},
			{length: 6000 * ms, cpu: 1e-6, asleep: true, unwatched: true}, {length: 10 * ms, asleep: true}}, 40 * ms},
		{"one sleep that outlasts a stall", []phase{{length: 20 * ms, asleep: true},
			{length: 600 * ms, asleep: true, unwatched: true}, {length: 10 * ms, asleep: true}}, 630 * ms},
	} {
		if got, _ := playScript(budget, c.phases); (got - c.want).Abs() > ms {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestNetTime(t *testing.T) {
	const budget = 80 * ms
	work, sleep := phase{length: 10 * ms, cpu: 1, busy: 1}, phase{length: 29 * ms, asleep: true}
	for _, c := range []struct {
		name   string
		phases []phase
		want   time.Duration
	}{
		{"sleep between work", []phase{work, sleep, work}, 49 * ms},
		{"a sleep that ends just before a look", []phase{work, sleep, {length: ms, waits: 1, busy: 1}, work}, 49 * ms},
		{"a wait for a processor", []phase{work, {length: 30 * ms, waits: 1, busy: 1}, work}, 20 * ms},
		{"a wait for the harness", []phase{work, {length: 30 * ms}}, 10 * ms},
	} {
		if _, got := playScript(budget, c.phases); (got - c.want).Abs() > ms {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestCeiling(t *testing.T) {
	const budget = time.Second
	unexplained := phase{length: 15 * budget} // it neither works, nor sleeps, nor is known to wait
	stopped := phase{length: 100 * budget, unwatched: true}
	for _, c := range []struct {
		name    string
		phases  []phase
		workers int
		want    bool
	}{
		{"a long call", []phase{unexplained}, 1, false},
		{"a hang that the gauge misses", []phase{unexplained, unexplained}, 1, true},
		{"the same among many workers", []phase{unexplained, unexplained}, 2 * runtime.GOMAXPROCS(0), false},
		{"a stopped harness", []phase{unexplained, stopped, {length: budget}}, 1, false},
		{"a hang that outlasts a stop", []phase{unexplained, stopped, unexplained}, 1, true},
		{"a very crowded machine", []phase{{length: 90 * budget, cpu: 0.01, waits: 0.99, busy: 1}}, 1, false},
	} {
		if got := beginScript(budget, c.phases, func(_, _, _ time.Duration) {}).PastCeiling(c.workers); got != c.want {
			t.Errorf("%s: past its ceiling is %t, want %t", c.name, got, c.want)
		}
	}
}
