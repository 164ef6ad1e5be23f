package crossword

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

// picture is what the tests read back from an SVG.
type picture struct {
	Groups []struct {
		Rects []struct {
			X     int    `xml:"x,attr"`
			Y     int    `xml:"y,attr"`
			Fill  string `xml:"fill,attr"`
			Title string `xml:"title"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	} `xml:"g>g"`
	Bars struct {
		D string `xml:"d,attr"`
	} `xml:"g>path"`
	Circles []struct {
		X int `xml:"cx,attr"`
	} `xml:"g>circle"`
	Remarks []string `xml:"g>text"`
}

func drawSVG(t *testing.T, text string, p Picture) (got picture) {
	t.Helper()
	var out strings.Builder
	if err := parse(t, text).WriteSVG(&out, p); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(out.String()), &got); err != nil {
		t.Fatalf("%v in\n%s", err, &out)
	}
	return got
}

func TestSVGShowsLettersOnlyOnRequest(t *testing.T) {
	empty, filled := drawSVG(t, barred, Picture{}), drawSVG(t, barred, Picture{Filled: true})
	if len(empty.Groups) != 2 || len(empty.Groups[0].Rects) != 8 ||
		strings.Join(empty.Groups[1].Texts, "") != "12345" || empty.Bars.D != "M80 0v40M0 40h40" {
		t.Errorf("got %+v", empty)
	}
	if got, want := strings.Join(filled.Groups[2].Texts, " "), "A B C D XY F G"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSVGShowsCirclesAndShades(t *testing.T) {
	got := drawSVG(t, "## Grid\nCAT#\n## Design\nO { background: circle } S { background: #abc }\nSO.O\n", Picture{})
	if rects := got.Groups[0].Rects; rects[0].Fill != "#abc" || rects[1].Fill != "" || len(got.Circles) != 1 ||
		got.Circles[0].X != 60 {
		t.Errorf("got %+v", got)
	}
}

func TestSVGMarks(t *testing.T) {
	const markup = "<script>&\x1b"
	got := drawSVG(t, "Rebus: 1=<&>\n\n\n1AT\nO#U\n", Picture{Filled: true, Marks: []Mark{
		{Entry: "2-Down", Text: markup}, {Row: 1, Column: 1, Text: "block"},
		{Row: -1, Text: strings.Repeat("long ", 20)},
	}})
	var titles []string
	for _, r := range got.Groups[0].Rects {
		titles = append(titles, r.Title)
	}
	const shown = "<script>&\ufffd"
	if want := []string{"", "", shown, "", "block", shown}; !slices.Equal(titles, want) {
		t.Errorf("got the tooltips %q, want %q", titles, want)
	}
	if len(got.Remarks) != 4 || got.Remarks[0] != shown || got.Groups[2].Texts[0] != "<&>" {
		t.Errorf("got %+v", got)
	}
}
