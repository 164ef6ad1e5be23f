package runner

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/tourney/tourney/internal/process"
)

// A doubtful error tells of a child's end that an interruption of the whole
// job may have caused. See [process.Exit.Doubt].
type doubtful interface {
	error
	Doubt() time.Duration
}

// doubts counts, for each length of wait, how often an entrant has had it in vain.
type doubts struct {
	mu     sync.Mutex
	inVain map[time.Duration]int
}

// Doubt waits for an interruption before a child's end is held against its
// entrant. It returns nil if none comes, and otherwise an error as [Worker.Call]
// does. Each wait in vain halves the next, down to a sixteenth, so that an
// entrant that dies a thousand times does not hold up the run.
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

// excuse returns the error that ends the task if a call's error is not the
// entrant's doing, and otherwise nil.
func (w *Worker) excuse(err error) error {
	if errors.Is(err, process.ErrMachine) {
		return fmt.Errorf("entrant %q: %w", w.heat.run.results[w.heat.Entrant].Name, err)
	}
	if d, ok := errors.AsType[doubtful](err); ok && d.Doubt() > 0 {
		return w.Doubt(d.Doubt())
	}
	return nil
}
