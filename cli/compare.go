package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/harness/compare"
	"github.com/tourney/tourney/harness/report"
)

func newCompareCommand(a *app) *cobra.Command {
	var g gate
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Give the regression verdict on two run files",
		Long: `Compare exits with status 1 if an entrant of NEW needs more probes than in OLD,
in total or in its longest game, or is no longer ok, or is gone.

It exits with status 3 if it cannot tell, unless --strict=false. That is so for
a player that varies, since one run on each side may differ by luck alone.
"tourney ab" judges such a player over many runs.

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
			if cmd.Flags().Changed("threshold") && !g.opts.Timing {
				a.notef("--threshold has no effect without --timing")
			}
			files, err := a.readRuns(paths)
			if err != nil {
				return err
			}
			res, err := compare.Runs(files[0], files[1], g.opts)
			if err != nil {
				return err
			}
			return g.pronounce(a, res)
		},
	}
	g.addFlags(cmd)
	cmd.Flags().BoolVar(&g.opts.Timing, "timing", false, "judge the stored times too")
	return cmd
}

// A gate holds the flags that compare and ab share.
type gate struct {
	opts   compare.Options
	format report.Format
	strict bool
}

func (g *gate) addFlags(cmd *cobra.Command) {
	g.opts.Threshold, g.opts.Style = compare.DefaultThreshold, asFlag
	cmd.Flags().Var((*percentFlag)(&g.opts.Threshold), "threshold",
		"tolerate a slowdown of up to this `PERCENT`; in ab, also the rise in probes to rule out for a varying player")
	cmd.Flags().StringArrayVar(&g.opts.Accept, "accept", nil, "let the changes of the entrant `NAME` through (repeats)")
	cmd.Flags().BoolVar(&g.strict, "strict", true, "exit with status 3 if a regression is neither shown nor ruled out")
	addFormatFlag(cmd, &g.format, report.ComparisonFormats()...)
}

// pronounce prints a verdict, and turns it into the exit status.
func (g gate) pronounce(a *app, res *compare.Result) error {
	if err := report.WriteComparison(a.stdout, res, report.Options{Format: g.format, Style: asFlag}); err != nil {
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
