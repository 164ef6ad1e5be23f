package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report"
	"github.com/tourney/tourney/internal/atomicfile"
)

// An output is the --format and --out of a command that ends with a run record.
type output struct {
	format report.Format
	path   string // where to store the record, or empty
	full   bool   // text is the whole report, not the summary
}

// addFlags adds --format and --out to cmd.
func (o *output) addFlags(cmd *cobra.Command) {
	addFormatFlag(cmd, &o.format, report.Formats()...)
	cmd.Flags().Var((*pathFlag)(&o.path), "out", "store the run record in this `FILE`, for report, compare and merge")
}

// check refuses an --out that cannot be written. Call it before the work.
func (o *output) check() error {
	if o.path == "" {
		return nil
	}
	reports := map[string]report.Format{".html": report.HTML, ".htm": report.HTML, ".md": report.Markdown, ".csv": report.CSV, ".tex": report.LaTeX}
	if format, ok := reports[strings.ToLower(filepath.Ext(o.path))]; ok {
		return fmt.Errorf("--out stores the run record, which is JSON; for a report in %q, use --format %s and redirect standard output", o.path, format)
	}
	return checkWritable(o.path)
}

// checkWritable refuses a file that cannot be written. A folder that is not there
// is more often a typo than a wish for one.
func checkWritable(path string) error {
	if dir := filepath.Dir(path); !exists(dir) {
		return fmt.Errorf("cannot write %q: the directory %q does not exist", path, dir)
	}
	return atomicfile.Check(path)
}

// spare refuses an --out that is one of the files that the run reads.
func (o *output) spare(inputs []string) error {
	target, err := os.Stat(o.path)
	if err == nil && target.Mode().IsRegular() && slices.ContainsFunc(inputs, func(input string) bool {
		info, err := os.Stat(input)
		return err == nil && os.SameFile(info, target)
	}) {
		return fmt.Errorf("--out would overwrite %q, which the run reads; name another file", o.path)
	}
	return nil
}

// deliver stores run if --out asks for it, and prints it. If one of the two
// fails, the other still saves the results.
func (a *app) deliver(o *output, run *record.Run) error {
	return errors.Join(o.store(run), a.print(o, run))
}

func (o *output) store(run *record.Run) error {
	if o.path == "" {
		return nil
	}
	return run.WriteFile(o.path)
}

func (a *app) print(o *output, run *record.Run) error {
	var err error
	if o.format == report.Text && !o.full {
		err = report.WriteSummary(a.stdout, run)
	} else {
		err = report.Write(a.stdout, run, o.format)
	}
	if err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	return nil
}

// addFormatFlag adds a --format that takes one of formats, by default the first.
func addFormatFlag(cmd *cobra.Command, format *report.Format, formats ...report.Format) {
	*format = formats[0]
	addChoiceFlag(cmd, format, "format", "print the results in this `FORMAT`", formats)
}
