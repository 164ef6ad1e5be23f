// Package envelope fills in the part of a record that is the same for tournaments and crossword
// benches: when, where and with which options the run is made. From that it makes the run's
// [Identity], by which a resumed run recognizes its journal.
package envelope

import (
	"bytes"
	"runtime"
	"time"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/text/option"
)

// Fill stores in rec when, where and how the run is made. The record must say
// already what is played: its kind, words, kernel and kind's section, the name
// and origin of each entrant, and Coverage.Sample if the items are a sample.
func Fill(rec *record.Run, opts harness.Options) Identity {
	rec.Format = max(rec.Format, record.Format)
	rec.Started = time.Now().UTC().Truncate(time.Millisecond)
	rec.Build = harness.Build()
	rec.Machine = record.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: cpuName(), Cores: runtime.NumCPU()}
	rec.Jobs, rec.Seed, rec.Repeat, rec.KeepGoing = opts.Jobs, opts.Seed, opts.Repeat, opts.KeepGoing
	rec.Sandbox, rec.Confined = opts.Sandbox.Confine == harness.ConfineAll, opts.Sandbox.Confine.String()
	rec.Budgets = record.Budgets{
		SetupSeconds:   opts.SetupBudget.Seconds(),
		CallSeconds:    opts.CallBudget.Seconds(),
		EntrantSeconds: opts.EntrantTimeout.Seconds(),
		MemoryBytes:    opts.MemoryLimit,
	}
	c := &rec.Coverage
	c.Shard, c.Shards = opts.Shard, opts.Shards
	switch {
	case c.Shards > 0:
		c.Extent = record.Shard
	case c.Sample > 0:
		c.Extent = record.Sample
	default:
		c.Extent = record.Whole
	}
	id := Identity{run: rec}
	if opts.Journal != "" {
		id.states = hashCommands(rec.Entrants)
	}
	return id
}

// Finish computes the summaries of a record whose results are all in. A resumed run has taken
// results from a journal, which may be damaged. So its record is also written and read back, to
// pass the checks that any run file must.
func Finish(rec *record.Run, opts harness.Options) error {
	rec.Summarize()
	if !opts.Resume {
		return nil
	}
	var file bytes.Buffer
	err := rec.Write(&file)
	if err == nil {
		_, err = record.Read("its record", &file)
	}
	if err != nil {
		return option.Errorf("%s: the journal contradicts itself (%w); leave out %v to start afresh",
			opts.Journal, err, option.Named("resume"))
	}
	return nil
}
