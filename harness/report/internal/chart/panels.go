package chart

// This file has the charts with several panels, each on a scale of its own: [DotPlots] and [Sweeps].

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tourney/tourney/internal/document"
)

// An Estimate is a value with its interval. The zero Estimate is one that is missing.
type Estimate struct {
	Known  bool
	Value  float64
	Margin float64 // half the width of the interval, or 0 for none
	Best   bool    // for [DotPlots]
	Remark string  // for [DotPlots]: why it is missing
}

// fitEstimates makes axis span the estimates and their intervals. It is logarithmic if the largest
// value is more than three times the smallest. An interval that reaches below zero runs off the axis.
func (a Axis) fitEstimates(axis *plot.Axis, estimates []Estimate, ticks int) {
	var values, ends []float64
	for _, e := range estimates {
		if e.Known {
			values, ends = append(values, e.Value), append(ends, e.Value-e.Margin, e.Value+e.Margin)
		}
	}
	if len(values) == 0 {
		axis.Min, axis.Max, axis.Tick.Marker = 0, 1, plot.ConstantTicks{}
		return
	}
	a.Log = slices.Min(values) > 0 && (a.Log || slices.Max(values) > 3*slices.Min(values))
	a.fit(axis, append(values, slices.DeleteFunc(ends, func(end float64) bool { return end <= 0 })...), ticks)
	if a.Log {
		axis.Label.Text += " (log)"
	}
}

// paint draws the estimate and its interval along an axis. at turns a value into its place.
func (e Estimate) paint(c draw.Canvas, glyph draw.GlyphStyle, axis *plot.Axis, at func(float64) vg.Point) {
	if e.Margin > 0 {
		c.StrokeLines(draw.LineStyle{Color: glyph.Color, Width: 1.25},
			[]vg.Point{at(max(e.Value-e.Margin, axis.Min)), at(e.Value + e.Margin)})
	}
	c.DrawGlyph(glyph, at(e.Value))
}

// intervalKey returns the key that explains the intervals, if there are any.
func intervalKey(estimates []Estimate, shape draw.GlyphDrawer) []key {
	if !slices.ContainsFunc(estimates, func(e Estimate) bool { return e.Margin > 0 }) {
		return nil
	}
	return []key{{"95% interval over the seeds", draw.GlyphStyle{Color: grey, Radius: 4.5, Shape: shape}}}
}

// level is the glyph of a horizontal line.
type level struct{}

func (level) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	c.StrokeLine2(draw.LineStyle{Color: style.Color, Width: 1.5}, at.X-style.Radius, at.Y, at.X+style.Radius, at.Y)
}

// perRow returns how many of n panels to put in a row, so that the rows are about equally full.
func perRow(n, most int) int {
	rows := (n + most - 1) / most
	return (n + rows - 1) / rows
}

// DotPlots show an estimate for each name in each of several panels.
type DotPlots struct {
	Axis   Axis
	Names  []string
	Panels []DotPanel
}

// A DotPanel is one panel of [DotPlots].
type DotPanel struct {
	Title     string
	Estimates []Estimate // by name
}

func (d DotPlots) layOut(width Width) drawing {
	layout, columns, namesRoom := rows{names: shortenAll(d.Names), width: width, height: 11}, 1, vg.Length(0)
	titles := shortNames(d.Panels, func(p DotPanel) string { return p.Title })
	if width == Wide {
		layout.height, namesRoom = 16, widest(layout.names)+margin
		least := max(150, widest(titles)+2*margin, textWidth(d.Axis.Label+" (log)")+2*margin)
		columns = perRow(len(d.Panels), max(1, int((vg.Length(width)-namesRoom)/least)))
	}
	room := (vg.Length(width) - namesRoom) / vg.Length(columns)
	best := draw.GlyphStyle{Color: orange, Radius: 4, Shape: draw.BoxGlyph{}}

	var panels []drawing
	var all []Estimate
	for i, panel := range d.Panels {
		all = append(all, panel.Estimates...)
		p := newPlot(d.Axis.Label, "")
		d.Axis.fitEstimates(&p.X, panel.Estimates, int(room/38)+1)
		indent := namesRoom
		if layout.bare = i%columns > 0; layout.bare {
			indent = 0
		}
		layout.addTo(p, func(row int, c draw.Canvas, x func(float64) vg.Length) {
			e, y, glyph := panel.Estimates[row], c.Center().Y, dot(blue)
			if !e.Known {
				c.FillText(lettering(text.XCenter, text.YCenter), c.Center(), document.Safe(e.Remark))
				return
			}
			gridIn(c, p, x)
			c.StrokeLine2(stroke(faint, 0.75), c.Min.X, y, c.Max.X, y)
			if glyph.Radius = 2.75; e.Best {
				glyph = best
			}
			e.paint(c, glyph, &p.X, func(value float64) vg.Point { return vg.Point{X: x(value), Y: y} })
		})
		drawn, _ := plotted(p, indent+room, layout.totalHeight()+2*margin)
		panels = append(panels, titled(titles[i], indent, drawn))
	}
	return stack(legendOf(width, append([]key{{"best of the game", best}}, intervalKey(all, level{})...)...),
		flow(width, panels...))
}

