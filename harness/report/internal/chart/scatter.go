package chart

// This file has the charts of points and lines: [Scatter] and [Timeline].

import (
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Series is points that a line joins, in their order.
type Series struct {
	Name   string
	Points []Point
}

// A Point may have a label, which is drawn near it if there is room.
type Point struct {
	X, Y  float64
	Label string
}

// A Scatter shows labelled points. A series with more than one point gets a colour of its own, and
// its name in the legend.
type Scatter struct {
	X, Y   Axis
	Series []Series
}

// SVG implements [Chart].
func (s Scatter) SVG(width Width) string {
	p := newPlot(s.X.Label, s.Y.Label)
	xs, ys := coordinates(s.Series)
	s.X.fit(&p.X, xs, ticksAcross(width))
	s.Y.fit(&p.Y, ys, 8)
	p.Add(grid(true))

	var legend []key
	for _, series := range s.Series {
		colour := blue
		if len(series.Points) > 1 {
			colour = seriesInk(1 + len(legend)%(Colours-1))
			legend = append(legend, key{shorten(series.Name), dot(colour)})
		}
		p.Add(series.painter(colour))
	}
	p.Add(painter(s.label))
	return render(p, width, 320, legend...)
}

// radius is the room that a point takes.
const radius = 4

// label draws each point's label at the first free place beside it. A label that finds none is
// tried further out, with a line to its point. If there is no room there either, it is left out.
func (s Scatter) label(c draw.Canvas, at func(x, y float64) vg.Point) {
	const height = fontSize
	var points []Point
	var taken []vg.Rectangle
	for _, series := range s.Series {
		for i, p := range series.Points {
			points = append(points, p)
			here := at(p.X, p.Y)
			taken = append(taken, box(here.Sub(vg.Point{X: radius, Y: radius}), 2*radius, 2*radius))
			if i > 0 {
				before := series.Points[i-1]
				taken = append(taken, specks(at(before.X, before.Y), here)...)
			}
		}
	}
	isFree := func(place vg.Rectangle) bool {
		return c.Contains(place.Min) && c.Contains(place.Max) && !slices.ContainsFunc(taken, overlaps(place))
	}
	style := lettering(text.XLeft, text.YCenter)
	for _, distance := range []vg.Length{0, height, 2 * height, 3 * height} {
		points = slices.DeleteFunc(points, func(p Point) bool {
			name, here := shorten(p.Label), at(p.X, p.Y)
			places := placesAround(here, style.Width(name), distance)
			i := slices.IndexFunc(places, isFree)
			if i < 0 {
				return false
			}
			place := places[i]
			c.FillText(style, vg.Point{X: place.Min.X, Y: place.Min.Y + height/2 + 1}, name)
			taken = append(taken, place)
			if distance > 0 {
				end := vg.Point{X: min(max(here.X, place.Min.X), place.Max.X),
					Y: min(max(here.Y, place.Min.Y), place.Max.Y)}
				c.StrokeLines(stroke(grey, 0.5), []vg.Point{here, end})
				taken = append(taken, specks(here, end)...)
			}
			return true
		})
	}
}

// placesAround returns the places for a label at some distance from a point,
// the best first.
func placesAround(p vg.Point, width, distance vg.Length) []vg.Rectangle {
	const height = fontSize
	gap := radius + distance
	right, left, middle := gap+3, -width-gap-3, -width/2
	above, below, level := gap+2, -height-gap-2, -height/2
	var places []vg.Rectangle
	for _, offset := range []vg.Point{
		{X: right, Y: level}, {X: left, Y: level}, {X: middle, Y: above}, {X: middle, Y: below},
		{X: 0, Y: above}, {X: 0, Y: below}, {X: -width, Y: above}, {X: -width, Y: below},
	} {
		places = append(places, box(p.Add(offset), width, height))
	}
	return places
}

func box(corner vg.Point, width, height vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: height})}
}

// specks returns many points along the line from a to b, as rectangles of no size. A label that
// crosses the line overlaps one of them, so the line can be avoided like any other box.
func specks(a, b vg.Point) []vg.Rectangle {
	const n = 64
	line := make([]vg.Rectangle, n)
	for i := range line {
		line[i] = box(a.Add(b.Sub(a).Scale(vg.Length(i)/n)), 0, 0)
	}
	return line
}

func overlaps(a vg.Rectangle) func(vg.Rectangle) bool {
	return func(b vg.Rectangle) bool {
		return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
	}
}

// A Timeline shows a line for each of up to [Colours] series. X is the index
// of a date, so that runs of one afternoon do not hide each other.
type Timeline struct {
	Dates  []time.Time
	Y      Axis
	Series []Series
}

// SVG implements [Chart].
func (t Timeline) SVG(width Width) string {
	p := newPlot("runs, by their start (UTC)", t.Y.Label)
	_, ys := coordinates(t.Series)
	t.Y.fit(&p.Y, ys, 6)
	p.X.Min, p.X.Max = -0.25, float64(len(t.Dates))-0.75
	p.X.Tick.Marker = t.ticks(ticksAcross(width) * 2 / 3)
	p.Add(grid(true))

	var legend []key
	for i, series := range t.Series {
		legend = append(legend, key{shorten(series.Name), dot(seriesInk(i))})
		p.Add(series.painter(seriesInk(i)))
	}
	return render(p, width, 260, legend...)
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
