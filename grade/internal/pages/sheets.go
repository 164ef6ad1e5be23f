// Package pages presents grades to people. The instructor gets two sheets, [Grades] and
// [Intake], the page [Class], and a [Summary] for the terminal. Each student gets a page of
// [Feedback].
package pages

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/grade/internal/marks"
	"github.com/tourney/tourney/internal/document"
)

// WriteSheet writes a table as CSV with a byte-order mark, without which Excel
// takes UTF-8 for the system's own encoding.
func WriteSheet(w io.Writer, t *document.Table) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return t.WriteCSV(w)
}

// Grades returns the gradebook, with a row for each student. The members of a
// group have the same grade.
func Grades(c *marks.Class) *document.Table {
	type cell struct {
		document.Column
		text string
	}
	twins := twinsByName(c)
	row := func(s intake.Student, g *marks.Grade) []cell {
		cells := []cell{
			{document.Left("name"), s.Name},
			{document.Right("score"), marks.Points(g.Score)},
			{document.Right("max_score"), marks.Points(g.Max)},
			{document.Left("verdict"), string(g.Verdict)},
			{document.Right("solved"), strconv.Itoa(g.Solved)},
			{document.Right("played"), strconv.Itoa(g.Played)},
			{document.Right("mean"), mean(g.Mean, 4)},
		}
		if c.HasMeans {
			var interval [2]float64
			if g.Interval != nil {
				interval = *g.Interval
			}
			cells = append(cells,
				cell{document.Right("mean_low"), mean(interval[0], 4)},
				cell{document.Right("mean_high"), mean(interval[1], 4)},
				cell{document.Left("varies"), mark(g.Varies, "varies")},
				cell{document.Right("setups"), strconv.Itoa(g.Setups)},
				cell{document.Left("game_class"), g.Game})
		}
		return append(cells,
			cell{document.Left("rules_broken"), strings.Join(g.RulesBroken, "; ")},
			cell{document.Left("reason"), g.Reason},
			cell{document.Left("repairs"), strings.Join(g.Repairs, "; ")},
			cell{document.Left("built"), strings.Join(g.Built, ", ")},
			cell{document.Left("notes"), strings.Join(g.Remarks, "; ")},
			cell{document.Left("identical_to"), strings.Join(twins[g.Name], ", ")},
			cell{document.Left("late"), mark(g.Late, "late")},
			cell{document.Left("id"), s.ID},
			cell{document.Left("email"), s.Email},
			cell{document.Left("feedback"), FeedbackPath(s)})
	}

	var columns []document.Column
	for _, c := range row(intake.Student{}, &marks.Grade{Submission: new(intake.Submission)}) {
		columns = append(columns, c.Column)
	}
	t := document.New(columns...)
	for _, g := range c.Grades {
		for _, s := range g.Students {
			var texts []string
			for _, c := range row(s, g) {
				texts = append(texts, c.text)
			}
			t.Add(texts...)
		}
	}
	return t
}

// twinsByName returns, for each submission that has any, the others that are the same.
func twinsByName(c *marks.Class) map[string][]string {
	others := make(map[string][]string)
	for _, group := range c.Twins {
		for i, name := range group {
			others[name] = slices.Delete(slices.Clone(group), i, i+1)
		}
	}
	return others
}

// Intake returns the account of the download, with a row for each file, and for
// each student who has none.
func Intake(c *marks.Class) *document.Table {
	t := document.New(document.Left("file"), document.Left("name"), document.Left("used"), document.Left("reason"))
	add := func(name string, files []intake.File) {
		for _, f := range files {
			switch {
			case f.Copy != "":
				t.Add(f.Path, name, "yes", "is compiled as "+f.Copy)
			case f.Opened:
				t.Add(f.Path, name, "yes", f.Reason)
			default:
				t.Add(f.Path, name, "no", f.Reason)
			}
		}
	}
	for _, g := range c.Grades {
		if add(g.Name, g.Files); len(g.Files) == 0 {
			t.Add("", g.Name, "no", g.Problem)
		}
	}
	add("", c.Unowned)
	return t
}

// FeedbackDir is the folder of the students' pages.
const FeedbackDir = "feedback"

// FeedbackPath returns where a student's page is, from the folder of the grades.
func FeedbackPath(s intake.Student) string { return FeedbackDir + "/" + s.FileName + ".html" }

// mean writes a mean, or nothing for 0, which stands for none.
func mean(value float64, decimals int) string {
	return mark(value > 0, fmt.Sprintf("%.*f", decimals, value))
}

func mark(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
