package chart

// This file has the charts with one horizontal strip for each name: [Histograms] and [Timings].

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	rowsPerAxis = 15

	axisHeight vg.Length = 40 // about what the x axis takes, with its labels
	nameLift   vg.Length = 2  // how far a name above a strip stands clear of it
)

// rows lays out a chart that has a strip for each name, the first on top. The
// names stand to the left, or on a narrow chart above their strips.
type rows struct {
	names  []string // shortened already
	bare   bool     // on a wide chart, another panel to the left shows the names
	width  Width
	height vg.Length // of a strip, without its name
}

// slot returns a row's place from the top. A tall chart leaves a place free
// after every few rows, and repeats the labels of its x axis there.
func slot(row int) int { return row + row/rowsPerAxis }

func (r rows) slots() int { return slot(len(r.names)-1) + 1 }

// addTo sets up the y axis of p with the names, and calls paint for each strip when p is drawn.
// paint gets the strip's canvas, and a function that turns a value into its x coordinate.
func (r rows) addTo(p *plot.Plot, paint func(row int, strip draw.Canvas, x func(float64) vg.Length)) {
	p.Y.Min, p.Y.Max = -float64(r.slots()), 0
	var ticks plot.ConstantTicks
	for i, name := range r.names {
		if r.width == Wide && !r.bare {
			ticks = append(ticks, plot.Tick{Value: -float64(slot(i)) - 0.5, Label: name})
		}
	}
	p.Y.Tick.Marker = ticks
	p.Add(painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i, name := range r.names {
			top := -float64(slot(i))
			if i > 0 && i%rowsPerAxis == 0 {
				for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
					c.FillText(lettering(text.XCenter, text.YCenter), at(tick.Value, top+0.5), tick.Label)
				}
			}
			strip := c
			strip.Min.Y, strip.Max.Y = at(p.X.Min, top-1).Y, at(p.X.Min, top).Y
			if r.width == Narrow {
				strip.Max.Y -= lineHeight
				c.FillText(lettering(text.XLeft, text.YBottom), vg.Point{X: c.Min.X, Y: strip.Max.Y + nameLift}, name)
			}
			paint(i, strip, func(value float64) vg.Length { return at(value, 0).X })
		}
	}))
}

// gridIn draws faint lines at the ticks of the x axis. They stay within one strip, so that they cross no name.
func gridIn(strip draw.Canvas, p *plot.Plot, x func(float64) vg.Length) {
	for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		strip.StrokeLine2(stroke(faint, 0.75), x(tick.Value), strip.Min.Y, x(tick.Value), strip.Max.Y)
	}
}

func (r rows) totalHeight() vg.Length {
	height := r.height
	if r.width == Narrow {
		height += lineHeight
	}
	return vg.Length(r.slots())*height + axisHeight
}

// Histograms are bar charts above one another, on the same scales.
type Histograms struct {
	Label    string
	BinWidth int  // bin i holds the values from i*BinWidth+1 to (i+1)*BinWidth
	Open     bool // the last bin holds all larger values too
	Rows     []Histogram
}

// A Histogram is one row of [Histograms].
type Histogram struct {
	Name   string
	Shares []float64 // by bin; all rows have as many
	Mean   float64
	Remark string
}

func (h Histograms) layOut(width Width) drawing {
	layout := rows{names: shortNames(h.Rows, func(r Histogram) string { return r.Name }), width: width, height: 40}
	tallest := 0.0
	for _, row := range h.Rows {
		tallest = max(tallest, slices.Max(row.Shares))
	}
	step, bins := float64(h.BinWidth), len(h.Rows[0].Shares)

	p := newPlot(h.Label, "")
	p.X.Min, p.X.Max = 0.5, float64(bins)*step+0.5
	if width == Wide {
		p.X.Max *= 1.22 // room for the remarks
	}
	p.X.Tick.Marker = h.ticks(bins, 2*ticksAcross(width))
	meanLine := stroke(orange, 1.5)
	layout.addTo(p, func(i int, c draw.Canvas, x func(float64) vg.Length) {
		row, room := h.Rows[i], c.Size().Y-6
		c.StrokeLine2(stroke(faint, 1), c.Min.X, c.Min.Y, c.Max.X, c.Min.Y)
		for bin, share := range row.Shares {
			if share == 0 {
				continue
			}
			left, right := x((float64(bin)+0.06)*step+0.5), x((float64(bin)+0.94)*step+0.5)
			// A bar is at least one point high, so that even a single game can be seen.
			top := c.Min.Y + max(room*vg.Length(share/tallest), 1)
			c.FillPolygon(blue, []vg.Point{{X: left, Y: c.Min.Y}, {X: left, Y: top}, {X: right, Y: top},
				{X: right, Y: c.Min.Y}})
		}
		if row.Mean <= float64(bins)*step {
			c.StrokeLine2(meanLine, x(row.Mean), c.Min.Y, x(row.Mean), c.Min.Y+room+2)
		}
		at := vg.Point{X: c.Max.X, Y: c.Center().Y - fontSize/2}
		if width == Narrow {
			at.Y = c.Max.Y + nameLift
		}
		c.FillText(lettering(text.XRight, text.YBottom), at, row.Remark)
	})
	return withLegend(p, width, layout.totalHeight(),
		key{"share of games", draw.GlyphStyle{Color: blue, Radius: 4.5, Shape: draw.BoxGlyph{}}},
		key{"mean", draw.GlyphStyle{Color: orange, Radius: 4.5, Shape: upright{}}})
}

