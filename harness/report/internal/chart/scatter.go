package chart

// This file has the charts of points and lines: [Scatter] and [Timeline].

import (
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Series is points that a line joins, in their order.
type Series struct {
	Name   string
	Points []Point
}

// A Point is a dot. Only a [Scatter] shows its names.
type Point struct {
	X, Y float64
	Name string
	// Label, unless empty, is a shorter name that will do if the legend names the point's series.
	Label string
}

// A Scatter shows named points. A series with more than one point gets a colour of its own, and
// its name in the legend. A point with no room for its name gets a number, which a key explains.
type Scatter struct {
	X, Y   Axis
	Series []Series
}

func (s Scatter) layOut(width Width) drawing {
	p := newPlot(s.X.Label, s.Y.Label)
	xs, ys := coordinates(s.Series)
	s.X.fit(&p.X, xs, ticksAcross(width))
	s.Y.fit(&p.Y, ys, 8)
	// Grid lines would run through the labels, so this chart has marks on its axes instead.
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.LineStyle, axis.Tick.LineStyle, axis.Tick.Length = stroke(grey, 0.75), stroke(grey, 0.75), 4
	}

	legend, colours := s.legend()
	height := min(max(320, 15*vg.Length(len(xs))), 640)
	dots, area := plotted(p, vg.Length(width), height)
	x, y := p.Transforms(&area)
	names := shortNames(s.points(), func(p Point) string { return p.Name })
	sheet := labelSheet{area: area.Rectangle}
	for i, series := range s.Series {
		p.Add(series.painter(colours[i]))
		for j, point := range series.Points {
			here := namedDot{at: vg.Point{X: x(point.X), Y: y(point.Y)}, colour: colours[i]}
			here.name = names[len(sheet.dots)]
			here.label = here.name
			if point.Label != "" && len(legend) < Colours { // with more lines, their colours repeat
				here.label = shorten(point.Label)
			}
			here.position = s.X.show(point.X) + ", " + s.Y.show(point.Y)
			if j > 0 {
				sheet.lines = append(sheet.lines, segment{sheet.dots[len(sheet.dots)-1].at, here.at})
			}
			sheet.dots = append(sheet.dots, here)
		}
	}
	labels, numbered := sheet.arrange()
	return stack(legendOf(width, legend...), drawing{vg.Length(width), height, func(c draw.Canvas) {
		for _, l := range labels {
			l.paint(c)
		}
		dots.paint(c)
	}}, columnsOf(width, numbered))
}

func (s Scatter) points() (all []Point) {
	for _, series := range s.Series {
		all = append(all, series.Points...)
	}
	return all
}

// legend returns the keys of the series that are lines, and the colour of every series.
func (s Scatter) legend() (keys []key, colours []ink) {
	for i, name := range seriesNames(s.Series) {
		colour := blue
		if len(s.Series[i].Points) > 1 {
			colour = seriesInk(1 + len(keys)%(Colours-1))
			keys = append(keys, key{name, dot(colour)})
		}
		colours = append(colours, colour)
	}
	return keys, colours
}

func seriesNames(all []Series) []string {
	return shortNames(all, func(s Series) string { return s.Name })
}

// columnsOf sets keys in as many columns as fit, to be read downwards.
func columnsOf(width Width, keys []key) drawing {
	if len(keys) == 0 {
		return space(0)
	}
	var lines, columns []drawing
	for _, k := range keys {
		lines = append(lines, k.drawing())
	}
	count := max(1, int(vg.Length(width)/stack(lines...).width))
	for column := range slices.Chunk(lines, (len(lines)+count-1)/count) {
		d := stack(column...)
		d.width = vg.Length(width) / vg.Length(count)
		columns = append(columns, d)
	}
	return stack(space(margin), flow(width, columns...), space(margin))
}

// A Timeline shows a line for each of up to [Colours] series. X is the index
// of a date, so that runs of one afternoon do not hide each other.
type Timeline struct {
	Dates  []time.Time
	Y      Axis
	Series []Series
}

func (t Timeline) layOut(width Width) drawing {
	p := newPlot("runs, by their start (UTC)", t.Y.Label)
	_, ys := coordinates(t.Series)
	t.Y.fit(&p.Y, ys, 6)
	p.X.Min, p.X.Max = -0.25, float64(len(t.Dates))-0.75
	p.X.Tick.Marker = t.ticks(ticksAcross(width) * 2 / 3)
	p.Add(grid())

	var legend []key
	for i, name := range seriesNames(t.Series) {
		legend = append(legend, key{name, dot(seriesInk(i))})
		p.Add(t.Series[i].painter(seriesInk(i)))
	}
	return withLegend(p, width, 260, legend...)
}

func (t Timeline) ticks(most int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	stride := (len(t.Dates) + most - 1) / most
	for i := len(t.Dates) - 1; i >= 0; i -= stride {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: t.Dates[i].UTC().Format("2006-01-02\n15:04")})
	}
	return ticks
}

func (s Series) painter(colour ink) painter {
	return func(c draw.Canvas, at func(x, y float64) vg.Point) {
		var line []vg.Point
		for _, p := range s.Points {
			line = append(line, at(p.X, p.Y))
		}
		if len(line) > 1 {
			c.StrokeLines(stroke(colour, 1.5), line)
		}
		for _, p := range line {
			c.DrawGlyph(dot(colour), p)
		}
	}
}

func coordinates(all []Series) (xs, ys []float64) {
	for _, series := range all {
		for _, p := range series.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	return xs, ys
}
