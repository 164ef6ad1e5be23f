package cli

import (
	"fmt"
	"os"

	"github.com/tourney/tourney/cli/internal/solution"
	"github.com/tourney/tourney/internal/optimum"
)

// isUnfinished reports whether path holds nothing that must not be lost.
func isUnfinished(path string) bool {
	stored, err := storedAt(path, solution.ReadFile)
	return err == nil && (stored == nil || !stored.Finished)
}

// isBetter reports whether path holds a strategy with a lower total than found's.
func isBetter(path string, found *solution.Solution) bool {
	stored, _ := storedAt(path, solution.ReadFile)
	return stored != nil && stored.Total != nil && (found.Total == nil || *stored.Total < *found.Total)
}

// finished returns the stored solution if --resume finds the search at its end.
func (f *solveFlags) finished(problem solution.Problem) (*solution.Solution, error) {
	if !f.opts.Resume {
		return nil, nil
	}
	const advice = "--resume does not replace it, so leave that out, or name another --out"
	stored, err := storedAt(f.output.path, solution.ReadFile)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, advice)
	case stored == nil || !stored.Finished || exists(f.opts.Journal):
		return nil, nil
	case stored.Difference(problem) != "":
		return nil, fmt.Errorf("%s is a finished search that differs in %s; %s", f.output.path, stored.Difference(problem), advice)
	case !stored.IsShard(f.opts.Shard, f.opts.Shards):
		return nil, fmt.Errorf("%s is a finished search that differs in --shard; %s", f.output.path, advice)
	}
	return stored, nil
}

// openJournal ties a task to its journal: the one that is there for --resume,
// and else a new one.
func (a *app) openJournal(f *solveFlags, g solution.Game, task *optimum.Task) (*solution.Journal, error) {
	path := f.opts.Journal
	switch journalled := exists(path); {
	case journalled && !f.opts.Resume:
		if err := os.Rename(path, path+".old"); err != nil {
			return nil, err
		}
		a.noteSetAside("search", path)
	case !journalled && f.opts.Resume:
		a.noteNoJournal("search", path)
	}
	journal, known, err := solution.OpenJournal(path, g)
	if err != nil {
		return nil, err
	}
	if task.Known, task.Keep = known, journal.Add; len(known) > 0 {
		a.notef("resuming from %s", path)
	}
	return journal, nil
}

// endSearch delivers a search's solution, closes its journal, which may be nil,
// and returns the command's exit status.
func (a *app) endSearch(f *solveFlags, journal *solution.Journal, found *solution.Solution) error {
	out := f.output
	if journal != nil {
		if err := journal.Close(); err != nil && !found.Finished {
			a.notef("the journal lacks some of the work: %v", err)
		}
		if !found.Finished && (!isUnfinished(out.path) || isBetter(out.path, found)) {
			// The earlier search keeps its strategy too. The games are in the partial file.
			out.path, out.strategy = out.path+".partial", ""
		}
	}
	if err := a.deliverSolution(&out, found); err != nil {
		// The journal stays, so that --resume can store the solution again.
		a.notef("%v", err)
		return badInput
	}

	switch {
	case out.path != f.output.path:
		a.notef("interrupted, so %s stays as it was, and the best so far is in %s; the same command with --resume goes on", f.output.path, out.path)
		return interrupted
	case !found.Finished && journal != nil:
		a.notef("interrupted; the same command with --resume goes on")
		return interrupted
	case !found.Finished:
		a.notef("interrupted; a search with --out FILE can be resumed")
		return interrupted
	case journal != nil:
		if isUnfinished(out.path + ".partial") {
			_ = os.Remove(out.path + ".partial") // there is seldom one
		}
		clear := clearLeftovers
		if !found.Proven {
			// A quick search must not cost the journal of a long one that it has set aside.
			clear = func(out string) error { return os.Remove(journalPath(out)) }
		}
		if err := clear(out.path); err != nil {
			return err
		}
	}
	if found.Fails() {
		return answerIsNo
	}
	return nil
}
