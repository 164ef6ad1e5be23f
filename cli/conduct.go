package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/atomicfile"
)

// A contest plays a tournament or a bench. It may return a record together
// with an error in storing something beside it.
type contest func(context.Context, harness.Options) (*record.Run, error)

// conduct does all that "run" and "crossword bench" have in common: it checks
// the flags, plays with a journal and a progress bar, stores and prints the
// record, and returns the command's exit status.
func (a *app) conduct(ctx context.Context, f *runFlags, play contest) error {
	opts, err := f.options()
	if err != nil {
		return err
	}
	out := f.output
	if opts.Journal != "" {
		unlock, err := atomicfile.Lock(out.path)
		if err != nil {
			return err
		}
		defer unlock()
		if err := a.findEarlierRun(&opts, out.path); err != nil {
			return err
		}
	}
	var clearBar func()
	opts.OnProgress, clearBar = a.progressBar()
	run, err := play(ctx, opts)
	clearBar()

	switch {
	case errors.Is(err, harness.ErrFinished):
		a.notef("%s is finished, so there is nothing to resume", f.output.path)
		return errorOr(a.print(&f.output, opts.Previous), statusOf(opts.Previous))
	case run == nil:
		return err
	}
	run.Command = a.command(a.args...)
	if opts.Sample > 0 && run.Coverage.Sample == 0 && f.cmd.Flags().Changed("sample") {
		a.notef("--sample %d leaves out nothing, so the run is whole", opts.Sample)
	}
	partial := run.Coverage.Extent == record.Partial
	if partial && opts.Journal != "" {
		out.path = partialPath(out.path)
	}
	if err := errors.Join(err, a.deliver(&out, run)); err != nil {
		// The journal stays, so that --resume can store the results again.
		a.notef("%v", err)
		return badInput
	}

	switch {
	case out.path != f.output.path:
		a.notef("interrupted, so %s stays as it was, and the partial results are in %s; the same command with --resume goes on", f.output.path, out.path)
	case partial && opts.Journal != "":
		a.notef("interrupted, so the results are partial; the same command with --resume goes on")
	case partial:
		a.notef("interrupted, so the results are partial; a run with --out FILE can be resumed")
	case opts.Journal != "":
		err = clearLeftovers(out.path)
	}
	return errorOr(err, statusOf(run))
}

// statusOf returns the exit status that a run earns, or 0.
func statusOf(run *record.Run) exitStatus {
	switch {
	case run.Coverage.Extent == record.Partial:
		return interrupted
	case slices.ContainsFunc(run.Entrants, func(e record.Entrant) bool { return e.Verdict != record.OK }):
		return answerIsNo
	}
	return 0
}

// errorOr returns err, or else a status other than 0.
func errorOr(err error, status exitStatus) error {
	if err != nil || status == 0 {
		return err
	}
	return status
}
