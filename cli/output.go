package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report"
	"github.com/tourney/tourney/internal/store"
)

// An output holds the flags --format and --out of a command that ends with a run record or a
// solution.
type output struct {
	format  report.Format
	path    string          // where to store the record, or empty
	full    bool            // text is the whole report, not the summary
	weights *report.Weights // by which the report ranks, or nil
}

// addFlags adds --format and --out to cmd.
func (o *output) addFlags(cmd *cobra.Command) {
	addFormatFlag(cmd, &o.format, report.Formats()...)
	cmd.Flags().Var((*pathFlag)(&o.path), "out", "store the run record in this `FILE`, for report, compare and merge")
}

// check refuses an --out that is named like a report, or lies in a folder that is
// not there. Either is more often a slip than a wish.
func (o *output) check() error {
	reports := map[string]report.Format{
		".html": report.HTML, ".htm": report.HTML, ".md": report.Markdown, ".csv": report.CSV, ".tex": report.LaTeX,
	}
	if format, ok := reports[strings.ToLower(filepath.Ext(o.path))]; ok {
		return fmt.Errorf("--out stores the run record, which is JSON; "+
			"for a report in %q, use --format %s and redirect standard output", o.path, format)
	}
	return checkFolderOf(o.path)
}

func checkFolderOf(path string) error {
	if dir := filepath.Dir(path); !store.Exists(dir) {
		return fmt.Errorf("cannot write %q: the directory %q does not exist", path, dir)
	}
	return nil
}

// openOut reserves the --out file of a command, once it is sure that neither that
// nor the command's other outputs would replace an input or a foreign file.
func openOut[T any](a *app, kind store.Kind[T], o *output, inputs []string,
	others ...store.Output) (*store.File[T], error) {
	if err := cmp.Or(o.check(), store.Check(inputs, append(others, kind.Output(o.path))...)); err != nil {
		return nil, err
	}
	return kind.Open(o.path, func(note string) { a.tell(note) })
}

// deliver stores run in file, and prints it. If one of the two fails, the other
// still saves the results. It returns the path that run is stored at.
func (o *output) deliver(a *app, file *store.File[record.Run], run *record.Run) (string, error) {
	path, err := file.Save(run)
	return path, errors.Join(err, o.print(a, run))
}

// noteInterruption says what is left of an interrupted run or search, whose
// result is stored at path.
func noteInterruption[T any](a *app, file *store.File[T], path string) {
	switch {
	case file.Journal == "":
		a.notef("interrupted, so the results are partial; a command with --out FILE can be resumed")
	case path != file.Path:
		a.notef("interrupted, so %s stays as it was, and the partial results are in %s; "+
			"the same command with --resume goes on", file.Path, path)
	default:
		a.notef("interrupted, so the results are partial; the same command with --resume goes on")
	}
}

// resumeFrom looks for the work that --resume is to go on with. It returns the
// stored result if that is finished, and tells the user if there is no work at all.
func resumeFrom[T any](a *app, file *store.File[T]) (finished *T, err error) {
	if file.Journal == "" {
		return nil, errors.New("--resume needs the --out file of the run to be resumed")
	}
	if finished = file.Finished(); finished == nil && !store.Exists(string(file.Journal)) {
		a.notef("there is no %s to resume from, so the work starts at the beginning", file.Journal)
	}
	return finished, nil
}

func (o *output) print(a *app, run *record.Run) error {
	var err error
	if o.format == report.Text && !o.full {
		err = report.WriteSummary(a.stdout, run, asFlag)
	} else {
		err = report.Write(a.stdout, run, report.Options{Format: o.format, Style: asFlag, Weights: o.weights})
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
