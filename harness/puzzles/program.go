package puzzles

// This file runs a program, as opposed to a built-in validator, on one puzzle.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/internal/process"
)

// examine runs a program on one puzzle, in every mode that applies to it. The calls with bad
// arguments are made together with the program's last puzzle, so that they count once, however a
// run is sharded or resumed.
func (m *match) examine(w *runner.Worker, item int, k *marking) error {
	trials := m.puzzleTrials(item)
	if item == slices.Max(m.entrant.items) {
		// A call that overruns ends the task. So the call for extra credit stays last, where a
		// hang in it cannot keep the required calls from being made.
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
			k.times = []runner.Call{{Took: result.Elapsed}}
		}
		if failure == nil {
			k.tally.pass(t.mode)
		}
		k.failure = cmp.Or(k.failure, failure)
	}
	return nil
}

// examineExtra runs the trial of the mode for extra credit. A failure in it does not cost the
// puzzle. Once the program has overrun its budget in this mode, the mode is not tried again.
func (m *match) examineExtra(w *runner.Worker, t trial, k *marking) error {
	if m.entrant.extraHangs.Load() {
		return nil
	}
	_, failure, err := m.attempt(w, t)
	// A failure whose Took is 0 is no overrun of this call, but the timeout of the whole entrant.
	// That does count.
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

// start runs the program once, with some arguments. The lines in want are its expected output, and
// it is stopped if it prints a megabyte more than those.
func (m *match) start(w *runner.Worker, name string, args, want []string) (result process.Result, err error) {
	limit := 1 << 20
	for _, line := range want {
		limit += len(line) + len("\r\n")
	}
	command := process.Command{
		Args:        slices.Concat(m.entrant.command, args),
		MemoryLimit: m.opts.MemoryLimit,
		Sandbox:     m.entrant.sandbox,
	}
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
	// The program may have ended because the whole job is being interrupted. It then died of the
	// signal, or caught it and failed without any output. In both cases we wait a moment for our
	// own signal before we blame it.
	if err == nil && (result.Signalled || want != nil && result.Code > 0 && len(result.Stdout) == 0) {
		err = w.Doubt(result.Doubt())
	}
	return result, err
}
