package process

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"
)

// An Exit says how a program ended.
type Exit struct {
	// Code is the program's exit status, or -1 if it did not get to choose one.
	Code int
	// Crash describes an end that neither the program nor we chose: a signal,
	// an exception on Windows, or a failure to start. It is otherwise empty.
	Crash string
	// Killed says that the program still ran when it was told to end.
	Killed bool
	// OverMemory says that the program held more than its memory limit.
	OverMemory bool
	// Signalled says that SIGTERM, SIGINT or SIGHUP ended the program, or reached the process that guards it (its
	// keeper). See [Exit.Doubt].
	Signalled bool
	// Trouble, unless empty, names a fault of the machine, such as a full disk, that made the program fail. See
	// [Exit.Err].
	Trouble string
	// Wrote, unless empty, names a file that the program left in the working folder that its sandbox gave it.
	Wrote string

	// PeakBytes is the most memory that it held together with its descendants,
	// or 0 if it was too small and brief to be measured.
	PeakBytes int64
	// Elapsed is the time from the program's start to its end, without the cost of guarding it.
	Elapsed time.Duration
	// CPU is the processor time that it and its descendants used, without the
	// cost of guarding it. Outside Linux and Windows, it misses a descendant
	// whose parent did not wait for it.
	CPU time.Duration
}

// stopSignals are those by which an operator, a scheduler or a shutdown ends a job.
var stopSignals = [...]syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}

// Exited returns the Exit of a program that chose its exit status. A status of 128 plus the number
// of a stop signal counts as Signalled, since that is how shells and the JVM exit after a signal.
func Exited(status int) Exit {
	return Exit{Code: status, Signalled: slices.Contains(stopSignals[:], syscall.Signal(status-128))}
}

// Err returns an [ErrMachine] if the end was the machine's fault, or else nil.
func (e Exit) Err() error {
	if e.Trouble == "" {
		return nil
	}
	return Trouble(errors.New(e.Trouble))
}

// Doubt returns how long to wait for an interruption before this end is held against the program.
// Slurm and systemd signal every process of a job, in any order, so a program may die of a signal
// that has not reached us yet. The wait is long if such a signal has ended it. It is short if the
// program has exited by itself: it may have caught the signal, but far more often has not.
func (e Exit) Doubt() time.Duration {
	switch {
	case e.Signalled:
		return 2 * time.Second
	case e.Code >= 0 && !e.OverMemory:
		return 200 * time.Millisecond
	}
	return 0
}

// AwaitInterruption waits until ctx is done, for at most [Exit.Doubt].
func (e Exit) AwaitInterruption(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(e.Doubt()):
	}
}

// String describes the end in words that follow the program's name, such as
// "exited with status 3".
func (e Exit) String() string {
	switch {
	case e.OverMemory:
		return fmt.Sprintf("went over the memory limit, with %d MiB", (e.PeakBytes+1<<20-1)>>20)
	case e.Crash != "":
		return e.Crash
	case e.Killed:
		return "was stopped"
	}
	return fmt.Sprintf("exited with status %d", e.Code)
}

// describeException returns [Exit].Crash for the exit status of a Windows
// program, or "" if the program chose that status. Windows tells the two apart
// only by the number, and "return -1" gives a high one too.
func describeException(status uint32) string {
	switch {
	case status == 0xE06D7363, status == 0x20474343: // Visual C++, and GCC
		return fmt.Sprintf("was ended by an uncaught C++ exception (%#x)", status)
	case status>>28 == 0xC, // the system's errors
		status>>28 == 0xE,     // those of language runtimes, such as .NET
		status>>8 == 0x800000, // a guard page or a breakpoint
		status == 0x40000015:  // abort
		return fmt.Sprintf("was ended by exception %#x", status)
	}
	return ""
}
