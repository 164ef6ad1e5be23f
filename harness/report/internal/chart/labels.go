package chart

// This file finds places for the labels of a scatter plot, so that nothing crosses or covers them.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	dotRoom     vg.Length = 5 // how near to the centre of a dot a label may come
	sameSpot    vg.Length = 3 // dots that are nearer than this look like one
	labelHeight vg.Length = 12
)

// A namedDot is a point of a scatter plot, at its place on the page.
type namedDot struct {
	at          vg.Point
	name, label string // for the key, and for the plot
	position    string // its values, in words
	colour      ink
}

// A labelSheet is all that the labels of a plot must name, and keep clear of.
type labelSheet struct {
	area  vg.Rectangle
	dots  []namedDot
	lines []segment

	crowded bool // a line from a dot to its label may pass through other dots
}

// A label is a text for one dot, or for several that look like one.
type label struct {
	dots   []namedDot
	text   string
	placed bool
	box    vg.Rectangle
	leader *segment // the line from the dot, unless the label is right beside it
}

// paint draws the label on a canvas whose corner is the origin of the sheet.
func (l *label) paint(c draw.Canvas) {
	if !l.placed {
		return
	}
	c.FillText(lettering(text.XCenter, text.YCenter), c.Min.Add(centre(l.box)).Add(vg.Point{Y: 1}), l.text)
	if l.leader != nil {
		c.StrokeLines(stroke(grey, 0.5), []vg.Point{c.Min.Add(l.leader.from), c.Min.Add(l.leader.to)})
	}
}

// arrange returns the labels, and the key to those that are numbers. It first gives each dot the room
// for a number, since that is small. It then puts the name in its place wherever that fits.
func (s labelSheet) arrange() (labels []*label, keys []key) {
	for _, d := range s.dots {
		i := slices.IndexFunc(labels, func(l *label) bool { return distance(l.dots[0].at, d.at) < sameSpot })
		if i < 0 {
			i, labels = len(labels), append(labels, &label{text: strconv.Itoa(len(s.dots))})
		}
		labels[i].dots = append(labels[i].dots, d)
	}
	s.placeNumbers(labels)

	named := make(map[*label]bool)
	for _, reach := range []vg.Length{0, labelHeight, 2 * labelHeight} {
		for _, l := range labels {
			if len(l.dots) == 1 && !named[l] {
				named[l] = s.place(l, l.dots[0].label, 0, reach, labels)
			}
		}
	}

	slices.SortStableFunc(labels, func(a, b *label) int { return cmp.Compare(a.dots[0].at.X, b.dots[0].at.X) })
	number := 0
	for _, l := range labels {
		if named[l] {
			continue
		}
		if l.placed {
			number++
			l.text = strconv.Itoa(number)
		}
		for _, d := range l.dots {
			entry := l.text + ": " + d.name
			if !l.placed { // with hundreds of dots, the plot can be full
				entry = fmt.Sprintf("%s (%s)", d.name, d.position)
			}
			keys = append(keys, key{entry, dot(d.colour)})
		}
	}
	return labels, keys
}

// placeNumbers places all labels with the text that they have. Labels can wall a dot in. It then starts
// again with that dot first, and keeps the labels in a crowd further out, where there is more room between them.
// In the second half of its attempts, it lets the lines to the labels pass through dots.
func (s labelSheet) placeNumbers(labels []*label) {
	attempts := min(24, max(1, 40_000/(len(labels)*len(labels)))) // fewer for many dots, where each is slow
	round := (attempts + 1) / 2
	neighbours := make(map[*label]int)
	for _, l := range labels {
		for _, other := range labels {
			if other != l && distance(l.dots[0].at, other.dots[0].at) < 2*labelHeight {
				neighbours[l]++
			}
		}
	}
	slices.SortStableFunc(labels, func(a, b *label) int { return neighbours[b] - neighbours[a] })
	for attempt := range attempts {
		for _, l := range labels {
			l.placed, l.leader = false, nil
		}
		s.crowded = attempt >= round
		var done, left []*label
		for _, l := range labels {
			if s.place(l, l.text, vg.Length(attempt%round*2*min(neighbours[l], 8)), 24*labelHeight, labels) {
				done = append(done, l)
			} else {
				left = append(left, l)
			}
		}
		if copy(labels, append(left, done...)); len(left) == 0 {
			return
		}
	}
}

