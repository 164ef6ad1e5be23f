package puzzles

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/internal/process"
)

// examine runs a program on one puzzle, in every mode that the course fixes
// for it. The checks of bad arguments go with the program's last puzzle, so
// that they count once, however a run is sharded or resumed.
func (m *match) examine(w *runner.Worker, item int, k *marking) error {
	trials := m.puzzleTrials(item)
	if item == slices.Max(m.entrant.items) {
		// A call that is given up is the last of its task, so extra credit stays last.
		trials = slices.Insert(trials, min(len(trials), int(printNumbered)), errorTrials(item)...)
	}
	for _, t := range trials {
		if k.tally.try(t.mode); t.mode == printNumbered {
			return m.examineExtra(w, t, k)
		}
		result, failure, err := m.attempt(w, t)
		if err != nil {
			return err
		}
		if t.mode == noOption {
			k.times = []time.Duration{result.Elapsed}
		}
		if failure == nil {
			k.tally.pass(t.mode)
		}
		k.failure = cmp.Or(k.failure, failure)
	}
	return nil
}

// examineExtra runs the trial for extra credit, which fails nobody.
func (m *match) examineExtra(w *runner.Worker, t trial, k *marking) error {
	if m.entrant.extraHangs.Load() {
		return nil
	}
	_, failure, err := m.attempt(w, t)
	// A fault that took no time is the entrant's timeout, which does count.
	if fault, ok := errors.AsType[*runner.Failure](err); ok && fault.Took > 0 && !fault.Retime {
		m.entrant.extraHangs.Store(true)
		m.heat.Note("--print_numbered went over the budget, so it was not run again")
		return nil
	}
	if err == nil && failure == nil {
		k.tally.pass(t.mode)
	}
	return err
}

// tryUnknownOption leaves a note on a program that ignores a mistyped option.
// The course does not say what that must do, so it fails nobody.
func (m *match) tryUnknownOption() {
	args := append(m.entrant.files.paths(puzzleName(m.entrant.items[0]), dictionaryFile), "--no_such_option")
	m.heat.Go(runner.Task{
		Rank: len(m.Puzzles),
		Run: func(w *runner.Worker) error {
			if !m.heat.Wanted(len(m.Puzzles)) {
				return nil
			}
			result, err := m.start(w, "a call with an unknown option", args, nil)
			if err == nil && !complained(result) {
				m.heat.Note("prints no message for an unknown option")
			}
			return err
		},
		Failed: func(f *runner.Failure) {
			if f.Took == 0 { // the entrant's timeout
				m.heat.Lose(runner.Loss{Failure: f.Failure, Rank: len(m.Puzzles)})
			}
		},
	})
}

// start runs the program once. It may print a megabyte more than it should.
func (m *match) start(w *runner.Worker, name string, args, want []string) (result process.Result, err error) {
	limit := 1 << 20
	for _, line := range want {
		limit += len(line) + len("\r\n")
	}
	command := process.Command{Args: slices.Concat(m.entrant.command, args), MemoryLimit: m.opts.MemoryLimit, Sandbox: m.entrant.sandbox}
	switch {
	case m.entrant.built == nil:
	case command.Sandbox != nil:
		command.Sandbox = command.Sandbox.Reading(m.entrant.origin.Spec)
	default:
		command.Dir = m.entrant.files.dir // for whatever files it leaves behind
	}
	_, err = w.Call(name, func(ctx context.Context) (err error) {
		result, err = process.Run(ctx, command, limit)
		return err
	})
	m.heat.CountMemory(result.PeakBytes)
	m.entrant.diagnose(result.Stderr)
	result.Stdout = []byte(m.entrant.withoutTemporaryFolders(string(result.Stdout)))
	result.Stderr = m.entrant.withoutTemporaryFolders(result.Stderr)
	// A program that catches a signal most likely says nothing, and fails.
	if err == nil && (result.Signalled || want != nil && result.Code > 0 && len(result.Stdout) == 0) {
		err = w.Doubt(result.Doubt())
	}
	return result, err
}
