// Package chart draws the kinds of chart that reports use, as SVG or PDF, with
// gonum/plot. It knows nothing of runs.
//
// An SVG chart has no background, and its colours are legible on white and on
// black, so one file serves a light page and a dark one.
package chart

import (
	"fmt"
	"html"
	"image/color"
	"regexp"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Width is the room that a chart is laid out for.
type Width vg.Length

// The widths, in points.
const (
	Wide   Width = 660 // a page
	Narrow Width = 300 // a phone
)

// A Chart can be drawn at either width. It must have some data.
type Chart interface {
	layOut(Width) drawing
}

const (
	fontSize    vg.Length = 10.5
	lineHeight  vg.Length = 15
	margin      vg.Length = 4
	longestName           = 32 // terminal columns
)

// An ink is a colour, as 0xRRGGBBAA.
type ink uint32

const (
	grey   ink = 0x737e8aff
	faint  ink = 0x737e8a38
	blue   ink = 0x3584e4ff
	orange ink = 0xd9730dff
	green  ink = 0x2a9d68ff
	purple ink = 0xa371f7ff
	red    ink = 0xe5484dff
	teal   ink = 0x12a3b4ff
	pink   ink = 0xd6559fff
	olive  ink = 0x948a00ff
)

func (i ink) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{R: uint8(i >> 24), G: uint8(i >> 16), B: uint8(i >> 8), A: uint8(i)}.RGBA()
}

// Colours is the number of series that a chart can tell apart.
const Colours = 8

func seriesInk(i int) ink {
	return [Colours]ink{blue, orange, green, purple, red, teal, pink, olive}[i%Colours]
}

func lettering(x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{
		Color: grey, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize},
		XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler,
	}
}

func stroke(colour ink, width vg.Length, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: colour, Width: width, Dashes: dashes}
}

func dot(colour ink) draw.GlyphStyle {
	return draw.GlyphStyle{Color: colour, Radius: 3.5, Shape: draw.CircleGlyph{}}
}

// newPlot returns an empty plot in the package's style.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		for _, style := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
			*style = lettering(style.XAlign, style.YAlign)
		}
		axis.Label.Padding, axis.Padding = 6, 0
		axis.LineStyle, axis.Tick.LineStyle = stroke(grey, 0), stroke(grey, 0)
		axis.Tick.Length = 0
	}
	p.X.Padding, p.Y.Padding = 4, 4
	return p
}

// A painter draws on a plot's data area; at turns data into a point there.
type painter func(c draw.Canvas, at func(x, y float64) vg.Point)

func (f painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	f(c, func(dataX, dataY float64) vg.Point { return vg.Point{X: x(dataX), Y: y(dataY)} })
}

// SVG returns a chart as an SVG element, which is also a whole file.
func SVG(c Chart, width Width) string {
	d := c.layOut(width)
	svg := vgsvg.New(d.width, d.height)
	d.paint(draw.New(svg))

	var b strings.Builder
	_, _ = svg.WriteTo(&b) // a Builder does not fail
	_, element, _ := strings.Cut(b.String(), "<svg")
	return "<svg" + pinWidths(element)
}

// pinWidths tells a browser to draw each text of an SVG at the width that it had during layout. We
// measure text in Liberation Sans, which has the same widths as Arial and Helvetica. A reader who
// has none of the three may get a wider font, and labels would then run over the edge.
func pinWidths(svg string) string {
	svg = strings.ReplaceAll(svg, `style="font-family:Liberation Sans;`,
		`style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)
	return regexp.MustCompile(`>[^<>]+</text>`).ReplaceAllStringFunc(svg, func(end string) string {
		label := html.UnescapeString(strings.TrimSuffix(end[1:], "</text>"))
		// The font has no letters of other scripts, so their measured widths are wrong.
		if strings.ContainsFunc(label, func(c rune) bool {
			return !unicode.In(c, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Common)
		}) {
			return end
		}
		return fmt.Sprintf(` textLength="%.1f" lengthAdjust="spacingAndGlyphs"%s`,
			lettering(text.XLeft, text.YBottom).Width(label), end)
	})
}