// Sweeps show how estimates change along some options. Each option has its own legend and panels.
type Sweeps struct {
	Axis    Axis
	Options []Sweep
}

// A Sweep is one option of [Sweeps]. Its values are evenly spaced, since they need not be numbers.
type Sweep struct {
	Option string
	Values []string
	Lines  []string // their names
	Panels []SweepPanel
}

// A SweepPanel is one panel of a [Sweep].
type SweepPanel struct {
	Title     string
	Estimates [][]Estimate // by line, and then by value
}

// lineGlyph returns the glyph of a line. Neighbours differ in both colour and shape, and the first 56 all differ.
func lineGlyph(i int) draw.GlyphStyle {
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{},
		draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{}}
	return draw.GlyphStyle{Color: seriesInk(i), Radius: 3.5, Shape: shapes[i%len(shapes)]}
}

func (s Sweeps) layOut(width Width) drawing {
	var parts []drawing
	for _, sweep := range s.Options {
		var legend []key
		for i, name := range shortenAll(sweep.Lines) {
			legend = append(legend, key{name, lineGlyph(i)})
		}
		titles, room := shortNames(sweep.Panels, func(p SweepPanel) string { return p.Title }), vg.Length(width)
		if width == Wide {
			least := max(220, widest(shortenAll(sweep.Values))+160, widest(titles)+2*margin)
			room /= vg.Length(perRow(len(sweep.Panels), max(1, int(room/least))))
		}
		var panels []drawing
		var all []Estimate
		for i, title := range titles {
			all = append(all, slices.Concat(sweep.Panels[i].Estimates...)...)
			panels = append(panels, titled(title, 0, sweep.panel(sweep.Panels[i].Estimates, s.Axis, room)))
		}
		parts = append(parts, legendOf(width, append(legend, intervalKey(all, upright{})...)...),
			flow(width, panels...), space(2*margin))
	}
	return stack(parts...)
}

// panel draws one panel. The option's values run along the bottom, or down the side if they do not fit there.
func (s Sweep) panel(lines [][]Estimate, measure Axis, width vg.Length) drawing {
	const axisRoom = 70 // about what the y axis takes
	values, count := shortenAll(s.Values), vg.Length(len(s.Values))
	p := newPlot("", "")
	along, across, height, ticks := &p.X, &p.Y, min(200+8*vg.Length(len(lines)), 360), 6
	sideways := (widest(values)+2*margin)*count > width-axisRoom
	if sideways {
		along, across, height = &p.Y, &p.X, max(height, count*lineHeight+axisHeight+2*margin)
		along.Scale, ticks = plot.InvertedScale{Normalizer: plot.LinearScale{}}, max(2, int((width-widest(values))/60))
	}
	along.Label.Text, across.Label.Text = shorten(s.Option), measure.Label
	measure.fitEstimates(across, slices.Concat(lines...), ticks)
	var marks plot.ConstantTicks
	for i, value := range values {
		marks = append(marks, plot.Tick{Value: float64(i), Label: value})
	}
	along.Min, along.Max, along.Tick.Marker = -0.5, float64(count)-0.5, marks

	p.Add(grid(), painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i, line := range lines {
			// Each line is moved a little along the option, so that equal results do not hide each other.
			shift := (float64(i) - float64(len(lines)-1)/2) * min(0.06, 0.6/float64(len(lines)))
			var path []vg.Point
			for j, e := range line {
				place := func(value float64) vg.Point {
					if sideways {
						return at(value, float64(j)+shift)
					}
					return at(float64(j)+shift, value)
				}
				if e.Known {
					path = append(path, place(e.Value))
					e.paint(c, lineGlyph(i), across, place)
				}
			}
			if len(path) > 1 {
				c.StrokeLines(stroke(seriesInk(i), 1), path)
			}
		}
	}))
	drawn, _ := plotted(p, width, height)
	return drawn
}
