package runner

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tourney/tourney/harness/record"
)

// maxRetimes is how many of an entrant's overruns get a second try, with all other work paused.
const maxRetimes = 3

// A Failure is a call that failed by the entrant's own doing. The runner
// gives it the verdict OverBudget or Crashed, and as detail the stack of a panic.
type Failure struct {
	record.Failure

	Call  string // the name of the call
	Setup bool   // the call was a constructor
	Took  time.Duration
	Err   error // what the call returned, if anything

	// Retime says that the call went over its budget while other tasks ran, which may have slowed
	// it down. The failure then does not count. The task must return it, and the runner repeats
	// the call through [Task].Again.
	Retime bool
	// Final says that the entrant's time is up, so it makes no further call.
	Final bool
}

func (f *Failure) Error() string { return f.Reason }

var (
	errGoexit  = errors.New("it ended its goroutine with runtime.Goexit")
	errTimeout = errors.New("the entrant's time is up")
)

type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("panic: %v", e.value) }

// frames returns the part of the stack between the panic and the harness.
func (e *panicError) frames() string {
	stack := string(e.stack)
	if _, below, ok := strings.Cut(stack, "\npanic("); ok {
		stack = strings.SplitN(below+"\n\n", "\n", 3)[2]
	}
	if i := strings.Index(stack, "/harness/internal/"); i >= 0 {
		stack = stack[:strings.LastIndexByte(stack[:i], '\n')+1]
	}
	return strings.TrimSpace(stack)
}

// judge returns the error for the current call, which has gone wrong in one of three ways: the
// watchdog has cut it short (cut), it has returned an error (err), or its own time (own) is over
// the budget. The result is a [*Failure], unless the machine or an interruption is to blame.
func (w *Worker) judge(err error, cut bool, own time.Duration) error {
	if w.heat.lane.ctx.Err() != nil {
		return w.heat.stopped(err)
	}
	f := &Failure{Call: w.name, Setup: w.name == setupName, Took: w.pool.now() - w.began, Err: err}
	if excuse := w.excuse(err); excuse != nil {
		return excuse
	}
	f.Verdict = record.OverBudget
	switch {
	case cut && w.pastCeiling.Load():
		f.Reason = fmt.Sprintf("%s was given up after %v by the clock, and its budget is %v",
			w.name, f.Took.Round(time.Second), w.budget)
	case cut:
		f.Reason = fmt.Sprintf("%s was given up after %v, twice its budget", w.name, 2*w.budget)
	case err == nil:
		f.Reason = fmt.Sprintf("%s took %v, and its budget is %v", w.name, roundUp(own), w.budget)
	default:
		f.Verdict = record.Crashed
		f.Reason, f.Detail, _ = strings.Cut(fmt.Sprintf("%s failed: %v", w.name, err), "\n")
		if p, ok := err.(*panicError); ok {
			f.Detail = strings.TrimSpace(f.Detail + "\n" + p.frames())
		}
		return f
	}
	f.Retime = !w.task.Uncounted && w.pool.crowdedSince(w.began) && w.heat.lane.retimes.Add(1) <= maxRetimes
	return f
}

// roundUp rounds d up to three digits, so that a time just over the budget is never printed as
// equal to it.
func roundUp(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return (d + unit - 1) / unit * unit
}
