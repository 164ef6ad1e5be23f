package harness

import (
	"runtime"
	"time"
)

// DefaultOptions returns a worker for each processor, the assignment's
// budgets of 25 s and 5 s, 4 GiB for a child process, seed 1 and one round.
func DefaultOptions() Options {
	return Options{
		Jobs:        runtime.GOMAXPROCS(0),
		SetupBudget: 25 * time.Second,
		CallBudget:  5 * time.Second,
		MemoryLimit: 4 << 30,
		Seed:        1,
		Repeat:      1,
	}
}
