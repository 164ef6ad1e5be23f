package cli

// This file has the kinds of flag that pflag lacks.

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tourney/tourney/internal/process/cmdline"
)

// addChoiceFlag adds a flag that takes, lists and completes a few words.
func addChoiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices []T) {
	flag := &choiceFlag[T]{value: value}
	for _, c := range choices {
		flag.choices = append(flag.choices, string(c))
	}
	cmd.Flags().Var(flag, name, usage+": "+flag.list())
	// This fails only for a flag that does not exist or has a completion already.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.choices, cobra.ShellCompDirectiveNoFileComp))
}

type choiceFlag[T ~string] struct {
	value   *T
	choices []string
}

func (f *choiceFlag[T]) String() string { return string(*f.value) }
func (f *choiceFlag[T]) Type() string   { return "string" }

func (f *choiceFlag[T]) offers(s string) bool { return slices.Contains(f.choices, s) }

func (f *choiceFlag[T]) Set(s string) error {
	if !f.offers(s) {
		return fmt.Errorf("use %s", f.list())
	}
	*f.value = T(s)
	return nil
}

func (f *choiceFlag[T]) list() string {
	last := len(f.choices) - 1
	return strings.Join(f.choices[:last], ", ") + " or " + f.choices[last]
}

// A pathFlag is the name of a file, and refuses an empty one. That is what an unset shell
// variable leaves, and "--out $FILE" would otherwise store nothing, without a word.
type pathFlag string

func (f *pathFlag) String() string { return string(*f) }
func (f *pathFlag) Type() string   { return "string" }

func (f *pathFlag) Set(s string) error {
	if s == "" {
		return errors.New("the file name is empty")
	}
	*f = pathFlag(s)
	return nil
}

// A sizeFlag is a number of bytes.
type sizeFlag int64

func (f *sizeFlag) Type() string   { return "string" }
func (f *sizeFlag) String() string { return cmdline.Size(int64(*f)) }

func (f *sizeFlag) Set(s string) error {
	bytes, err := humanize.ParseBytes(s)
	switch {
	case err != nil || bytes > math.MaxInt64:
		return errors.New("use a size such as 512MiB or 4GB, or 0 for no limit")
	case bytes > 0 && bytes < humanize.MByte:
		return fmt.Errorf("no program runs in %d bytes; use a size such as 512MiB or 4GB", bytes)
	}
	*f = sizeFlag(bytes)
	return nil
}

// A percentFlag holds a fraction, which is typed as "10%" or "10".
type percentFlag float64

func (f *percentFlag) String() string { return fmt.Sprintf("%.6g%%", float64(*f)*100) }
func (f *percentFlag) Type() string   { return "percent" }

func (f *percentFlag) Set(s string) error {
	number, signed := strings.CutSuffix(s, "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	switch {
	case err != nil || x < 0 || math.IsNaN(x) || math.IsInf(x, 0):
		return errors.New("use a percentage of 0 or more, such as 10%")
	case !signed && 0 < x && x < 1:
		return fmt.Errorf("write %.6g%% or %.6g%%, whichever you mean", x*100, x)
	}
	*f = percentFlag(x / 100)
	return nil
}
