package process

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tourney/tourney/internal/process/owntime"
)

// Gauge returns a gauge that reads how much processor time the program and its descendants have used, and whether
// they sleep.
func (p *Process) Gauge() owntime.Gauge { return p.gauge }

// A gauge reads the processor time of a program, and whether it sleeps.
type gauge struct {
	process *Process
	turn    atomic.Int32

	mu      sync.Mutex
	threads threads
	cpu     time.Duration // at the last reading
}

// These are the values of a gauge's turn, which says whether we are in a read or a write on the
// program's pipes. That matters because a program that sleeps may only be waiting for us to write
// a request or to read its answer.
const (
	ourTurn = iota // we are neither reading nor writing
	reading
	writing
)

func (g *gauge) Read(withState bool) (r owntime.Reading) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var cpu time.Duration
	select {
	case <-g.process.done:
		cpu = g.process.exit.CPU
	default:
		// Sleep counts only if the program is not waiting for us. We check that both before and
		// after reading its state, since it may change in between.
		withState = withState && !g.waitsForUs()
		cpu, r = g.threads.read()
		r.Asleep = r.Asleep && withState && !g.waitsForUs()
	}
	r.CPU, g.cpu = max(cpu-g.cpu, 0), max(cpu, g.cpu)
	return r
}

// waitsForUs reports whether the next step is ours: we are not using the pipes, or we read and its
// answer is there already, or we write and the pipe has room.
func (g *gauge) waitsForUs() bool {
	turn := g.turn.Load()
	return turn == ourTurn || turn == reading && hasData(g.process.stdout) ||
		turn == writing && hasRoom(g.process.stdin)
}

// A watchedPipe is our end of a pipe, which tells a gauge when we wait for it.
type watchedPipe struct {
	file *os.File
	turn *atomic.Int32
}

func (p watchedPipe) Read(b []byte) (int, error) {
	p.turn.Store(reading)
	n, err := p.file.Read(b)
	// After the end of the program's output, we wait for it to exit. So the turn stays the program's after an
	// error.
	if err == nil {
		p.turn.Store(ourTurn)
	}
	return n, err
}

func (p watchedPipe) Write(b []byte) (int, error) {
	p.turn.Store(writing)
	defer p.turn.Store(ourTurn)
	return p.file.Write(b)
}

func (p watchedPipe) Close() error { return p.file.Close() }
