package runner

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tourney/tourney/internal/process/clock"
)

// A pool hands tasks to the workers, and can pause all workers but one.
type pool struct {
	jobs  int
	epoch time.Duration

	// Every call reads these, so they are outside the lock.
	idle   atomic.Bool            // a worker has nothing to do
	solo   atomic.Pointer[Worker] // the only worker that may start a call, or nil
	strays atomic.Int32           // abandoned calls that still run

	mu      sync.Mutex
	changed sync.Cond
	queue   []*Worker     // tasks that wait, the most urgent last
	taken   int           // tasks that have started and not ended
	running int           // those of them that are not paused
	crowded time.Duration // when two tasks last ran at once
}

func newPool(jobs int) *pool {
	p := &pool{jobs: jobs, epoch: clock.Now()}
	p.changed.L = &p.mu
	return p
}

// now returns the time since the pool was made.
func (p *pool) now() time.Duration { return clock.Now() - p.epoch }

// update publishes a change. The lock must be held.
func (p *pool) update() {
	p.idle.Store(p.taken+len(p.queue) < p.jobs)
	p.changed.Broadcast()
}

// turn puts the tasks of earlier entrants first, so that few entrants hold
// memory and child processes at once, and before them a task that runs alone.
func (w *Worker) turn() int {
	if w.task.Alone {
		return -1
	}
	if w.task.Last {
		return math.MaxInt32
	}
	return w.heat.Entrant
}

// push queues a task.
func (p *pool) push(w *Worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	i, _ := slices.BinarySearchFunc(p.queue, w, func(queued, w *Worker) int {
		return cmp.Or(w.turn()-queued.turn(), w.task.Rank-queued.task.Rank)
	})
	p.queue = slices.Insert(p.queue, i, w)
	p.update()
}

// take waits for a task, and returns nil once there can be no more.
func (p *pool) take() *Worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 || p.solo.Load() != nil {
		if p.taken == 0 {
			return nil
		}
		p.changed.Wait()
	}
	last := len(p.queue) - 1
	w := p.queue[last]
	p.queue = slices.Delete(p.queue, last, last+1)
	p.taken++
	p.update()
	if w.task.Alone {
		p.solo.Store(w)
		for p.running > 0 {
			p.changed.Wait()
		}
	}
	p.running++
	return w
}

// finish ends a task that take returned.
func (p *pool) finish(w *Worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.solo.CompareAndSwap(w, nil)
	p.taken--
	p.leave()
}

// pause holds the calling task back while another worker runs alone.
func (p *pool) pause() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.leave()
	for p.solo.Load() != nil {
		p.changed.Wait()
	}
	p.running++
}

// release lets the other workers go on, if w runs alone.
func (p *pool) release(w *Worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.solo.CompareAndSwap(w, nil)
	p.update()
}

func (p *pool) leave() {
	if p.running > 1 {
		p.crowded = p.now()
	}
	p.running--
	p.update()
}

// crowdedSince reports whether the calling task has had company since t.
func (p *pool) crowdedSince(t time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.running > 1 || p.crowded > t
}
