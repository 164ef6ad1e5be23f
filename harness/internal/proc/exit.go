package proc

import (
	"fmt"
	"time"
)

// An Exit says how a program ended.
type Exit struct {
	// Code is the program's exit status, or -1 if it did not get to choose one.
	Code int
	// Crash describes an end that neither the program nor we chose: a signal,
	// an exception on Windows, or a failure to start. It is otherwise empty.
	Crash string
	// Killed says that it still ran when it was told to end.
	Killed bool
	// OverMemory says that it held more than its memory limit.
	OverMemory bool

	// PeakBytes is the most memory that it held together with its descendants,
	// or 0 if it was too small and brief to be measured.
	PeakBytes int64
	// Elapsed runs from its start to its end, without the cost of guarding it.
	Elapsed time.Duration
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
