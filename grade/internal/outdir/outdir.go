// Package outdir knows the layout of the folder that a grading writes. The
// instructor may keep and edit files there: see [store.Folder].
package outdir

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/text/option"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/grade/internal/marks"
	"github.com/tourney/tourney/grade/internal/pages"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/cpptext"
	"github.com/tourney/tourney/internal/store"
)

// What the folder holds, beside [pages.FeedbackDir].
const (
	gradesFile  = "grades.csv"
	intakeFile  = "intake.csv"
	classFile   = "class.html"
	runFile     = "run.json"
	resultsFile = "results.json"
	rubricFile  = "rubric-used.toml"
	sourcesDir  = "sources"
	ledgerFile  = ".tourney-grade" // it also marks the folder as a grading's
)

// A Dir is a folder for grades that no other process is using.
type Dir struct {
	*store.Folder
	earlier *record.Run // of the last grading, or nil
}

// A Grading is what [Open] must know of the grading that is to come.
type Grading struct {
	Kind     record.Kind
	Download string
	Inputs   []string // the other files that it reads
	One      bool     // the download is a single student's
}

// Open makes or takes over the folder at path. It refuses one that holds other
// work than an earlier grading of the same sort.
func Open(path string, g Grading, note func(string)) (*Dir, error) {
	in := func(name string) string { return filepath.Join(path, name) }
	count := func(pattern string) int {
		names, _ := fs.Glob(os.DirFS(path), pattern) // the pattern is sound
		return len(names)
	}
	earlier, _ := record.ReadFile(in(runFile)) // nil if there is none
	out := option.Named("out")
	switch {
	case !store.Exists(g.Download):
		return nil, fmt.Errorf("there is no folder or zip %q", g.Download)
	case within(path, g.Download):
		return nil, option.Errorf("%v %q lies in the download, which is never changed; name a folder outside %q",
			out, path, g.Download)
	case within(g.Download, in(sourcesDir)) || within(g.Download, in(pages.FeedbackDir)):
		return nil, option.Errorf("%q lies in a folder that %v %q replaces; name another %[2]v", g.Download, out, path)
	case g.One && max(count(pages.FeedbackDir+"/*.html"), count(sourcesDir+"/*/src")) > 1:
		return nil, option.Errorf("%s holds the grades of a class, which %v would replace; name another %v",
			path, option.Named("one"), out)
	case earlier != nil && earlier.Kind != g.Kind:
		return nil, option.Errorf("%s holds the results of another assignment; name another %v", path, out)
	}
	var outputs []store.Output
	isGraded := func(string) bool { return store.Exists(in(ledgerFile)) }
	for _, name := range []string{gradesFile, intakeFile, classFile, runFile, resultsFile} {
		outputs = append(outputs, store.Output{Path: in(name), What: "result of a grading", Is: isGraded})
	}
	if err := store.Check(g.Inputs, outputs...); err != nil {
		return nil, err
	}
	folder, err := store.OpenFolder(path, ledgerFile, note)
	return &Dir{folder, earlier}, err
}

// within reports whether a path, which need not exist, is a folder or lies in it.
func within(path, folder string) bool {
	outer, err := os.Stat(folder)
	if path, _ = filepath.Abs(path); err != nil {
		return false
	}
	for ; ; path = filepath.Dir(path) {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
		}
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		} else if path == filepath.Dir(path) {
			return false
		}
	}
}

// Results returns the file of all that has been played.
func (d *Dir) Results() string { return d.Path(resultsFile) }

// SaveResults writes the file that [Dir.Results] names.
func (d *Dir) SaveResults(fill func(io.Writer) error) error { return d.Write(resultsFile, fill) }

// Journal returns the file of the games that are not in the results yet.
func (d *Dir) Journal() string { return d.Path(runFile) + ".journal" }

// Guide says where to look for the grades.
func (d *Dir) Guide() string {
	return fmt.Sprintf("the grades are in %s, and %s leads to each student's page", d.Path(gradesFile),
		d.Path(classFile))
}

// StoredRubric returns the path of the copy that [Dir.KeepRubric] has made, or ""
// if the last grading went by the default rubric.
func (d *Dir) StoredRubric() (string, error) {
	// A folder without the copy tells of a rubric only by the command line in its run file.
	isRubricFlag := func(word string) bool { return word == "--rubric" || strings.HasPrefix(word, "--rubric=") }
	switch path := d.Path(rubricFile); {
	case store.Exists(path):
		return path, nil
	case d.earlier != nil && slices.ContainsFunc(d.earlier.Command, isRubricFlag):
		return "", option.Errorf("the last grading had a rubric, but there is no %s; "+
			"name it again with %v, or name the default, which %v prints",
			path, option.Named("rubric"), option.Named("print-rubric"))
	}
	return "", nil
}

// KeepRubric stores the text of a rubric, so that a later grading can go by it.
func (d *Dir) KeepRubric(text string) error { return d.Write(rubricFile, filledWith([]byte(text))) }

func filledWith(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// sourcesOf returns the folder for a student's sources. It is two deep, so that
// "../NAME" in an #include leads to no other student's.
func sourcesOf(s intake.Student) string { return path.Join(sourcesDir, s.FileName, "src") }

// Place is an [intake.Placer]. Any other C++ in the student's folder would be
// compiled too, so it is removed or set aside.
func (d *Dir) Place(s intake.Student, files map[string][]byte) (string, error) {
	dir := sourcesOf(s)
	isWanted := func(name string) bool {
		_, ok := files[strings.TrimPrefix(name, dir+"/")]
		return ok
	}
	err := d.Prune(dir, isWanted)
	// A folder that is not there yet holds no C++.
	_ = fs.WalkDir(os.DirFS(d.Path(".")), dir, func(name string, _ fs.DirEntry, _ error) error {
		if cpptext.IsCode(name) && !isWanted(name) {
			err = cmp.Or(err, d.SetAside(name))
		}
		return nil
	})
	for name, data := range files {
		err = cmp.Or(err, d.Write(path.Join(dir, name), filledWith(data)))
	}
	return d.Path(dir), err
}

// WriteGrades writes the sheets, the pages and the run file, and removes what an
// earlier grading wrote for students who are gone. The warning is that of
// [pages.Class].
func (d *Dir) WriteGrades(c *marks.Class, warning string) error {
	files := map[string]func(io.Writer) error{
		gradesFile: func(w io.Writer) error { return pages.WriteSheet(w, pages.Grades(c)) },
		intakeFile: func(w io.Writer) error { return pages.WriteSheet(w, pages.Intake(c)) },
		classFile: func(w io.Writer) error {
			page, err := pages.Class(c, warning)
			return cmp.Or(err, page.WriteHTML(w))
		},
	}
	if c.Run != nil {
		files[runFile] = c.Run.Write
	}
	built := make(map[string]bool) // the folders of the current sources
	for _, g := range c.Grades {
		built[sourcesOf(g.Students[0])] = g.Dir != ""
		for _, s := range g.Students {
			files[pages.FeedbackPath(s)] = func(w io.Writer) error { return pages.Feedback(c, g, s).WriteHTML(w) }
		}
	}
	// Old files go first, since a system that ignores case may take a new name for an old one.
	isCurrent := func(name string) bool { return files[name] != nil || built[path.Dir(name)] }
	err := cmp.Or(d.Prune(sourcesDir, isCurrent), d.Prune(pages.FeedbackDir, isCurrent), d.Prune(runFile, isCurrent))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err == nil {
			err = d.Write(name, files[name])
		}
	}
	return err
}
