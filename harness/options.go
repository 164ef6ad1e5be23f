package harness

import (
	"runtime"
	"time"

	"github.com/tourney/tourney/internal/text/option"
)

// DefaultOptions returns a worker for each processor, budgets of 25 s for a constructor and 5 s
// for any other call, 4 GiB for a child process, seed 1 and one round.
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

// These limits lie beyond any real run, and keep a slip of the hand from
// exhausting memory or overflowing a clock.
const (
	maxJobs   = 4096
	maxRepeat = 1000
	maxShards = 1_000_000
	maxBudget = 1_000_000 * time.Hour
)

// Validate returns an error for the first option whose value has no meaning.
func (o Options) Validate() error {
	switch {
	case o.Jobs < 1 || o.Jobs > maxJobs:
		return option.Errorf("%v must be from 1 to %d, not %d",
			option.Named("jobs"), maxJobs, o.Jobs)
	case o.SetupBudget <= 0 || o.SetupBudget > maxBudget:
		return option.Errorf("%v must be above 0 and at most a million hours, not %v",
			option.Named("setup-budget"), o.SetupBudget)
	case o.CallBudget <= 0 || o.CallBudget > maxBudget:
		return option.Errorf("%v must be above 0 and at most a million hours, not %v",
			option.Named("call-budget"), o.CallBudget)
	case o.EntrantTimeout < 0:
		return option.Errorf("%v must be a time, or 0 for none, not %v",
			option.Named("entrant-timeout"), o.EntrantTimeout)
	case o.MemoryLimit < 0:
		return option.Errorf("%v must be a size, or 0 for none, not %d",
			option.Named("memory-limit"), o.MemoryLimit)
	case o.Sample < 0:
		return option.Errorf("%v must be at least 1, not %d",
			option.Named("sample"), o.Sample)
	case o.Repeat < 1 || o.Repeat > maxRepeat:
		return option.Errorf("%v must be from 1 to %d, not %d",
			option.Named("repeat"), maxRepeat, o.Repeat)
	case (o.Shard != 0 || o.Shards != 0) && (o.Shard < 1 || o.Shard > o.Shards || o.Shards > maxShards):
		return option.Errorf("%v I/N needs I from 1 to N, and N up to %d, not %d/%d",
			option.Named("shard"), maxShards, o.Shard, o.Shards)
	case o.Resume && o.Journal == "":
		return option.Errorf("%v needs the %v file of the run to be resumed",
			option.Named("resume"), option.Named("out"))
	}
	_, err := o.Sandbox.Check()
	return err
}
