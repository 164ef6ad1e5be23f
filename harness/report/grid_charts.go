package report

// This file draws a grid: across its games, and along the options that it sweeps.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness/report/internal/chart"
	"github.com/tourney/tourney/internal/document"
)

// The charts of a [Grid].
const (
	AcrossGames Chart = "games" // each entrant's metric, with a panel for each game
	AlongSweeps Chart = "sweep" // the metric along each swept option, with a panel for each game
)

// GridCharts returns all charts of a [Grid].
func GridCharts() []Chart { return []Chart{AcrossGames, AlongSweeps} }

// WriteGridChart writes one chart of a metric as a file.
func WriteGridChart(w io.Writer, g *Grid, metric Metric, which Chart, format ChartFormat) error {
	if err := CheckGridChart(g, which); err != nil {
		return err
	}
	c, _ := g.view(metric, HTML).chart(which)
	if c == nil {
		return fmt.Errorf("no cell has a figure to show in the chart %q", which)
	}
	return format.write(w, c)
}

// CheckGridChart returns an error if a grid cannot have the chart, whatever its results. It reads only the
// names in the cells, so it can be asked before they are played.
func CheckGridChart(g *Grid, which Chart) error {
	if which == AlongSweeps && len(g.sweeps()) == 0 {
		return errors.New("nothing is swept: no two entrants of a game have names that differ only in the value " +
			`of one option; enter a player such as "lookahead:effort={1,2,4}"`)
	}
	return nil
}

// chart returns a chart and its description, or nil if it would be empty.
func (v gridView) chart(which Chart) (chart.Chart, string) {
	axis := chart.Axis{Label: strings.ToLower(v.metric.title())}
	if v.metric == Time {
		axis = timeAxis(axis.Label)
	}
	switch which {
	case AcrossGames:
		return v.gamesChart(axis), v.metric.title() + ", for each entrant on each game"
	case AlongSweeps:
		return v.sweepChart(axis), v.metric.title() + ", along each swept option"
	}
	return nil, ""
}

// figures returns the charts of the HTML page.
func (v gridView) figures() (doc document.Document) {
	for _, which := range GridCharts() {
		if c, label := v.chart(which); c != nil {
			doc = append(doc, document.Heading(label), newFigure(c, label))
		}
	}
	return doc
}

// plotted returns what a chart shows for a cell, which is nil if the entrant is not entered in the game.
func (v gridView) plotted(c *Cell) chart.Estimate {
	e, ok := c.estimate(v.metric)
	if !ok {
		return chart.Estimate{Remark: v.text(c)}
	}
	shown := chart.Estimate{Known: true, Value: e.mean, Best: v.isBest(c)}
	if e.sd > 0 {
		shown.Margin = e.margin
	}
	return shown
}

func (v gridView) gamesChart(axis chart.Axis) chart.Chart {
	if len(v.best) == 0 {
		return nil
	}
	plots := chart.DotPlots{Axis: axis, Names: v.Entrants()}
	for _, g := range v.Games {
		panel := chart.DotPanel{Title: g.Name}
		for _, entrant := range plots.Names {
			panel.Estimates = append(panel.Estimates, v.plotted(v.at(g.Name, entrant)))
		}
		plots.Panels = append(plots.Panels, panel)
	}
	return plots
}

func (v gridView) sweepChart(axis chart.Axis) chart.Chart {
	all := chart.Sweeps{Axis: axis}
	for _, s := range v.sweeps() {
		drawn := chart.Sweep{Option: s.option, Values: s.values, Lines: s.families}
		for _, g := range v.Games {
			panel, known := chart.SweepPanel{Title: g.Name}, false
			for _, family := range s.families {
				var line []chart.Estimate
				for _, value := range s.values {
					e := v.plotted(s.cells[sweepLine{g.Name, s.option, family}][value])
					line, known = append(line, e), known || e.Known
				}
				panel.Estimates = append(panel.Estimates, line)
			}
			if known {
				drawn.Panels = append(drawn.Panels, panel)
			}
		}
		if len(drawn.Panels) > 0 {
			all.Options = append(all.Options, drawn)
		}
	}
	if len(all.Options) == 0 {
		return nil
	}
	return all
}

// A sweepLine stands for the entrants of a game whose names differ only in the value of one option.
// Their family is the name without that option: for "a:x=1,y=2" and the option x, it is "a:y=2".
type sweepLine struct{ game, option, family string }

// A sweep is an option that has two or more values in some line.
type sweep struct {
	option           string
	families, values []string
	cells            map[sweepLine]map[string]*Cell // by line, and then by value
}

// sweeps returns the swept options of the grid, in the order of their first cells.
func (g *Grid) sweeps() (all []sweep) {
	type setting struct {
		sweepLine
		value string
	}
	var settings []setting
	cells := make(map[sweepLine]map[string]*Cell)
	for i, c := range g.Cells {
		player, list, _ := strings.Cut(c.Entrant, ":")
		options := slices.Sorted(strings.SplitSeq(list, ","))
		for j, option := range options {
			name, value, ok := strings.Cut(option, "=")
			if !ok {
				continue
			}
			others := strings.Join(slices.Concat(options[:j], options[j+1:]), ",")
			line := sweepLine{c.Game, name, player + mark(others != "", ":"+others)}
			if cells[line] == nil {
				cells[line] = make(map[string]*Cell)
			}
			cells[line][value], settings = &g.Cells[i], append(settings, setting{line, value})
		}
	}
	for _, s := range settings {
		if len(cells[s.sweepLine]) < 2 {
			continue
		}
		i := slices.IndexFunc(all, func(other sweep) bool { return other.option == s.option })
		if i < 0 {
			i, all = len(all), append(all, sweep{option: s.option, cells: cells})
		}
		if !slices.Contains(all[i].families, s.family) {
			all[i].families = append(all[i].families, s.family)
		}
		if !slices.Contains(all[i].values, s.value) {
			all[i].values = append(all[i].values, s.value)
		}
	}
	for _, s := range all {
		slices.SortStableFunc(s.values, numbersFirst)
	}
	return all
}

// numbersFirst orders numbers by size. All other values are equal, and come after them.
func numbersFirst(a, b string) int {
	size := func(s string) float64 {
		if x, err := strconv.ParseFloat(s, 64); err == nil {
			return x
		}
		return math.Inf(1)
	}
	return cmp.Compare(size(a), size(b))
}
