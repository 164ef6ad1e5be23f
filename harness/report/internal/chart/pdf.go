package chart

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// WritePDF writes a chart as a PDF file of one page, with its font embedded and colours for white paper.
// It writes nothing if a text has a character that the font lacks.
func WritePDF(w io.Writer, c Chart) error {
	d := c.layOut(Wide)
	page := pdfCanvas{height: d.height.Points()}
	page.doc = fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: d.width.Points(), Ht: page.height}})
	page.doc.AddUTF8FontFromBytes(pdfFont, "", liberationsansregular.TTF)
	page.doc.AddPage()
	d.paint(draw.NewCanvas(page, d.width, d.height))
	return page.doc.Output(w)
}

const pdfFont = "LiberationSans"

// A pdfCanvas is a [vg.Canvas] on a PDF page. gonum's own, vgpdf, reads text as Windows-1252, so it garbles
// "µs" and most names that are not English. fpdf measures y from the top of the page, and vg from the bottom.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64
}

func (c pdfCanvas) xy(p vg.Point) (x, y float64) { return p.X.Points(), c.height - p.Y.Points() }

func (c pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }
func (c pdfCanvas) Rotate(radians float64)   { c.doc.TransformRotate(radians*180/math.Pi, 0, c.height) }
func (c pdfCanvas) Translate(p vg.Point)     { c.doc.TransformTranslate(p.X.Points(), -p.Y.Points()) }
func (c pdfCanvas) Scale(x, y float64)       { c.doc.TransformScale(100*x, 100*y, 0, c.height) }
func (c pdfCanvas) Push()                    { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                     { c.doc.TransformEnd() }
func (c pdfCanvas) Fill(path vg.Path)        { c.trace(path, "F") }

func (c pdfCanvas) Stroke(path vg.Path) {
	if c.doc.GetLineWidth() > 0 { // a PDF would draw a hairline
		c.trace(path, "D")
	}
}

func (c pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("a chart cannot hold an image")
}

func (c pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []float64
	for _, length := range pattern {
		dashes = append(dashes, length.Points())
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

// SetColor mixes a translucent colour with white, since some publishers refuse transparency.
// Text is always black.
func (c pdfCanvas) SetColor(colour color.Color) {
	r, g, b, a := colour.RGBA()
	onWhite := func(part uint32) int { return int(part+math.MaxUint16-a) >> 8 }
	c.doc.SetFillColor(onWhite(r), onWhite(g), onWhite(b))
	c.doc.SetDrawColor(onWhite(r), onWhite(g), onWhite(b))
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, s string) {
	for _, r := range s {
		if glyph, err := face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			c.doc.SetError(fmt.Errorf("the font of a PDF chart lacks the %q of %q; change that name, or use SVG", r, s))
			return
		}
	}
	c.doc.SetFont(pdfFont, "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, s)
}

// trace draws a path of lines and arcs, which is all that a chart has.
func (c pdfCanvas) trace(path vg.Path, style string) {
	for _, step := range path {
		x, y := c.xy(step.Pos)
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			r := step.Radius.Points()
			c.doc.ArcTo(x, y, r, r, 0, step.Start*180/math.Pi, (step.Start+step.Angle)*180/math.Pi)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("a chart cannot hold a curve")
		}
	}
	c.doc.DrawPath(style)
}
