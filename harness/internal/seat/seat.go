// Package seat hides from the referee what kind of player it faces: a Go value, a program that
// speaks the line protocol, a folder of C++, or a stored strategy.
//
// A [Seat] holds one constructed player, and a [Source] makes the seats of one entrant. The
// referee uses them through a [Pool], which reuses seats, and a [Player], which has each call
// timed.
package seat

import (
	"context"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// A Source makes the seats of one entrant.
type Source interface {
	// Prepare does the work that no budget covers, such as compiling. It is
	// called once, before any Open.
	Prepare(ctx context.Context) error

	// Open constructs a player, and is timed as set-up. Calls may overlap.
	Open(ctx context.Context, config game.Config) (Seat, error)

	// Close releases what Prepare made, after every seat is closed, and
	// returns what was learned of the entrant on the way.
	Close() Findings
}

// Findings are what a Source learns of its entrant beside the games.
type Findings struct {
	MemoryBytes int64 // the largest peak of any seat, or 0 if unknown
	Notes       []string
	GameClass   *record.Check
	Sources     *record.Sources

	// Fault, unless nil, came to light only when a seat was closed.
	Fault *Fault
}

// A Seat holds one player. One goroutine uses it at a time. After an error, only Close may be
// called, or Restore if the player runs in this process. If the player is a child process, the
// seat ends the child and returns as soon as a call's context is done.
type Seat interface {
	Traits() Traits

	// Start begins a game and forgets all saved states. The length is the
	// secret's under the tell-length rule, and otherwise 0.
	Start(ctx context.Context, length int) error
	Probe(ctx context.Context) (string, error)
	Learn(ctx context.Context, probe string, r game.Reply) error

	// Save pushes a copy of the game's state, and Restore pops it and goes
	// back to it. They need [Traits].Stack.
	Save(ctx context.Context) error
	Restore(ctx context.Context) error

	Close()
}

// Traits say how the referee can use a seat.
type Traits struct {
	// Stack says that Save and Restore work.
	Stack bool
	// Reusable says that Start may be called again for another game.
	Reusable bool
	// Process says that the player is a child process, which can be killed.
	Process bool
	// Adapted says that Start, Save and Restore are the harness's own work,
	// so their time is not the player's.
	Adapted bool
}

// A Detacher is a Seat that can hand an independent copy of its game, with
// no saved states, to another goroutine. A copy may be dropped without Close.
type Detacher interface {
	Detach(ctx context.Context) (Seat, error)
}

// A Fault is an error that is the entrant's own, with the verdict it earns.
type Fault struct {
	Verdict record.Verdict
	Reason  string // one line
	Detail  string // the tail of standard error, a stack, or the compiler's errors

	// Err is the context's error if the call was cut short, and otherwise nil.
	Err error

	doubt time.Duration
}

func (f *Fault) Error() string { return f.Reason }
func (f *Fault) Unwrap() error { return f.Err }

// Doubt returns how long to wait for an interruption of the whole job before this fault is held
// against the entrant. It is 0 unless the fault is the end of a child process: see
// process.Exit.Doubt.
func (f *Fault) Doubt() time.Duration { return f.doubt }
