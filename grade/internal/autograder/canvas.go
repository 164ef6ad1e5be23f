package autograder

import (
	"io"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/grade/internal/marks"
	"github.com/tourney/tourney/internal/document"
)

// WriteCanvas writes a gradebook that Canvas imports, with a row for each student.
//
// Canvas's lib/gradebook_importer.rb demands the columns before the score in this order. It looks
// for a student by ID, SIS User ID, SIS Login ID and name, in turn. The ID must be Canvas's own,
// because another system's number could give the grade to a different student.
func WriteCanvas(w io.Writer, grades []*marks.Grade) error {
	t := document.New(document.Left("Student"), document.Left("ID"), document.Left("SIS User ID"),
		document.Left("SIS Login ID"), document.Left("Section"), document.Right("Tourney"))
	if len(grades) > 0 {
		t.Add("Points Possible", "", "", "", "", marks.Points(grades[0].Max))
	}
	for _, g := range grades {
		for _, s := range g.Students {
			var canvasID, schoolID string
			switch s.System {
			case intake.Canvas:
				canvasID = s.ID
			case intake.Gradescope:
				schoolID = s.ID
			}
			t.Add(s.Name, canvasID, schoolID, s.Email, "", marks.Points(g.Score))
		}
	}
	return t.WriteCSV(w)
}
