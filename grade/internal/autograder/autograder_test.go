package autograder

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"testing"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/grade/internal/marks"
)

// mixedGrade has an item of each sort: earned, missed, a cost, and extra credit that is missed in part.
func mixedGrade() *marks.Grade {
	return &marks.Grade{
		Submission: &intake.Submission{Name: "<b>&"}, Score: 30, Max: 40, Mean: 4.5,
		Items: []marks.Item{
			{Name: "earned", Points: 30, Max: 30},
			{Name: "missed", Points: 2, Max: 10, Failed: true, Reason: "a < b"},
			{Name: "cost", Points: -5, Failed: true},
			{Name: "extra", Points: 3, Max: 5, Extra: true, Failed: true},
		},
	}
}

func TestGradescopesTestsAddUpToTheScore(t *testing.T) {
	var out bytes.Buffer
	var got struct {
		Score  float64
		Format string `json:"output_format"`
		Tests  []struct {
			Score  float64
			Max    float64 `json:"max_score"`
			Status string
		}
		Leaderboard []struct{ Order string }
	}
	if err := WriteGradescope(&out, mixedGrade()); err != nil || json.Unmarshal(out.Bytes(), &got) != nil {
		t.Fatalf("got %v and %s", err, &out)
	}
	if want := "{30 text [{30 30 passed} {2 10 failed} {-5 0 failed} {3 0 failed}] [{asc} {desc}]}"; fmt.Sprint(
		got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestCanvasGetsOnlyItsOwnNumbersAsIDs(t *testing.T) {
	g := mixedGrade()
	g.Score, g.Students = 30.25, []intake.Student{
		{Name: "first", ID: "11", System: intake.Canvas},
		{Name: "Second, A", ID: "12", Email: "second@example.edu", System: intake.Gradescope},
		{Name: "third", ID: "13", System: intake.Moodle},
	}
	const want = `Student,ID,SIS User ID,SIS Login ID,Section,Tourney
Points Possible,,,,,40
first,11,,,,30.25
"Second, A",,12,second@example.edu,,30.25
third,,,,,30.25
`
	var out bytes.Buffer
	if err := WriteCanvas(&out, []*marks.Grade{g}); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestSubmittysScoreIsAShareOfAtMostOne(t *testing.T) {
	for score, want := range map[float64]string{0: "{0 failure}", 30: "{0.75 warning}", 45: "{1 success}"} {
		g := mixedGrade()
		g.Score = score
		var out bytes.Buffer
		var got struct {
			Data struct {
				Score  float64
				Status string
			}
		}
		if err := WriteSubmitty(&out, g); err != nil || json.Unmarshal(out.Bytes(), &got) != nil ||
			fmt.Sprint(got.Data) != want {
			t.Errorf("%v points give %v and %s, want %s", score, err, &out, want)
		}
	}
}

func TestJUnitSkipsExtraCreditAndKeepsNamesAsText(t *testing.T) {
	var out bytes.Buffer
	var got struct {
		Suite struct {
			Name     string `xml:"name,attr"`
			Tests    int    `xml:"tests,attr"`
			Failures int    `xml:"failures,attr"`
			Skipped  int    `xml:"skipped,attr"`
		} `xml:"testsuite"`
	}
	if err := WriteJUnit(&out, []*marks.Grade{mixedGrade()}); err != nil || xml.Unmarshal(out.Bytes(), &got) != nil {
		t.Fatalf("got %v and %s", err, &out)
	}
	if fmt.Sprint(got.Suite) != "{<b>& 4 2 1}" {
		t.Errorf("got %+v", got.Suite)
	}
}
