package chart

// This file puts a chart together from parts: plots, titles and legends.

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// A drawing is a chart, or a part of one, whose size is settled. paint gets a canvas of that size.
type drawing struct {
	width, height vg.Length
	paint         func(draw.Canvas)
}

// paintAt paints the drawing with its top left corner at the given distances from that of c.
func (d drawing) paintAt(c draw.Canvas, right, down vg.Length) {
	c.Rectangle = box(vg.Point{X: c.Min.X + right, Y: c.Max.Y - down - d.height}, d.width, d.height)
	d.paint(c)
}

// stack puts drawings below one another.
func stack(parts ...drawing) (all drawing) {
	for _, part := range parts {
		all.width, all.height = max(all.width, part.width), all.height+part.height
	}
	all.paint = func(c draw.Canvas) {
		var down vg.Length
		for _, part := range parts {
			part.paintAt(c, 0, down)
			down += part.height
		}
	}
	return all
}

// flow puts drawings beside one another, and starts a new row whenever the width is used up.
func flow(width Width, parts ...drawing) drawing {
	all := drawing{width: vg.Length(width)}
	var corners []vg.Point // from the top left
	var next vg.Point
	for _, part := range parts {
		if next.X > 0 && next.X+part.width > all.width+0.01 {
			next = vg.Point{Y: all.height}
		}
		corners = append(corners, next)
		next.X, all.height = next.X+part.width, max(all.height, next.Y+part.height)
	}
	all.paint = func(c draw.Canvas) {
		for i, part := range parts {
			part.paintAt(c, corners[i].X, corners[i].Y)
		}
	}
	return all
}

func space(height vg.Length) drawing { return drawing{height: height, paint: func(draw.Canvas) {}} }

func inMargins(c draw.Canvas) draw.Canvas { return draw.Crop(c, margin, -margin, margin, -margin) }

// plotted settles p at the given size. It also returns the area of its data, measured from the
// drawing's bottom left corner.
func plotted(p *plot.Plot, width, height vg.Length) (drawing, draw.Canvas) {
	// gonum takes the label of a logarithmic x axis to be far right of its middle, and squeezes the
	// plot to make room for it. So gonum gets a blank label, and we draw the real one.
	label := p.X.Label.Text
	p.X.Label.Text = " "
	area := p.DataCanvas(inMargins(draw.NewCanvas(new(recorder.Canvas), width, height)))
	thinTicks(&p.X, area.Size().X)
	area = p.DataCanvas(inMargins(draw.NewCanvas(new(recorder.Canvas), width, height)))
	middle := min(area.Center().X, width-margin-textWidth(label)/2)
	return drawing{width, height, func(c draw.Canvas) {
		p.Draw(inMargins(c))
		c.FillText(lettering(text.XCenter, text.YBottom), c.Min.Add(vg.Point{X: middle, Y: margin}), label)
	}}, area
}

// thinTicks keeps only every second, third or further tick of an axis, if their labels would touch.
func thinTicks(axis *plot.Axis, length vg.Length) {
	all := axis.Tick.Marker.Ticks(axis.Min, axis.Max)
	for stride, touch := 1, true; touch; stride++ {
		var kept plot.ConstantTicks
		touch = false
		for i := 0; i < len(all); i += stride {
			if kept = append(kept, all[i]); i > 0 {
				a, b := all[i-stride], all[i]
				apart := length * vg.Length(math.Abs(axis.Norm(a.Value)-axis.Norm(b.Value)))
				touch = touch || apart < (textWidth(a.Label)+textWidth(b.Label))/2+margin
			}
		}
		axis.Tick.Marker = kept
	}
}

// titled puts a title above a plot, some way from its left edge.
func titled(title string, indent vg.Length, panel drawing) drawing {
	return stack(drawing{panel.width, lineHeight + margin, func(c draw.Canvas) {
		c.FillText(lettering(text.XLeft, text.YBottom), c.Min.Add(vg.Point{X: margin + indent}), title)
	}}, panel)
}

// A key is an element of a legend.
type key struct {
	name  string
	glyph draw.GlyphStyle
}

const glyphRoom, keySpacing = 12, 14

func (k key) drawing() drawing {
	return drawing{glyphRoom + textWidth(k.name) + keySpacing, lineHeight, func(c draw.Canvas) {
		at := vg.Point{X: c.Min.X + margin, Y: c.Center().Y}
		c.DrawGlyph(k.glyph, at.Add(vg.Point{X: k.glyph.Radius}))
		c.FillText(lettering(text.XLeft, text.YCenter), at.Add(vg.Point{X: glyphRoom, Y: 1}), k.name)
	}}
}

// legendOf returns a legend that takes the lines it needs.
func legendOf(width Width, keys ...key) drawing {
	if len(keys) == 0 {
		return space(0)
	}
	var parts []drawing
	for _, k := range keys {
		parts = append(parts, k.drawing())
	}
	return stack(space(margin), flow(width, parts...), space(margin))
}

// withLegend returns p at the given size, below its legend.
func withLegend(p *plot.Plot, width Width, height vg.Length, legend ...key) drawing {
	d, _ := plotted(p, vg.Length(width), height+margin)
	return stack(legendOf(width, legend...), d)
}

func textWidth(s string) vg.Length { return lettering(text.XLeft, text.YBottom).Width(s) }

func widest(texts []string) (width vg.Length) {
	for _, s := range texts {
		width = max(width, textWidth(s))
	}
	return width
}

func box(corner vg.Point, width, height vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: height})}
}
