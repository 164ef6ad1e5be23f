package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report/internal/chart"
	"github.com/tourney/tourney/internal/document"
)

// A Chart is one of the charts of the HTML report.
type Chart string

// The charts. A crossword bench has only CallTimes.
const (
	Distribution      Chart = "distribution" // each player's games by number of probes
	ProbesAgainstTime Chart = "probes-time"  // the mean against the time that it took
	CallTimes         Chart = "call-times"   // set-up and calls against their budgets
)

// Charts returns all charts of a run.
func Charts() []Chart { return []Chart{Distribution, ProbesAgainstTime, CallTimes} }

// A ChartFormat is a kind of file for a chart.
type ChartFormat string

// The formats of a chart.
const (
	SVG ChartFormat = "svg" // for light and dark pages
	PDF ChartFormat = "pdf" // for white paper, with its font embedded
)

// ChartFormats returns all formats of a chart, the default first.
func ChartFormats() []ChartFormat { return []ChartFormat{SVG, PDF} }

func (f ChartFormat) write(w io.Writer, c chart.Chart) error {
	if f == PDF {
		return chart.WritePDF(w, c)
	}
	_, err := io.WriteString(w, chart.SVG(c, chart.Wide))
	return err
}

// WriteChart writes one chart of a run as a file.
// A chart has no place for a warning, so the run must be complete.
func WriteChart(w io.Writer, run *record.Run, which Chart, format ChartFormat) error {
	v := newView(run, Options{Format: HTML})
	if !v.complete() {
		return fmt.Errorf("a chart needs a complete run, and this one is only part of one (%s)", v.coverage())
	}
	c, _ := v.chart(which)
	if c == nil {
		return fmt.Errorf("this run has nothing to show in the chart %q", which)
	}
	return format.write(w, c)
}

// chart returns a chart and its description, or nil if it would be empty.
func (v view) chart(which Chart) (chart.Chart, string) {
	switch which {
	case Distribution:
		return v.distributionChart(), "Each player's games by number of probes"
	case ProbesAgainstTime:
		return v.probesAgainstTime(), "Each player's mean number of probes against its time"
	case CallTimes:
		return v.callTimes(), "Each entrant's set-up and call times against the budgets"
	}
	return nil, ""
}

// figure returns a chart for a page, which is empty in any other format.
func (v view) figure(which Chart) document.Figure {
	if v.format != HTML {
		return document.Figure{}
	}
	return newFigure(v.chart(which))
}

func newFigure(c chart.Chart, label string) document.Figure {
	if c == nil {
		return document.Figure{}
	}
	return document.Figure{Label: label, Wide: chart.SVG(c, chart.Wide), Narrow: chart.SVG(c, chart.Narrow)}
}

func (v view) distributionChart() chart.Chart {
	players := v.scored()
	if len(players) == 0 {
		return nil
	}
	longest := 0
	for _, e := range players {
		longest = max(longest, *e.Max)
	}
	// The axis ends at twice the longest game of the player in the middle of the ranking, or at
	// maxBins if that is more. Otherwise one player with very long games would squeeze all the
	// others into a single bar.
	shown := min(longest, max(maxBins, 2**players[len(players)/2].Max))
	width := binWidth(shown)
	bins := (shown-1)/width + 1

	h := chart.Histograms{Label: "probes in a game", BinWidth: width, Open: longest > bins*width}
	for _, e := range players {
		row := chart.Histogram{Name: e.label(), Mean: *e.Mean, Remark: fmt.Sprintf("mean %.2f", *e.Mean)}
		for _, games := range binned(e.Histogram, width, bins) {
			row.Shares = append(row.Shares, float64(games)/float64(e.Solved))
		}
		if e.failed() {
			row.Remark = "failed; " + row.Remark
		}
		h.Rows = append(h.Rows, row)
	}
	return h
}

func timeAxis(label string) chart.Axis {
	return chart.Axis{Label: label, Log: true, Format: roundSeconds}
}

// meanAxis returns an axis for mean probes. It is logarithmic if the largest mean is more than
// three times the smallest.
func meanAxis(series []chart.Series) chart.Axis {
	var means []float64
	for _, s := range series {
		for _, p := range s.Points {
			means = append(means, p.Y)
		}
	}
	return chart.Axis{Label: "mean probes a game", Log: slices.Max(means) > 3*slices.Min(means)}
}

// probesAgainstTime returns the chart of each player's mean against its time, or nil if no player
// has both. A line joins the players of one family, which differ only in their option "effort".
func (v view) probesAgainstTime() chart.Chart {
	var order []string
	families := make(map[string][]entrant)
	for _, e := range v.those(func(e entrant) bool { return e.Mean != nil && !e.failed() && e.Seconds > 0 }) {
		family, _ := splitEffort(e)
		if families[family] == nil {
			order = append(order, family)
		}
		families[family] = append(families[family], e)
	}
	if len(order) == 0 {
		return nil
	}
	var all []chart.Series
	for _, family := range order {
		all = append(all, effortSeries(family, families[family]))
	}
	return chart.Scatter{X: timeAxis("time for set-up and all calls"), Y: meanAxis(all), Series: all}
}

// effortSeries returns the points of one family of players, the fastest first.
func effortSeries(family string, members []entrant) chart.Series {
	series := chart.Series{Name: family}
	for _, e := range members {
		point := chart.Point{X: e.Seconds, Y: *e.Mean, Name: e.timeLabel()}
		// The legend names the family, so a point needs only its effort, unless the user gave it a
		// name.
		if _, effort := splitEffort(e); len(members) > 1 && point.Name == e.Origin.Spec {
			point.Label = cmp.Or(effort, "default")
		}
		series.Points = append(series.Points, point)
	}
	slices.SortStableFunc(series.Points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	return series
}

// splitEffort returns a player's family and its effort. For a built-in player such as
// "name:effort=5,x=1", they are "name:x=1" and "effort=5". Any other entrant is a family of its
// own.
func splitEffort(e entrant) (family, effort string) {
	if e.Origin.Flag != "player" {
		return strconv.Quote(e.Name), ""
	}
	family, list, _ := strings.Cut(e.Origin.Spec, ":")
	separator := ":"
	for _, option := range slices.Sorted(strings.SplitSeq(list, ",")) {
		switch {
		case strings.HasPrefix(option, "effort="):
			effort = option
		case option != "":
			family, separator = family+separator+option, ","
		}
	}
	return family, effort
}

func (v view) callTimes() chart.Chart {
	t := chart.Timings{Axis: timeAxis("time")}
	if v.shareBudgets() {
		t.SetupBudget, t.CallBudget = v.Budgets.SetupSeconds, v.Budgets.CallSeconds
	}
	for _, e := range v.those(func(e entrant) bool { return max(e.SetupSeconds, e.SlowestCallSeconds) > 0 }) {
		t.Rows = append(t.Rows, chart.Timing{
			Name: e.timeLabel(), Setup: e.SetupSeconds,
			Median: e.MedianCallSeconds, P99: e.P99CallSeconds, Slowest: e.SlowestCallSeconds,
		})
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return t
}
