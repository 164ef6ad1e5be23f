package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/crossword/lint"
	"github.com/tourney/tourney/harness/report"
	"github.com/tourney/tourney/internal/textfile"
)

type lintFlags struct {
	reading         crossword.Options
	dicts, allow    []string
	minScore        int
	hasMinScore     bool
	style           string
	enable, disable []string
	stats           bool
	format          report.Format
	jobs            int
}

func (a *app) lintCommand() *cobra.Command {
	var f lintFlags
	cmd := &cobra.Command{
		Use:   "lint PATH...",
		Short: "Hold puzzle files and folders to word and grid rules",
		Long: `Hold puzzles to word and grid rules, and report each breach as
file:row:column: rule: message. A PATH is a plain grid, a .puz, .ipuz, .jpz or
.xd file, or a folder, in which files that are no puzzles are passed over.

  rule            reports                                      is on
  non-word        an entry that is not in the dictionary       always
  repeated        an entry that occurs twice                   always
  low-score       an entry that scores under --min-score       with --min-score
  disconnected    a piece that is cut off from the grid        in both styles
  asymmetric      a block or bar that a half turn moves        in both styles
  short-entry     an entry of two letters                      in both styles
  unchecked       a square that is not in two entries          in american
  under-checked   an entry with under half its letters in two  in british

The exit status is 0 for no findings, 1 for some, and 2 if a file is unreadable.`,
		Example: `  tourney crossword lint grids/ --dict words.txt --dict mine.txt --min-score 40
  tourney crossword lint sunday.puz --style american --allow theme.txt
  tourney crossword lint cryptics/ --style british --disable asymmetric --stats`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("lint needs a puzzle file or a folder (see tourney crossword lint --help)")
			}
			f.hasMinScore = cmd.Flags().Changed("min-score")
			return a.lint(cmd.Context(), &f, paths)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.dicts, "dict", nil, "a dictionary `FILE`; a later one overrides the scores of an earlier one (default: the built-in list)")
	flags.StringArrayVar(&f.allow, "allow", nil, "a `FILE` of theme entries to accept, one a line")
	flags.IntVar(&f.minScore, "min-score", 0, "report entries that score under `N`; a word without a score has 50")
	addChoiceFlag(cmd, &f.style, "style", "add the grid rules of this `STYLE`", []string{"american", "british"})
	flags.StringSliceVar(&f.enable, "enable", nil, "switch these `RULES` on")
	flags.StringSliceVar(&f.disable, "disable", nil, "switch these `RULES` off")
	flags.BoolVar(&f.stats, "stats", false, "add a table with a row for each puzzle")
	flags.IntVar(&f.jobs, "jobs", runtime.GOMAXPROCS(0), "check `N` files at a time")
	addFormatFlag(cmd, &f.format, report.Text, report.JSON)
	addReadingFlags(cmd, &f.reading)
	for _, name := range []string{"enable", "disable"} {
		// This fails only for a flag that does not exist.
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(ruleNames(), cobra.ShellCompDirectiveNoFileComp))
	}
	return cmd
}

func ruleNames() []string {
	var names []string
	for _, rule := range lint.Rules() {
		names = append(names, string(rule))
	}
	return names
}

// rules returns the rules that the flags leave on.
func (f *lintFlags) rules() ([]lint.Rule, error) {
	for _, name := range slices.Concat(f.enable, f.disable) {
		if !slices.Contains(ruleNames(), name) {
			return nil, fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(ruleNames(), ", "))
		}
	}
	rules := []lint.Rule{lint.NonWord, lint.Repeated}
	if f.hasMinScore {
		rules = append(rules, lint.LowScore)
	}
	if f.style != "" {
		style, err := lint.Style(f.style)
		if err != nil {
			return nil, err
		}
		rules = append(rules, style...)
	}
	for _, name := range f.enable {
		switch {
		case slices.Contains(f.disable, name):
			return nil, fmt.Errorf("the rule %s is both enabled and disabled", name)
		case lint.Rule(name) == lint.LowScore && !f.hasMinScore:
			return nil, errors.New("the rule low-score needs a --min-score")
		}
		rules = append(rules, lint.Rule(name))
	}
	return slices.DeleteFunc(rules, func(r lint.Rule) bool { return slices.Contains(f.disable, string(r)) }), nil
}

func (a *app) newLinter(f *lintFlags) (*lint.Linter, error) {
	rules, err := f.rules()
	if err != nil {
		return nil, err
	}
	if f.jobs < 1 || f.jobs > 4096 {
		return nil, fmt.Errorf("--jobs is %d, but must be from 1 to 4096", f.jobs)
	}
	if err := textfile.CheckEncoding(f.reading.Encoding); err != nil {
		return nil, err
	}
	dictionary, err := a.loadDictionary(f.dicts, f.reading)
	if err != nil {
		return nil, err
	}
	allowed := crossword.NewDictionary(f.reading)
	for _, path := range f.allow {
		notes, err := allowed.AddPhrases(path)
		if err != nil {
			return nil, err
		}
		a.tell(notes...)
	}
	if len(f.dicts) == 0 {
		a.notef("no --dict, so using the built-in list, which has no names, phrases or scores")
	}
	return lint.New(lint.Config{Rules: rules, Dictionary: dictionary, Allowed: allowed, MinScore: f.minScore}), nil
}

func (a *app) lint(ctx context.Context, f *lintFlags, paths []string) error {
	linter, err := a.newLinter(f)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(a.stdout, 64<<10)
	var printer lintPrinter = newLintText(out, f.stats)
	if f.format == report.JSON {
		printer = &lintJSON{out: out}
	}

	summary := lintSummary{ByRule: make(map[lint.Rule]int)}
	search := lint.Search{Paths: paths, Except: slices.Concat(f.dicts, f.allow), Options: f.reading, Jobs: f.jobs}
	for result := range linter.Files(ctx, search) {
		summary.count(result)
		if result.Err != nil || len(result.Notes) > 0 {
			out.Flush() // to keep the order on a terminal; an error comes again below
			a.tell(result.Notes...)
		}
		if result.Err != nil {
			a.tell(result.Err.Error())
		}
		if !result.PassedOver {
			if err := printer.file(result); err != nil {
				return fmt.Errorf("cannot write the findings: %w", err)
			}
		}
	}
	switch {
	case ctx.Err() != nil:
		return errors.Join(ctx.Err(), out.Flush())
	case summary.Puzzles+summary.Unreadable == 0:
		return fmt.Errorf("found no puzzles in %s, and passed over %s", strings.Join(paths, ", "), counted(summary.PassedOver, "other file"))
	}
	if err := cmp.Or(printer.end(summary), out.Flush()); err != nil {
		return fmt.Errorf("cannot write the findings: %w", err)
	}
	switch {
	case summary.Unreadable > 0:
		return badInput
	case summary.Findings > 0:
		return answerIsNo
	}
	return nil
}
