package marks

import (
	"regexp"
	"strings"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/harness/record"
)

// evidence returns a copy of a failure that is fit to show to its student, or
// nil for nil. The book has taken the instructor's paths out of it already.
func (m *marker) evidence(f *record.Failure) *record.Failure {
	if f == nil {
		return nil
	}
	shown := *f
	shown.Reason, shown.Detail = m.names.hide(f.Reason, m.Submission), m.names.hide(f.Detail, m.Submission)
	return &shown
}

// names maps each name that may show in a path, in lower case, to its submission. Those are
// the students' names, and the names of their folders.
type names map[string]*intake.Submission

func newNames(submissions []*intake.Submission) names {
	n := make(names)
	for _, s := range submissions {
		for _, student := range s.Students {
			n[strings.ToLower(student.Name)], n[strings.ToLower(student.FileName)] = s, s
		}
	}
	return n
}

var pathElement = regexp.MustCompile(`[^/\\\n"'<>]+[/\\]`)

// hide takes the names of other students out of the paths in a text. The compiler
// quotes such a path if a source includes a neighbour's file. Other words stay,
// since a name may well be a secret or a probe.
func (n names) hide(text string, own *intake.Submission) string {
	return pathElement.ReplaceAllStringFunc(text, func(element string) string {
		name, separator := element[:len(element)-1], element[len(element)-1:]
		switch s := n[strings.ToLower(name)]; {
		case s != nil && s != own:
			return "(another submission)" + separator
		case s != nil && len(own.Students) > 1: // all members of a group read the same text
			return "(your group)" + separator
		}
		return element
	})
}
