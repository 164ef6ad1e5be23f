package runner

// When a child process dies, the whole job may be shutting down, and the child may just have got
// the signal first. So we wait a moment for our own signal before we call it a crash.

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/tourney/tourney/internal/process"
)

// A doubtful error reports the end of a child process that such a shutdown could explain. Its
// Doubt method says how long to wait. See [process.Exit.Doubt].
type doubtful interface {
	error
	Doubt() time.Duration
}

// needlessWaits counts an entrant's waits after which no interruption came, so that an entrant
// that really crashes in every game is not waited for in full every time.
type needlessWaits struct {
	mu     sync.Mutex
	inVain map[time.Duration]int // by the full length of the wait
}

// Doubt waits to see whether the run is interrupted, before the end of a child process is held
// against its entrant. It returns nil if no interruption comes, and otherwise the error that
// [Worker.Call] would. Each needless wait halves the entrant's next one, down to a sixteenth of
// the full length.
func (w *Worker) Doubt(wait time.Duration) error {
	l := w.heat.lane
	l.doubts.mu.Lock()
	halvings := l.doubts.inVain[wait]
	l.doubts.mu.Unlock()

	select {
	case <-l.ctx.Done():
		return w.heat.stopped(nil)
	case <-time.After(wait >> min(halvings, 4)):
	}
	l.doubts.mu.Lock()
	defer l.doubts.mu.Unlock()
	if l.doubts.inVain == nil {
		l.doubts.inVain = make(map[time.Duration]int)
	}
	l.doubts.inVain[wait] = halvings + 1
	return nil
}

// excuse checks whether a call's error was caused by the machine or by an interruption. If so, it
// returns the error that ends the task without a verdict. It returns nil if the entrant is to
// blame.
func (w *Worker) excuse(err error) error {
	if errors.Is(err, process.ErrMachine) {
		return fmt.Errorf("entrant %q: %w", w.heat.run.results[w.heat.Entrant].Name, err)
	}
	if d, ok := errors.AsType[doubtful](err); ok && d.Doubt() > 0 {
		return w.Doubt(d.Doubt())
	}
	return nil
}
