package grade

import (
	"io"

	"github.com/tourney/tourney/grade/internal/autograder"
	"github.com/tourney/tourney/grade/internal/marks"
	"github.com/tourney/tourney/grade/internal/pages"
)

// A Class holds the grades of a download. Its field Grades has one for each
// submission, with the Name, the Score and the Items that add up to it.
type Class struct {
	*marks.Class
	// Guide is a sentence that says where the grades are stored. It is empty if they are not.
	Guide string

	one bool // the download was a single student's
}

// A Format is a form in which grades can be written.
type Format string

// The formats of [Class.Write].
const (
	Text       Format = "text"   // a summary of the class, or a single student's feedback
	CSV        Format = "csv"    // the gradebook
	Canvas     Format = "canvas" // the gradebook, as Canvas imports it
	Gradescope Format = "gradescope"
	Submitty   Format = "submitty"
	JUnit      Format = "junit"
)

// Formats returns all formats, the default first.
func Formats() []Format { return []Format{Text, CSV, Canvas, Gradescope, Submitty, JUnit} }

// HoldsOne reports whether the format has room for only one student's result.
func (f Format) HoldsOne() bool { return f == Gradescope || f == Submitty }

// Write writes the grades in a format.
func (c *Class) Write(w io.Writer, format Format) error {
	switch first := c.Grades[0]; {
	case format == CSV:
		return pages.Grades(c.Class).WriteCSV(w)
	case format == Canvas:
		return autograder.WriteCanvas(w, c.Grades)
	case format == Gradescope:
		return autograder.WriteGradescope(w, first)
	case format == Submitty:
		return autograder.WriteSubmitty(w, first)
	case format == JUnit:
		return autograder.WriteJUnit(w, c.Grades)
	case c.one:
		return pages.Feedback(c.Class, first, first.Students[0]).WriteText(w)
	}
	return pages.Summary(c.Class).WriteText(w)
}
