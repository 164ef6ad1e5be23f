package runner

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/tourney/tourney/internal/process/owntime"
)

// A Task is what one worker does of a [Heat], which is one entrant's part of one round.
type Task struct {
	// Rank orders the waiting tasks of a heat, lowest first.
	Rank int

	// Alone pauses all other work from the task's start until it ends or
	// calls [Worker.Release].
	Alone bool

	// Last puts the task behind those of all entrants in the queue.
	Last bool

	// Uncounted says that the task's calls are an experiment of the referee. They have the usual
	// budgets, but do not count as the entrant's time, and an overrun gets no second try.
	Uncounted bool

	// Run does the work. It runs even if the heat is over, so that it can
	// release what it holds; its first call then fails. It returns nil, or the
	// error of the call that stopped it. Any other error is the harness's own
	// fault, and ends the run.
	//
	// If a call never comes back, neither does Run. Its deferred functions
	// run if the call returns after all, which may be at any time.
	Run func(*Worker) error

	// Failed gets the failure that Run returned, or that of the call that did
	// not come back. It may add tasks for the work that is left.
	Failed func(*Failure)

	// Again is called in place of Failed for a [Failure] whose Retime is set. It returns a task
	// that repeats the call on a new instance of the entrant, and the runner runs that task Alone.
	// If Again is nil, Failed gets such failures too.
	Again func() Task
}

// A Worker is one of the run's workers for the length of one task, whose calls it times.
type Worker struct {
	pool *pool
	heat *Heat
	task Task

	meter     owntime.Meter
	uncharged bool
	// pastCeiling says that the watchdog gave up the call for its time by the clock.
	pastCeiling atomic.Bool

	// ctx is for all calls until one is cut short, and cancel ends it.
	ctx    context.Context
	cancel atomic.Pointer[context.CancelFunc]

	// These describe the current call. The task's goroutine sets the first three and then stores
	// state, so the watchdog may read them after it has loaded state.
	name   string
	budget time.Duration
	began  time.Duration
	state  atomic.Int64 // during a call, began+1, which tells one call from the next; else a constant below
}

const (
	betweenCalls = -iota
	cutShort     // the call's context has ended
	abandoned    // the call did not return even so
)

const setupName = "set-up"

// Setup times a constructor against the set-up budget, as Call does.
func (w *Worker) Setup(f func(context.Context) error) (time.Duration, error) {
	return w.call(setupName, w.heat.run.opts.SetupBudget, f)
}

// Call times f against the call budget. The name is the subject of a
// failure's reason. The error is a [*Failure] if f failed, panicked or overran,
// and otherwise says that the heat is over, or that the machine has failed.
//
// Only the entrant's own time can overrun: see package owntime. At twice the
// budget the context of f ends, and soon after that the call is abandoned.
// The context also ends with the task.
func (w *Worker) Call(name string, f func(context.Context) error) (time.Duration, error) {
	return w.call(name, w.heat.run.opts.CallBudget, f)
}

// Charge sets whether the calls from now on count towards the entrant's timeout and processor
// time. They do at the start of a task.
func (w *Worker) Charge(charge bool) { w.uncharged = !charge }

// OthersIdle reports whether another worker has nothing to do.
func (w *Worker) OthersIdle() bool { return w.pool.idle.Load() }

// Release lets the other workers go on if the task runs alone.
func (w *Worker) Release() {
	if w.pool.solo.Load() == w {
		w.pool.release(w)
	}
}

func (w *Worker) call(name string, budget time.Duration, f func(context.Context) error) (time.Duration, error) {
	if solo := w.pool.solo.Load(); solo != nil && solo != w {
		w.pool.pause()
	}
	if w.heat.lane.ctx.Err() != nil {
		return 0, w.heat.stopped(nil)
	}
	if w.pool.strays.Load() > 0 {
		w.heat.markDisturbed()
	}

	w.name, w.budget, w.began = name, budget, w.meter.Begin(budget, !w.uncharged && !w.task.Uncounted)
	w.state.Store(int64(w.began) + 1)
	// The clock is read again here. Many calls are shorter than the bookkeeping above, which must
	// not count as their time.
	began := w.pool.now()
	err := protect(w.ctx, f)
	ended := w.pool.now()
	took := w.meter.End(ended, ended-began)
	switch w.state.Swap(betweenCalls) {
	case abandoned:
		w.pool.strays.Add(-1)
		runtime.Goexit()
	case cutShort:
		w.renewContext()
		return took, w.judge(err, true, took)
	}
	if err != nil || took > budget {
		return took, w.judge(err, false, took)
	}
	return took, nil
}

func (w *Worker) renewContext() {
	ctx, cancel := context.WithCancel(w.heat.lane.ctx)
	w.ctx = owntime.WithFollower(ctx, w.meter.Follow)
	w.cancel.Store(&cancel)
}

// protect turns a panic of f into an error.
func protect(ctx context.Context, f func(context.Context) error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &panicError{value, debug.Stack()}
		}
	}()
	return f(ctx)
}

// supervise runs the task on a goroutine of its own and waits for its end.
// It returns only the harness's own faults.
func (w *Worker) supervise() error {
	w.meter.Now, w.meter.Charge = w.pool.now, w.heat.charge
	w.renewContext()
	defer func() { (*w.cancel.Load())() }()

	done := make(chan error, 1)
	go func() {
		err := errGoexit
		defer func() {
			if w.state.Swap(betweenCalls) == abandoned {
				w.pool.strays.Add(-1)
			}
			done <- err
		}()
		gauge, release := owntime.Unknown(), func() {}
		if !w.heat.Killable {
			gauge, release = w.heat.run.gauge()
		}
		defer release()
		w.meter.Follow(gauge)
		defer w.meter.Follow(nil)
		err = w.task.Run(w)
	}()

	err := w.watch(done)
	w.meter.Follow(nil) // a call that is left behind is charged no further
	if err == errGoexit {
		err = w.judge(err, false, 0)
	}
	switch f, failed := errors.AsType[*Failure](err); {
	case failed && f.Retime && w.task.Again != nil:
		again := w.task.Again()
		again.Alone = true
		w.heat.Go(again)
	case failed:
		w.task.Failed(f)
	case w.heat.lane.ctx.Err() == nil:
		return err
	}
	return nil
}
