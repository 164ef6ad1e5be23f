package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/internal/envelope"
	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/text/option"
)

// A sequel is a short run whose items are single calls, with a list of its own for each program.
// One is played after the puzzles of a bench. It tests the clauses of the homework. It also
// repeats the first failed call of each mode to get its details, since the bench itself keeps only
// counts. A sequel has no journal, so a resumed bench plays it again.
type sequel struct {
	*referee
	attempts [][]attempted // by entrant
}

// An attempted is a trial with its result. If it has neither passed nor a failure, it was not
// reached.
type attempted struct {
	trial
	passed  bool
	failure *record.Failure
}

func (s *sequel) add(entrant int, trials ...trial) {
	for _, t := range trials {
		s.attempts[entrant] = append(s.attempts[entrant], attempted{trial: t})
	}
}

// play runs the trials as the items of rec, and reports whether it has finished.
func (s *sequel) play(ctx context.Context, rec *record.Run) (run *runner.Run, finished bool, err error) {
	opts := s.opts
	opts.Journal, opts.Resume, opts.Previous, opts.OnProgress = "", false, nil, nil
	opts.Repeat, opts.Shard, opts.Shards = 1, 0, 0
	items := len(slices.MaxFunc(s.attempts, func(a, b []attempted) int { return cmp.Compare(len(a), len(b)) }))
	if run, err = runner.New(opts, envelope.Fill(rec, opts), rec.Entrants, items, checkOutcome); err != nil {
		return nil, false, err
	}
	finished, err = run.Play(ctx, func(h *runner.Heat) {
		m := &match{referee: s.referee, entrant: s.contestants[h.Entrant], heat: h}
		if h.Killable = true; m.entrant.unbuilt != nil {
			m.forfeit(runner.All(len(s.attempts[h.Entrant])))
			return
		}
		for i := range s.attempts[h.Entrant] {
			s.queue(m, i, false)
		}
	})
	// An overrun ends a program, but other workers may have run later trials by then. Their
	// results are dropped, so that the record does not depend on the number of workers.
	for entrant, attempts := range s.attempts {
		outcomes, _ := run.Outcomes(entrant)
		for i := range attempts {
			if outcomes[i].Score == record.NotPlayed {
				attempts[i].passed, attempts[i].failure = false, nil
			}
		}
	}
	return run, finished, err
}

// queue adds the task of one trial.
func (s *sequel) queue(m *match, item int, alone bool) {
	a := &s.attempts[m.heat.Entrant][item]
	lose := func(f *record.Failure, contained bool) {
		f.Puzzle, a.failure = a.source, f
		m.heat.Lose(runner.Loss{Failure: *f, Items: []int{item}, Rank: item, Contained: contained})
	}
	m.heat.Go(runner.Task{
		Rank: item, Alone: alone,
		Run: func(w *runner.Worker) error {
			if !m.heat.Wanted(item) {
				return nil
			}
			result, failure, err := m.attempt(w, a.trial)
			if failure != nil {
				lose(failure, true)
			} else if a.passed = err == nil; a.passed {
				m.heat.Solve(item, item, runner.Outcome{Score: 1}, result.Elapsed, runner.Call{Took: result.Elapsed})
			}
			return err
		},
		Failed: func(f *runner.Failure) {
			if f.Retime {
				s.queue(m, item, true)
				return
			}
			f.Detail += a.shown
			lose(&f.Failure, a.mode == printNumbered)
		},
	})
}

