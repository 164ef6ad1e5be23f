package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/store"
)

// A contest plays a tournament or a crossword bench. It returns both a record and an error if
// the games were played, but something beside the record could not be stored.
type contest func(context.Context, harness.Options) (*record.Run, error)

// conduct does all that "run" and "crossword bench" have in common: it plays with
// a journal and a progress bar, stores and prints the record, and returns the
// command's exit status. The contest reads the inputs, and writes the other outputs.
func (f *runFlags) conduct(ctx context.Context, a *app, inputs []string, others []store.Output, play contest) error {
	file, err := openOut(a, record.Files(), &f.output, inputs, others...)
	if err != nil {
		return err
	}
	defer file.Close()
	opts := f.opts
	opts.Journal, opts.OnNote = string(file.Journal), func(note string) { a.tell(note) }
	if opts.Resume {
		if opts.Previous, err = resumeFrom(a, file); err != nil {
			return err
		}
	}
	var clearBar func()
	opts.OnProgress, clearBar = a.progressBar()
	run, playErr := play(ctx, opts)
	clearBar()

	switch {
	case errors.Is(playErr, harness.ErrFinished):
		a.notef("%s is finished, so there is nothing to resume", file.Path)
		return errorOr(f.output.print(a, opts.Previous), statusOf(opts.Previous))
	case run == nil:
		return playErr
	}
	run.Command = a.command(a.args...)
	if opts.Sample > 0 && run.Coverage.Sample == 0 && f.cmd.Flags().Changed("sample") {
		a.notef("--sample %d leaves out nothing, so the run is whole", opts.Sample)
	}
	path, err := f.output.deliver(a, file, run)
	switch err = errors.Join(playErr, err); {
	case err != nil:
		// The journal stays, so that --resume can store the results again.
		a.noteError(err)
		return badInput
	case run.Coverage.Extent == record.Partial:
		noteInterruption(a, file, path)
	default:
		err = file.Journal.Remove()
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

// errorOr returns what a command should return: err if there is one, and otherwise the status
// as an error, or nil for the status 0.
func errorOr(err error, status exitStatus) error {
	if err != nil || status == 0 {
		return err
	}
	return status
}
