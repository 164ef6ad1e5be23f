package exam

import (
	"cmp"
	"context"
	"crypto/sha256"
	"os"
	"slices"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/puzzles"
	"github.com/tourney/tourney/harness/record"
)

// Crossword examines the homework in which students write a program that checks a filled crossword against a
// dictionary. It gives each program the puzzles of a bench, and judges its answers.
type Crossword struct {
	Bench puzzles.Bench // the students take the place of its entrants
}

// Classes returns nil, since students write a whole program.
func (c *Crossword) Classes() []string { return nil }

func (c *Crossword) setting() any {
	// A program may be given the dictionary's file as it is, including the entries that
	// tourney skips. So the file's bytes are part of the setting too, unless it is a pipe,
	// which programs never get.
	var file []byte
	if info, err := os.Stat(c.Bench.DictionaryFile); err == nil && info.Mode().IsRegular() {
		file, _ = os.ReadFile(c.Bench.DictionaryFile)
	}
	return []any{"crossword", sha256.Sum256(file), slices.Collect(c.Bench.Dictionary.Words())}
}

// inspectedPuzzles is how many of the dictionary's puzzles are checked under the
// sanitizers, beside all that are made for the homework's clauses.
const inspectedPuzzles = 2

func (c *Crossword) passes(opts harness.Options) []pass {
	return []pass{mainRun(opts.Journal, c.playAll), inspection(opts.Jobs, inspectedPuzzles, c.inspect)}
}

func (c *Crossword) inspectedItems() int { return inspectedPuzzles }
func (c *Crossword) source() string      { return cmp.Or(c.Bench.DictionaryFile, "built-in") }

func (c *Crossword) replay(command harness.Replay, only string) string {
	command.Only = only
	return c.Bench.Replay.Command(command)
}

func (c *Crossword) playAll(ctx context.Context, results []*Result, opts harness.Options) error {
	run, err := c.play(ctx, results, opts, false)
	if err == nil {
		enter(results, run)
	}
	return err
}

func (c *Crossword) inspect(ctx context.Context, results []*Result, opts harness.Options) error {
	run, err := c.play(ctx, results, opts, true)
	if err != nil {
		return err
	}
	for i, r := range results {
		r.Inspected = &run.Entrants[i]
	}
	return nil
}

func (c *Crossword) play(ctx context.Context, results []*Result, opts harness.Options,
	inspected bool) (*record.Run, error) {
	bench := c.Bench
	bench.Entrants = nil
	for _, r := range results {
		entrant, err := puzzles.CPP(r.name, r.dir)
		if err != nil {
			return nil, err
		}
		if inspected {
			entrant = entrant.Inspected()
		}
		bench.Entrants = append(bench.Entrants, entrant)
	}
	run, err := puzzles.Run(ctx, bench, opts)
	return run, cmp.Or(ctx.Err(), err)
}