// followUp plays the sequel of a bench, and adds its results to the bench's record. A program's
// clauses are tested only in the shard that has its last puzzle, so that they count once in the
// merged run.
func (r *referee) followUp(ctx context.Context, rec *record.Run, bench *runner.Run) (finished bool, err error) {
	s := &sequel{r, make([][]attempted, len(r.contestants))}
	clauses := make([]int, len(r.contestants)) // how many of an entrant's trials are for clauses
	for i, c := range r.contestants {
		if c.command == nil || rec.Entrants[i].Verdict == record.OverBudget && !r.opts.KeepGoing {
			continue
		}
		outcomes, _ := bench.Outcomes(i)
		if outcomes[slices.Max(c.items)].Score != record.NotPlayed {
			s.add(i, r.clauses...)
			clauses[i] = len(r.clauses)
		}
		for m := range printNumbered {
			if item := firstFailed(outcomes, m); item >= 0 {
				s.add(i, r.puzzleTrial(item, m))
			}
		}
		if item := firstFailed(outcomes, badArguments); item >= 0 {
			s.add(i, errorTrials(item)...)
		}
		if item := firstFailed(outcomes, printNumbered); item >= 0 && !c.extraHangs.Load() {
			s.add(i, r.puzzleTrial(item, printNumbered))
		}
	}
	scratch := &record.Run{
		Kind:      rec.Kind,
		Crossword: rec.Crossword,
		Entrants:  make([]record.Entrant, len(rec.Entrants)),
	}
	for i, e := range rec.Entrants {
		scratch.Entrants[i].Name = e.Name
	}
	if _, finished, err = s.play(ctx, scratch); !finished || err != nil {
		return false, err
	}

	for i, c := range r.contestants {
		e := &rec.Entrants[i]
		for n, a := range s.attempts[i] {
			if a.failure != nil {
				a.failure.Replay = r.replay(c, a.source)
			}
			if n >= clauses[i] {
				m := &e.Crossword.Modes[a.mode]
				m.Failure = cmp.Or(m.Failure, a.failure)
				continue
			}
			e.Crossword.Clauses = countClause(e.Crossword.Clauses, a)
			if a.failure != nil && a.mode != printNumbered && e.Failure == nil {
				e.Verdict, e.Failure = a.failure.Verdict, a.failure
			}
		}
	}
	return true, nil
}

// countClause adds an attempt to the counts of its clause. The trials of one clause come one after
// another, so its counts are the last in the list, or are new.
func countClause(clauses []record.Mode, a attempted) []record.Mode {
	if len(clauses) == 0 || clauses[len(clauses)-1].Name != a.source {
		clauses = append(clauses, record.Mode{Name: a.source, ExtraCredit: a.mode == printNumbered})
	}
	clause := &clauses[len(clauses)-1]
	if clause.Tried++; a.passed {
		clause.Passed++
	}
	clause.Failure = cmp.Or(clause.Failure, a.failure)
	return clauses
}

// playOnly plays just the trials that [Bench].Only names, in place of the bench. The record lists
// each of them as if it were a puzzle.
func (r *referee) playOnly(ctx context.Context, rec *record.Run) error {
	if i := slices.IndexFunc(r.Entrants, func(e Entrant) bool { return !e.isProgram() }); i >= 0 {
		return option.Errorf("%v is for programs, and %q is a built-in validator",
			option.Named("only"), r.Entrants[i].name)
	}
	items := r.contestants[0].items
	trials := slices.Concat(r.clauses, errorTrials(slices.Max(items)))
	var names []string
	for _, t := range trials {
		names = append(names, t.source)
	}
	for _, item := range items {
		trials = append(trials, r.puzzleTrials(item)...)
	}
	if trials = slices.DeleteFunc(trials, func(t trial) bool { return t.source != r.Only }); len(trials) == 0 {
		return option.Errorf("%v %q is no puzzle of this bench, and none of %s",
			option.Named("only"), r.Only, strings.Join(slices.Compact(names), ", "))
	}

	s := &sequel{r, make([][]attempted, len(r.contestants))}
	rec.Coverage.Sample, rec.Crossword.Puzzles = 0, nil
	for n := range trials {
		rec.Crossword.Puzzles = append(rec.Crossword.Puzzles, fmt.Sprintf("%s, call %d", r.Only, n+1))
	}
	for i := range r.contestants {
		s.add(i, trials...)
	}
	run, finished, err := s.play(ctx, rec)
	if err != nil {
		return err
	} else if !finished {
		rec.Coverage.Extent = record.Partial
	}
	for i := range r.contestants {
		outcomes, _ := run.Outcomes(i)
		rec.Entrants[i].Crossword = &record.ValidatorResult{Outcomes: scores(outcomes), IncludesStartup: true}
	}
	return nil
}
