package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// overridableFlags may be given again with another value, and the last one holds.
// They say what a machine can spare and how to print, and never what is played.
// Scripts that wrap a user's command line, as those for clusters do, append them.
var overridableFlags = []string{"jobs", "setup-budget", "call-budget", "entrant-timeout", "memory-limit", "format"}

// refuseConflictingFlags returns an error if the command line gives two different
// values to a flag that holds only one, as in "--seed 1 --seed 2". Left alone,
// pflag would drop the first value without a word.
func (a *app) refuseConflictingFlags(cmd *cobra.Command, _ []string) error {
	if cmd.DisableFlagParsing {
		return nil
	}
	// The command's own set of flags has forgotten the earlier values, so a copy reads the line again.
	again := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	again.SetNormalizeFunc(cmd.Flags().GetNormalizeFunc())
	again.AddFlagSet(cmd.Flags())
	earlier := make(map[string]string)
	return again.ParseAll(a.args, func(flag *pflag.Flag, typed string) error {
		if mayRepeat(flag) {
			return nil
		}
		// The flag spells its value in one way, so that "--hard" equals "--hard=1".
		if err := flag.Value.Set(typed); err != nil {
			return err
		}
		value := flag.Value.String()
		if first, ok := earlier[flag.Name]; ok && first != value {
			return fmt.Errorf("--%s takes one value, but got both %q and %q; leave one out", flag.Name, first, value)
		}
		earlier[flag.Name] = value
		return nil
	})
}

// mayRepeat reports whether a flag collects its values, as --player does, or is overridable.
func mayRepeat(flag *pflag.Flag) bool {
	kind := flag.Value.Type()
	return strings.HasSuffix(kind, "Array") || strings.HasSuffix(kind, "Slice") ||
		slices.Contains(overridableFlags, flag.Name)
}
