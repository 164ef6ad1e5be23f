package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/grade"
	"github.com/tourney/tourney/grade/autograder"
	"github.com/tourney/tourney/grade/exam"
	"github.com/tourney/tourney/grade/intake"
	"github.com/tourney/tourney/grade/outdir"
	"github.com/tourney/tourney/grade/pages"
	"github.com/tourney/tourney/grade/rubric"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
	"github.com/tourney/tourney/internal/store"
)

// gradeFlags are the flags that both assignments have.
type gradeFlags struct {
	cmd         *cobra.Command
	opts        harness.Options
	out, rubric string
	format      string
	one         bool
	printRubric bool
}

// register adds the flags to cmd, whose entrants play items: secrets or puzzles.
func (f *gradeFlags) register(cmd *cobra.Command, items string) {
	f.cmd, f.format = cmd, "text"
	flags := cmd.Flags()
	flags.Var((*pathFlag)(&f.out), "out", "write the sheets, the pages and the results to `DIR`")
	flags.Var((*pathFlag)(&f.rubric), "rubric", "a TOML `FILE` that changes the default rubric")
	flags.BoolVar(&f.printRubric, "print-rubric", false, "print the default rubric, and grade nothing")
	flags.BoolVar(&f.one, "one", false, "take SUBMISSIONS for a single student's")
	addChoiceFlag(cmd, &f.format, "format", "print the grades in this `FORMAT`", []string{"text", "csv", "gradescope", "submitty", "junit"})
	flags.BoolVar(&f.opts.Resume, "resume", false, "go on with the interrupted grading of the same --out")
	addLimitFlags(cmd, &f.opts)
	addPlayingFlags(cmd, &f.opts, items)
	addSandboxFlags(cmd, &f.opts)
	// Grading always keeps going. The flag is there for those who know it from run.
	flags.Lookup("keep-going").Hidden = true
	_ = cmd.MarkFlagDirname("out") // fails only for a flag that does not exist

	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 || len(args) == 0 && !f.printRubric {
			return fmt.Errorf("grade %s takes one folder or zip, which holds all submissions, but got %d", cmd.Name(), len(args))
		}
		return f.check()
	}
}

func (f *gradeFlags) check() error {
	switch {
	case f.opts.Resume && f.out == "":
		return errors.New("--resume needs the --out folder of the grading to be resumed")
	case f.printRubric && f.rubric != "":
		return errors.New("--print-rubric prints the default, so it cannot go with --rubric")
	case !f.one && (f.format == "gradescope" || f.format == "submitty"):
		return fmt.Errorf("--format %s holds one student's result, so it needs --one", f.format)
	}
	return checkOptions(f.cmd, f.opts)
}

// A course is an assignment, with what the command needs to know of it.
type course struct {
	exam.Assignment
	kind record.Kind
	list string // the path of the word list or the dictionary, if the user has named one
	// defaults returns the text of the default rubric, which may depend on the book.
	defaults func(context.Context, *exam.Book) (string, error)
}

// grade does what both assignments' commands do.
func (a *app) grade(ctx context.Context, f *gradeFlags, c course, args []string) error {
	if f.printRubric {
		return a.printRubric(ctx, f, c)
	}
	opts := f.opts
	unconfined, err := opts.Sandbox.Check()
	if err != nil {
		return err
	}

	// Without --out, the folder holds only the sources and the results, and goes afterwards.
	dir := f.out
	if dir == "" {
		if dir, err = os.MkdirTemp("", "tourney-grade-"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	opts.OnNote = func(note string) { a.tell(note) }
	grading := outdir.Grading{Kind: c.kind, Download: args[0], Inputs: []string{c.list, f.rubric}, One: f.one}
	out, err := outdir.Open(dir, grading, opts.OnNote)
	if err != nil {
		return err
	}
	defer out.Close()
	if f.out != "" {
		opts.Journal = out.Journal()
	}
	download, err := intake.Read(ctx, args[0], out.Place, intake.Options{Classes: c.Classes(), One: f.one})
	if err != nil {
		return err
	}

	results := out.Results()
	book, err := exam.Open(out, c.Assignment, opts)
	if err != nil {
		return err
	}
	if book.Outdated {
		a.notef("%s is of another list, other options or another release, so everyone is played again", results)
	}
	// A mistake in the rubric must show before the long part.
	defaults, err := c.defaults(ctx, book)
	if err != nil {
		return err
	}
	points, err := a.loadRubric(out, defaults, f.rubric)
	if err != nil {
		return err
	}
	nextBar, clearBar := a.titledBars()
	reused, err := book.Examine(ctx, download.Submissions, nextBar)
	switch clearBar(); {
	case ctx.Err() != nil && f.out != "":
		a.notef("interrupted, so no grades are written; the same command with --resume goes on")
		return interrupted
	case err != nil:
		return err
	case reused > 0:
		a.notef("%s played already, as %s has it; delete that file to play everything again", document.Count(reused, "unchanged submission"), results)
	}

	class := grade.New(c.kind, download, book, points, f.out != "")
	if f.out != "" {
		if class.Run != nil {
			class.Run.Command = a.command(a.args...)
		}
		if err := out.WriteGrades(class, unconfined); err != nil {
			return err
		}
		defer a.notef("%s", out.Guide())
	}
	if err := printGrades(a.stdout, class, f); err != nil {
		return fmt.Errorf("cannot print the grades: %w", err)
	}
	return nil
}

// loadRubric reads the rubric at path, and keeps a copy in the folder of the grades.
// Without a path it reads that copy, so that a forgotten flag changes nobody's points.
func (a *app) loadRubric(out *outdir.Dir, defaults, path string) (points *rubric.Rubric, err error) {
	stored, missing := out.StoredRubric()
	if path == "" {
		if path = stored; missing != nil {
			return nil, missing
		} else if stored != "" {
			a.notef("grading by %s, the rubric of the last grading; --rubric names another", stored)
		}
	}
	if points, err = rubric.Load(defaults, path); err != nil || path == "" || store.SameFile(path, stored) {
		return points, err
	}
	return points, out.KeepRubric(points.Text)
}

func (a *app) printRubric(ctx context.Context, f *gradeFlags, c course) error {
	book, err := exam.Open(nil, c.Assignment, f.opts)
	if err != nil {
		return err
	}
	text, err := c.defaults(ctx, book)
	if err == nil {
		_, err = io.WriteString(a.stdout, text)
	}
	return err
}

func printGrades(w io.Writer, class *grade.Class, f *gradeFlags) error {
	switch first := class.Grades[0]; {
	case f.format == "csv":
		return pages.Grades(class).WriteCSV(w)
	case f.format == "gradescope":
		return autograder.WriteGradescope(w, first)
	case f.format == "submitty":
		return autograder.WriteSubmitty(w, first)
	case f.format == "junit":
		return autograder.WriteJUnit(w, class.Grades)
	case f.one:
		return pages.Feedback(class, first, first.Students[0]).WriteText(w)
	}
	return pages.Summary(class).WriteText(w)
}
