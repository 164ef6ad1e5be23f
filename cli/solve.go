package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/report"
	"github.com/tourney/tourney/internal/kernel"
	"github.com/tourney/tourney/internal/search"
	"github.com/tourney/tourney/internal/store"
	"github.com/tourney/tourney/solve"
)

// solveFlags are the flags of "solve".
type solveFlags struct {
	ruleFlags
	first      []string
	top, width int
	kernel     string
	opts       harness.Options // only the jobs, the shard, and how to resume
	output     solutionOutput
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Find the strategy with the least total, and prove it",
		Long: `Solve finds the strategy of listed probes with the least total over all secrets,
in which no game is longer than --max-probes, and proves that none is better.

As it goes, it shows the best total and the proven lower bound. Ctrl-C prints
the best so far. With --out, it can go on after Ctrl-C or a kill: add --resume.
The exit status is 1 if no strategy fits the limit.`,
		Example: `  tourney solve --codes 4x6
  tourney solve --codes 4x6 --max-probes 5 --strategy best.tsv
  tourney solve --feedback wordle --width 10 --top 5
  tourney solve --feedback wordle --hard --first crane --first slate
  tourney solve --codes 5x6 --out 5x6.json --resume`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("solve takes only flags, but got %q; name a list with --words, and an opener with --first", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return a.solve(cmd.Context(), &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.register(a, cmd)
	flags.StringArrayVar(&f.first, "first", nil, "open with `WORD`; repeat it to compare openers")
	flags.IntVar(&f.top, "top", 0, "rank the best `K` openers (default 1, or all of --first)")
	flags.IntVar(&f.width, "width", 0, "try only the best `N` probes at each position, which is quick but no proof (default all)")
	f.output.addStrategyFlag(cmd)
	addFormatFlag(cmd, &f.output.format, report.Text, report.JSON)
	flags.Var((*pathFlag)(&f.output.path), "out", "store the result in this `FILE`, for merge, and keep a journal beside it, for --resume")
	f.opts = harness.DefaultOptions()
	flags.BoolVar(&f.opts.Resume, "resume", false, "go on with the interrupted search of the same --out")
	flags.IntVar(&f.opts.Jobs, "jobs", f.opts.Jobs, "search on `N` processors")
	flags.Lookup("jobs").DefValue = "one for each processor"
	flags.Var((*shardFlag)(&f.opts), "shard", "search only part `I/N` of the openers, counted from 1, for merge")
	addKernelFlag(cmd, &f.kernel)
	return cmd
}

func (a *app) solve(ctx context.Context, f *solveFlags) error {
	if err := f.checkOptions(); err != nil {
		return err
	}
	isa, err := kernel.KernelNamed(f.kernel)
	if err != nil {
		return err
	}
	rules, err := f.check(a)
	if err != nil {
		return err
	}
	words, err := f.load(a)
	if err != nil {
		return err
	}
	index := kernel.NewIndex(words, rules)
	problem, task, err := f.task(words, index)
	if err != nil {
		return err
	}
	file, err := f.output.open(a, f.inputs())
	if err != nil {
		return err
	}
	defer file.Close()
	var found *solve.Solution
	var journal *solve.Journal
	if f.opts.Resume {
		if found, err = f.finished(a, file, problem); err != nil {
			return err
		}
	}
	if found == nil {
		if found, journal, err = a.search(ctx, f, file.Journal, index, isa, problem, task); err != nil {
			return err
		}
	}
	return a.endSearch(&f.output, file, journal, found)
}

// finished returns the stored solution if --resume finds the search at its end.
func (f *solveFlags) finished(a *app, file *store.File[solve.Solution], problem solve.Problem) (*solve.Solution, error) {
	stored, err := resumeFrom(a, file)
	if stored == nil {
		return nil, err
	}
	difference := stored.Difference(problem)
	if difference == "" && !stored.IsShard(f.opts.Shard, f.opts.Shards) {
		difference = "--shard"
	}
	if difference != "" {
		return nil, fmt.Errorf("%s is a finished search that differs in %s; "+
			"--resume does not replace it, so leave that out, or name another --out", file.Path, difference)
	}
	a.notef("%s is finished, so there is nothing to resume", file.Path)
	return stored, nil
}

// search does the work of "solve", once its flags are understood. It keeps a
// journal at path, unless that is empty.
func (a *app) search(ctx context.Context, f *solveFlags, path store.Journal, index *kernel.Index, kernel kernel.Kernel,
	problem solve.Problem, task search.Task) (found *solve.Solution, journal *solve.Journal, err error) {
	solver, err := search.New(ctx, index, kernel)
	if errors.Is(err, search.ErrTooLarge) {
		err = fmt.Errorf("%d secrets and %d probes are too many for an exact search, as %w; "+
			`use a smaller list, or "tourney run --player lookahead"`, problem.Words.Count, index.List().Len(), err)
	}
	if err == nil && path != "" {
		journal, err = solve.OpenJournal(path, problem, task.Shard, task.Shards, f.opts.Resume, func(note string) { a.tell(note) })
	}
	if err != nil {
		return nil, nil, err
	}
	if journal != nil {
		if task.Known, task.Keep = journal.Known, journal.Add; task.Known != nil {
			a.notef("resuming from %s", path)
		}
	}

	var clearProgress func()
	task.Watch, clearProgress = a.searchProgress()
	standing, err := solver.Rank(ctx, task)
	clearProgress()
	found = solve.New(problem, index, task, standing, err == nil)
	found.Build = harness.Build()
	return found, journal, nil
}

// endSearch delivers a search's solution, and returns the command's exit status.
// The journal is nil if the search has kept none.
func (a *app) endSearch(o *solutionOutput, file *store.File[solve.Solution], journal *solve.Journal, found *solve.Solution) error {
	path, err := a.deliverSolution(o, file, found)
	switch {
	case err != nil:
		// The journal stays, so that --resume can store the solution again.
		a.noteError(err)
		return badInput
	case !found.Finished:
		if journal != nil && journal.Err() != nil {
			a.notef("the journal lacks some of the work: %v", journal.Err())
		}
		noteInterruption(a, file, path)
		return interrupted
	case journal != nil:
		if kept, err := journal.Finish(); err != nil {
			return err
		} else if kept {
			a.notef("%s stays, since another search that shares it is unfinished", file.Journal)
		}
	}
	if found.Fails() {
		return answerIsNo
	}
	return nil
}

// checkOptions checks the flags that need no list.
func (f *solveFlags) checkOptions() error {
	given := f.given
	switch {
	case given("top") && f.top < 1:
		return fmt.Errorf("--top must be at least 1, not %d", f.top)
	case given("width") && f.width < 1:
		return fmt.Errorf("--width must be at least 1, not %d", f.width)
	}
	opts := f.opts
	opts.Resume = false // its journal is not known yet
	return opts.Validate()
}

// task returns what the flags ask for, as a solution names it and as the search takes it.
func (f *solveFlags) task(words *game.List, index *kernel.Index) (solve.Problem, search.Task, error) {
	problem := solve.Problem{Game: solve.GameOf(words, f.rules), Top: f.top, Width: f.width}
	task := search.Task{Width: f.width, Shard: f.opts.Shard, Shards: f.opts.Shards, Jobs: f.opts.Jobs}
	for _, typed := range f.first {
		probe := f.rules.Fold(typed)
		id, listed := index.List().Index(probe)
		if !listed {
			return problem, task, fmt.Errorf("--first %q is not on the list, and solve probes only listed words; --probe-list can add it", typed)
		}
		if !slices.Contains(problem.First, probe) {
			problem.First, task.First = append(problem.First, probe), append(task.First, int32(id))
		}
	}
	if f.top == 0 {
		problem.Top = max(len(task.First), 1)
	}
	if problem.Top > 1 && len(task.First) == 0 && len(search.Starts(index)) > 1 {
		return problem, task, errors.New("under --tell-length each length has an opener of its own, so --top has none to rank; name some with --first")
	}
	task.Top = problem.Top
	return problem, task, nil
}
