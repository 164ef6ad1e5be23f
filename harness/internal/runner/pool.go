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

// A pool hands tasks to the workers. It can also pause all workers but one, so that a call is
// timed with nothing else running.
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

// turn returns a task's priority in the queue, where lower comes first. A task that runs alone
// comes before all others, and one that is marked Last after them. The rest go in the order of
// their entrants, so that only a few entrants hold memory and child processes at once.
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

// leave records that a task has stopped running, because it has ended or is paused. The lock must
// be held.
func (p *pool) leave() {
	if p.running > 1 {
		p.crowded = p.now()
	}
	p.running--
	p.update()
}

// crowdedSince reports whether another task has run beside the calling one at any time since t.
func (p *pool) crowdedSince(t time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.running > 1 || p.crowded > t
}
