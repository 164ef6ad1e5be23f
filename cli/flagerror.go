package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// explainFlagError says what to type instead, where pflag names only the
// function that failed.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		if name := meantFlag(cmd, unknown.GetSpecifiedName()); name != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, name)
		}
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	}
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return err
	}
	var advice string
	switch kind := invalid.GetFlag().Value.Type(); {
	case errors.Is(err, strconv.ErrRange):
		advice = "it is out of range"
	case kind == "int":
		advice = "use a whole number"
	case kind == "uint64":
		advice = "use a whole number from 0 up"
	case kind == "bool":
		advice = "use true or false, or no value"
	case kind == "duration":
		return fmt.Errorf("%w; use a time such as 500ms, 5s or 2m", err)
	default:
		return err
	}
	return fmt.Errorf("invalid argument %q for \"--%s\" flag: %s", invalid.GetValue(), invalid.GetFlag().Name, advice)
}

// meantFlag returns the flag that an unknown one most likely stands for, or "".
// A choice may have been typed as a flag, as in --wordle or --json.
func meantFlag(cmd *cobra.Command, typed string) string {
	var names []string
	var chosen string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		names = append(names, f.Name)
		if choice, ok := f.Value.(interface{ offers(string) bool }); ok && choice.offers(typed) {
			chosen = cmp.Or(chosen, f.Name+" "+typed)
		}
	})
	return cmp.Or(chosen, nearest(typed, names))
}

// nearest returns the name that a typo most likely stands for, or "".
func nearest(typo string, names []string) (best string) {
	distance := max(len(typo)/3, 2) + 1
	for _, name := range names {
		d := levenshtein.ComputeDistance(strings.ToLower(typo), name)
		if len(typo) >= 3 && strings.HasPrefix(name, typo) {
			d = 1
		}
		if d < distance {
			best, distance = name, d
		}
	}
	return best
}