// ticks labels the top value of every bin, or of every few, and the last one.
func (h Histograms) ticks(bins, most int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	stride := int(math.Ceil(float64(bins) / float64(most)))
	for bin := bins; bin > 0; bin -= stride {
		value := bin * h.BinWidth
		label := fmt.Sprint(value)
		if h.Open && bin == bins {
			label += "+"
		}
		ticks = append(ticks, plot.Tick{Value: float64(value), Label: label})
	}
	return ticks
}

// upright is the glyph of a vertical line.
type upright struct{ dashed bool }

const dash, gap vg.Length = 4, 3

func (u upright) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	line := draw.LineStyle{Color: style.Color, Width: 1.5}
	if u.dashed {
		line.Dashes = []vg.Length{dash, gap}
	}
	c.StrokeLine2(line, at.X, at.Y-style.Radius, at.X, at.Y+style.Radius)
}

// Timings show each row's times on one logarithmic axis, beside their budgets.
// A time or a budget of 0 is left out.
type Timings struct {
	Axis                    Axis
	SetupBudget, CallBudget float64
	Rows                    []Timing
}

// A Timing is one row of [Timings].
type Timing struct {
	Name                        string
	Median, P99, Slowest, Setup float64
}

func (t Timings) layOut(width Width) drawing {
	layout := rows{names: shortNames(t.Rows, func(r Timing) string { return r.Name }), width: width, height: 21}
	values := []float64{t.SetupBudget, t.CallBudget}
	for _, row := range t.Rows {
		values = append(values, row.Median, row.P99, row.Slowest, row.Setup)
	}
	p := newPlot(t.Axis.Label, "")
	t.Axis.fit(&p.X, slices.DeleteFunc(values, func(v float64) bool { return v == 0 }), ticksAcross(width))

	legend := []key{
		{"median call", dot(blue)},
		{"p99", draw.GlyphStyle{Color: blue, Radius: 4, Shape: draw.PyramidGlyph{}}},
		{"slowest", draw.GlyphStyle{Color: blue, Radius: 5, Shape: upright{}}},
		{"set-up", draw.GlyphStyle{Color: orange, Radius: 3.5, Shape: draw.BoxGlyph{}}},
	}
	type budget struct {
		name   string
		limit  float64
		colour ink
	}
	budgets := []budget{{"call budget", t.CallBudget, blue}, {"set-up budget", t.SetupBudget, orange}}
	budgets = slices.DeleteFunc(budgets, func(b budget) bool { return b.limit == 0 })
	for _, b := range budgets {
		glyph := draw.GlyphStyle{Color: b.colour, Radius: 5.5, Shape: upright{dashed: true}}
		legend = append(legend, key{b.name, glyph})
	}
	layout.addTo(p, func(i int, c draw.Canvas, x func(float64) vg.Length) {
		gridIn(c, p, x)
		for _, b := range budgets {
			c.StrokeLine2(stroke(b.colour, 1.5, dash, gap), x(b.limit), c.Min.Y, x(b.limit), c.Max.Y)
		}
		row, y := t.Rows[i], c.Center().Y
		if row.Median > 0 {
			c.StrokeLine2(stroke(blue, 1.25), x(row.Median), y, x(row.Slowest), y)
		}
		for j, value := range []float64{row.Median, row.P99, row.Slowest, row.Setup} {
			if value > 0 {
				c.DrawGlyph(legend[j].glyph, vg.Point{X: x(value), Y: y})
			}
		}
	})
	return withLegend(p, width, layout.totalHeight(), legend...)
}