// place gives a label a text, and the first free place at a distance from its dot between nearest and
// farthest. If there is none, it leaves the label as it is, and reports false.
func (s labelSheet) place(l *label, text string, nearest, farthest vg.Length, all []*label) bool {
	at, width := l.dots[0].at, textWidth(text)+2
	for away := nearest; away <= farthest; away += labelHeight / 2 {
		directions := 8
		if away > 0 {
			directions = 32 + int(away)/2
		}
		for i := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(directions))
			end := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(dotRoom + 1 + away))
			// The box touches the end of the line with the side or corner that faces the dot.
			x, y := vg.Length(min(max(1.5*cos, -1), 1)), vg.Length(min(max(1.5*sin, -1), 1))
			corner := end.Add(vg.Point{X: (x - 1) * width / 2, Y: (y - 1) * labelHeight / 2})
			moved := label{dots: l.dots, text: text, placed: true, box: box(corner, width, labelHeight)}
			if away > 0 {
				moved.leader = &segment{at, end}
			}
			if s.isClear(moved) && !slices.ContainsFunc(all, func(other *label) bool {
				return other != l && other.placed && moved.clashes(other)
			}) {
				*l = moved
				return true
			}
		}
	}
	return false
}

// isClear reports whether a label is on the plot, is clear of its dots and lines, and cannot be taken
// for that of another dot.
func (s labelSheet) isClear(l label) bool {
	if !contains(s.area, l.box.Min) || !contains(s.area, l.box.Max) {
		return false
	}
	for _, d := range s.dots {
		room, own := dotRoom, slices.Contains(l.dots, d)
		if !own && l.leader == nil {
			room = 3 * dotRoom
		}
		if distance(d.at, nearestIn(l.box, d.at)) < room {
			return false
		}
		// A leader that ran through another dot would seem to start there. Dots that touch cannot avoid that.
		if l.leader != nil && !s.crowded && distance(d.at, l.leader.from) > 2*dotRoom &&
			l.leader.crosses(box(d.at.Sub(vg.Point{X: 2, Y: 2}), 4, 4)) {
			return false
		}
	}
	return !slices.ContainsFunc(s.lines, func(line segment) bool { return line.crosses(l.box) })
}

func (l label) clashes(other *label) bool {
	// Two numbers side by side must not read as one.
	padded := vg.Rectangle{Min: l.box.Min.Sub(vg.Point{X: 3}), Max: l.box.Max.Add(vg.Point{X: 3})}
	return overlap(padded, other.box) || l.leader != nil && l.leader.crosses(other.box) ||
		other.leader != nil && other.leader.crosses(l.box)
}

// A segment is a straight line between two points.
type segment struct{ from, to vg.Point }

// crosses reports whether some of the segment lies in r. That is so if r overlaps the segment's
// bounding box, and has corners on both sides of its line.
func (s segment) crosses(r vg.Rectangle) bool {
	bounds := vg.Rectangle{
		Min: vg.Point{X: min(s.from.X, s.to.X), Y: min(s.from.Y, s.to.Y)},
		Max: vg.Point{X: max(s.from.X, s.to.X), Y: max(s.from.Y, s.to.Y)},
	}
	side := func(x, y vg.Length) vg.Length { return (s.to.X-s.from.X)*(y-s.from.Y) - (s.to.Y-s.from.Y)*(x-s.from.X) }
	a, b, c, d := side(r.Min.X, r.Min.Y), side(r.Min.X, r.Max.Y), side(r.Max.X, r.Min.Y), side(r.Max.X, r.Max.Y)
	return overlap(bounds, r) && min(a, b, c, d) <= 0 && max(a, b, c, d) >= 0
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func nearestIn(r vg.Rectangle, p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, r.Min.X), r.Max.X), Y: min(max(p.Y, r.Min.Y), r.Max.Y)}
}

func contains(r vg.Rectangle, p vg.Point) bool { return nearestIn(r, p) == p }

func centre(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func distance(a, b vg.Point) vg.Length {
	d := a.Sub(b)
	return vg.Length(math.Sqrt(float64(d.Dot(d))))
}
