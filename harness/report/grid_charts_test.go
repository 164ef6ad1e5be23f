package report

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report/internal/chart"
)

// gridOfNames returns a grid of one game, on which each entrant has had the means 4 and 5.
func gridOfNames(game string, entrants ...string) *Grid {
	g := &Grid{Games: []GridGame{{Name: game}}}
	for _, name := range entrants {
		scores := []Score{{Mean: 4}, {Mean: 5}}
		g.Cells = append(g.Cells, Cell{Game: game, Entrant: name, Verdict: record.OK, Scores: scores})
	}
	return g
}

func TestSweepsAreFoundInTheNames(t *testing.T) {
	for names, want := range map[string]string{
		"a:n=16 a:n=auto a:n=2 b:n=1 greedy": "n [a] [2 16 auto];",
		"a:x=p,y=1 a:y=1,x=o a:x=p,y=2":      "x [a:y=1] [p o];y [a:x=p] [1 2];",
		"a:x=1,y=1 a:x=2,y=2 b:x=2,y=1 a":    "",
	} {
		g, got := gridOfNames("g", strings.Fields(names)...), ""
		for _, s := range g.sweeps() {
			got += fmt.Sprintf("%s %v %v;", s.option, s.families, s.values)
		}
		err := WriteGridChart(io.Discard, g, MeanProbes, AlongSweeps, SVG)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q and the error %v, want %q", names, got, err, want)
		}
	}
}

func TestGamesChartHasIntervalsAndVerdicts(t *testing.T) {
	g := gridOfNames("g", "a", "b")
	g.Cells[1].Fail(Impossible, "")
	got := g.view(MeanProbes, HTML).gamesChart(chart.Axis{}).(chart.DotPlots).Panels[0].Estimates
	// Student's t for one degree of freedom is 12.706, and the standard error is 0.5.
	if s := fmt.Sprintf("%.2f ±%.2f, %s", got[0].Value, got[0].Margin, got[1].Remark); s != "4.50 ±6.35, impossible" {
		t.Errorf("the chart shows %s", s)
	}
}

func TestGridPageShowsItsChartsWithNamesAsText(t *testing.T) {
	var b strings.Builder
	check(t, WriteGrid(&b, gridOfNames("<i>g", "<i>:<i>=<i>1", "<i>:<i>=<i>2"), MeanProbes, HTML))
	if page := b.String(); strings.Count(page, "<svg") != 4 || strings.Contains(page, "<i>") ||
		!strings.Contains(page, ">&lt;i&gt;g</text>") {
		t.Errorf("the page lacks its two charts at two widths, or has a name as markup:\n%s", page)
	}
}
