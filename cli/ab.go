package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/compare"
	"github.com/tourney/tourney/internal/atomicfile"
)

func (a *app) abCommand() *cobra.Command {
	var (
		g     gate
		match compare.Match
		keep  string
	)
	cmd := &cobra.Command{
		Use:   "ab 'OLD COMMAND' 'NEW COMMAND'",
		Short: "Run two tourney command lines in turns, and judge their times too",
		Long: `Ab is the timing gate. Each argument is a whole "tourney run" or "tourney
crossword bench" command line, usually of two builds. Ab adds --out itself, and
runs the two in alternating order, so that the machine's drift touches both
alike. A command is split with shell quoting, and run without a shell.

The exit status is 1 for all that "tourney compare" calls a regression, and for
a slowdown that is significant at 0.01 and exceeds --threshold.`,
		Example: `  tourney ab './old run --player entropy' './new run --player entropy'
  tourney ab './old crossword bench' './new crossword bench' --threshold 5%
  tourney ab './old run' './new run' --format markdown --keep gate`,
		RunE: func(cmd *cobra.Command, commands []string) error {
			if len(commands) != 2 {
				return fmt.Errorf("ab takes two command lines, each in quotes, but got %d: tourney ab './old run' './new run'", len(commands))
			}
			match.Old, match.New = commands[0], commands[1]
			oldPath, newPath := filepath.Join(keep, "old.json"), filepath.Join(keep, "new.json")
			if keep != "" {
				if err := cmp.Or(atomicfile.Check(oldPath), atomicfile.Check(newPath)); err != nil {
					return err
				}
			}

			draw, clearBar := a.progressBar()
			if draw != nil {
				match.OnRound = func(done int) { draw(harness.Progress{Done: done, Total: match.Rounds}) }
			}
			res, before, after, err := compare.AB(cmd.Context(), match, g.opts)
			clearBar()
			if cmd.Context().Err() != nil {
				a.notef("interrupted, so there is no verdict")
				return interrupted
			}
			if err != nil {
				return err
			}
			if keep != "" {
				err = errors.Join(before.WriteFile(oldPath), after.WriteFile(newPath))
			}
			return cmp.Or(err, a.pronounce(res, g.format))
		},
	}
	g.addFlags(cmd)
	cmd.Flags().IntVar(&match.Rounds, "rounds", 20, "run each command `N` times")
	cmd.Flags().Var((*pathFlag)(&keep), "keep", "store both records in this `DIR`, as old.json and new.json")
	return cmd
}
