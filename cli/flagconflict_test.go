package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// TestNoFlagDropsAValue gives each flag of each command two values that it accepts.
func TestNoFlagDropsAValue(t *testing.T) {
	values := strings.Fields("1 2 false 1s 2s 1/2 2/2 exact prefix any list wordle bulls-and-cows auto portable " +
		"american british half-turn distribution call-times probes-time mean total games sweep svg pdf")
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if mayRepeat(flag) {
				return
			}
			var args, held []string
			for _, value := range values {
				if len(args) < 2 && flag.Value.Set(value) == nil && !slices.Contains(held, flag.Value.String()) {
					args, held = append(args, "--"+flag.Name+"="+value), append(held, flag.Value.String())
				}
			}
			if len(args) < 2 {
				t.Errorf("%s --%s needs two of its values in this test", cmd.CommandPath(), flag.Name)
				return
			}
			line := slices.Concat(strings.Fields(cmd.CommandPath())[1:], args)
			if cmd.ValidateArgs(nil) != nil {
				line = append(line, "argument")
			}
			if got := tourney(t, line...); got.status != 2 || !strings.Contains(got.stderr, "takes one value") {
				t.Errorf("%q gives %+v", line, got)
			}
		})
	}
	t.Chdir(t.TempDir())
	visit(newRootCommand(new(app)))
}
