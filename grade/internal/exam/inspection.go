package exam

import (
	"context"
	"time"

	"github.com/tourney/tourney/harness"
)

// inspection returns the pass in which play gives each result that has a program
// its Inspected, from a run on a sample of at most that size.
//
// Most of this work is compiling, and a journal holds neither programs nor what
// the sanitizers find. So the pass has none, and is saved every few submissions.
func inspection(jobs, sample int, play func(context.Context, []*Result, harness.Options) error) pass {
	return pass{
		title: "sanitizers", most: 4 * jobs,
		due: func(r *Result) bool { return r.Entrant.Sources != nil && r.Inspected == nil },
		play: func(ctx context.Context, results []*Result, opts harness.Options) error {
			return play(ctx, results, inspectionOptions(opts, sample))
		},
	}
}

// inspectionOptions returns the options of a run under the sanitizers.
func inspectionOptions(opts harness.Options, sample int) harness.Options {
	if opts.Sample == 0 || opts.Sample > sample {
		opts.Sample = sample
	}
	// Sanitizers need several times the time and memory, which is no fault of the
	// student's. A program that is too slow even so is stopped, and loses nothing by it.
	opts.KeepGoing, opts.EntrantTimeout = false, time.Minute
	opts.SetupBudget = 10 * min(opts.SetupBudget, time.Minute)
	opts.CallBudget = 10 * min(opts.CallBudget, time.Minute)
	opts.MemoryLimit = max(4*opts.MemoryLimit, opts.MemoryLimit) // the product may overflow
	return opts
}
