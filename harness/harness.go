// Package harness holds what the two referees, packages tournament and puzzles, share: the
// [Options] of a run with its [Sandbox], its [Progress] events, and the [Replay] that describes
// how to see a failure again.
package harness

import (
	"errors"
	"time"

	"github.com/tourney/tourney/harness/record"
)

// Options say how a run is carried out. Start from [DefaultOptions].
type Options struct {
	Jobs int // workers that all entrants share

	SetupBudget    time.Duration // for a constructor
	CallBudget     time.Duration // for every other call
	EntrantTimeout time.Duration // for an entrant's whole run; 0 for none
	MemoryLimit    int64         // bytes for a child process and its descendants; 0 for none

	// Sandbox says which programs are confined. By default, folders of C++ are.
	Sandbox Sandbox

	Seed      uint64
	Sample    int  // secrets or puzzles to draw; 0 for all
	Repeat    int  // timed rounds; more than 1 adds a warm-up
	KeepGoing bool // a failure costs only the secrets or puzzles that it touches

	// Shard, counted from 1, is the part of Shards to play. Both are 0 for
	// the whole run.
	Shard, Shards int

	// Journal is the file that keeps finished work, or empty for none. If Resume is set, the run
	// goes on from what that file holds. Otherwise an existing journal is moved to a numbered name
	// and not overwritten, since the user may just have forgotten to resume.
	Journal string
	Resume  bool
	// Previous is the record of the run to be resumed, if that run has finished and so has left no
	// journal. A resumed run then only checks that it is the same run: see [ErrFinished].
	Previous *record.Run

	// OnNote, unless nil, is told what the user should know about the run as a
	// whole, such as the new name of an earlier journal.
	OnNote func(string)
	// OnProgress, unless nil, is told how far the run is. Calls never overlap.
	OnProgress func(Progress)
}

// Progress counts the games or puzzles of a run, over all entrants and rounds.
type Progress struct {
	Done, Total int
}

// ErrOtherRun is wrapped by the error for a journal that belongs to another run.
var ErrOtherRun = errors.New("cannot resume")

// ErrFinished says that there is nothing to resume, because [Options].Previous
// is the finished record of the same run.
var ErrFinished = errors.New("the run has finished already")
