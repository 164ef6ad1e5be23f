package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/harness/compare"
	"github.com/tourney/tourney/harness/report"
)

func (a *app) compareCommand() *cobra.Command {
	var g gate
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Give the regression verdict on two run files",
		Long: `Compare exits with status 1 if an entrant of NEW needs more probes than in OLD,
in total or in its longest game, or is no longer ok, or is gone.

It shows times but does not judge them, since stored times drift with the
machine's load. "tourney ab" is the timing gate. On a quiet machine, --timing
judges the times of two runs that were made with --repeat 5 or more.`,
		Example: `  tourney run --out old.json
  tourney run --out new.json     # after your change
  tourney compare old.json new.json
  tourney compare old.json new.json --accept entropy --format markdown`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) != 2 {
				return fmt.Errorf("compare takes two run files, OLD and NEW, but got %d", len(paths))
			}
			for _, flag := range []string{"threshold", "strict"} {
				if cmd.Flags().Changed(flag) && !g.opts.Timing {
					a.notef("--%s has no effect without --timing", flag)
				}
			}
			files, err := a.readRuns(paths)
			if err != nil {
				return err
			}
			res, err := compare.Runs(files[0], files[1], g.opts)
			if err != nil {
				return err
			}
			return a.pronounce(res, g)
		},
	}
	g.addFlags(cmd)
	cmd.Flags().BoolVar(&g.opts.Timing, "timing", false, "judge the stored times too")
	return cmd
}

// cannotTell is the status of a gate that reached no answer, under --strict.
const cannotTell exitStatus = 3

// A gate holds the flags that compare and ab share.
type gate struct {
	opts   compare.Options
	format report.Format
	strict bool
}

func (g *gate) addFlags(cmd *cobra.Command) {
	g.opts.Threshold = compare.DefaultThreshold
	cmd.Flags().Var((*percentFlag)(&g.opts.Threshold), "threshold", "tolerate a slowdown of up to this `PERCENT`")
	cmd.Flags().StringArrayVar(&g.opts.Accept, "accept", nil, "let the changes of the entrant `NAME` through (repeats)")
	cmd.Flags().BoolVar(&g.strict, "strict", false, "exit with status 3 if a slowdown is neither shown nor ruled out")
	addFormatFlag(cmd, &g.format, report.ComparisonFormats()...)
}

// pronounce prints a verdict, and turns it into the exit status.
func (a *app) pronounce(res *compare.Result, g gate) error {
	if err := report.WriteComparison(a.stdout, res, g.format); err != nil {
		return fmt.Errorf("cannot write the verdict: %w", err)
	}
	switch {
	case res.Regression:
		return answerIsNo
	case res.Outcome == compare.CannotTell && g.strict:
		return cannotTell
	}
	return nil
}
