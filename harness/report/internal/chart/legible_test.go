package chart

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// inspect draws a chart, and returns its upright texts. It also returns a fault for each text that is cut
// off, overlaps another text, or is touched by a line or a shape.
func inspect(c Chart, width Width) (texts, faults []string) {
	d, canvas := c.layOut(width), new(recorder.Canvas)
	d.paint(draw.NewCanvas(canvas, d.width, d.height))
	var boxes []vg.Rectangle
	var ink []vg.Point // points along all lines and outlines
	trace := func(path vg.Path) {
		for i, step := range path {
			if step.Type == vg.ArcComp {
				r := step.Radius
				ink = append(ink, step.Pos.Add(vg.Point{X: r}), step.Pos.Add(vg.Point{X: -r}),
					step.Pos.Add(vg.Point{Y: r}), step.Pos.Add(vg.Point{Y: -r}))
			} else if step.Type == vg.LineComp {
				from := path[i-1].Pos
				for along, length := vg.Length(0), distance(from, step.Pos); along < length; along++ {
					ink = append(ink, from.Add(step.Pos.Sub(from).Scale(along/length)))
				}
			}
		}
	}
	rotated := false
	for _, action := range canvas.Actions {
		switch a := action.(type) {
		case *recorder.Rotate:
			rotated = true
		case *recorder.Pop:
			rotated = false
		case *recorder.Stroke:
			trace(a.Path)
		case *recorder.Fill:
			trace(a.Path)
		case *recorder.FillString:
			if !rotated && a.String != " " {
				texts = append(texts, a.String)
				boxes = append(boxes, box(a.Point.Sub(vg.Point{Y: 2}), textWidth(a.String), 9.5))
			}
		}
	}
	page := box(vg.Point{}, vg.Length(width), d.height)
	for i, b := range boxes {
		if !contains(page, b.Min) || !contains(page, b.Max) {
			faults = append(faults, texts[i]+" is cut off")
		}
		if j := slices.IndexFunc(boxes[:i], func(other vg.Rectangle) bool { return overlap(b, other) }); j >= 0 {
			faults = append(faults, texts[i]+" overlaps "+texts[j])
		}
		if slices.ContainsFunc(ink, func(p vg.Point) bool { return contains(b, p) }) {
			faults = append(faults, texts[i]+" is crossed")
		}
	}
	return texts, faults
}

// thirtyNames returns short names, and long ones that differ only in their middle.
func thirtyNames() (names []string) {
	for i := range 15 {
		long := fmt.Sprintf("expected-size:first=%04d,pool=consistent,sample=5", i)
		names = append(names, fmt.Sprint("player-", i), long)
	}
	return names
}

func TestThirtyNamesAreLegibleInEveryChart(t *testing.T) {
	names, random := thirtyNames(), rand.New(rand.NewPCG(1, 2))
	axis := Axis{Label: "mean probes a game"}
	estimates := func(n int) (all []Estimate) {
		for i := range n {
			all = append(all, Estimate{Known: i != 7, Value: 4 + random.Float64(), Margin: 0.1, Remark: "impossible"})
		}
		return all
	}
	histograms := Histograms{Label: "probes", BinWidth: 1}
	timings := Timings{Axis: Axis{Label: "time", Log: true}, CallBudget: 0.01, SetupBudget: 10}
	var lines [][]Estimate
	for _, name := range names {
		histograms.Rows = append(histograms.Rows, Histogram{name, []float64{0.4, 0.2, 0.4}, 2, "mean 2.00"})
		timings.Rows = append(timings.Rows, Timing{name, 0.001, 0.002, 0.1, 1})
		lines = append(lines, estimates(3))
	}
	for kind, c := range map[string]Chart{
		"histograms": histograms,
		"timings":    timings,
		"dot plots":  DotPlots{axis, names, slices.Repeat([]DotPanel{{"Mastermind", estimates(30)}}, 5)},
		"wide ticks": DotPlots{Axis{Label: "time for set-up and all calls", Log: true,
			Format: func(x float64) string { return fmt.Sprintf("%.3f ms", x) }},
			names, slices.Repeat([]DotPanel{{"Mastermind", estimates(30)}}, 3)},
		"many lines": Sweeps{axis, []Sweep{{"effort", []string{"1", "2", "4"}, names,
			slices.Repeat([]SweepPanel{{"Mastermind", lines}}, 3)}}},
		"many values": Sweeps{axis, []Sweep{{"first", names, []string{"entropy"},
			slices.Repeat([]SweepPanel{{"Mastermind", [][]Estimate{estimates(30)}}}, 3)}}},
	} {
		for _, width := range []Width{Wide, Narrow} {
			texts, faults := inspect(c, width)
			for _, name := range shortenAll(names) {
				if !slices.Contains(texts, name) {
					faults = append(faults, name+" is missing")
				}
			}
			if len(faults) > 0 {
				t.Errorf("%s of width %v: %q", kind, width, faults)
			}
		}
	}
}

func TestEveryDotOfACrowdIsIdentified(t *testing.T) {
	names := thirtyNames()
	for seed := range uint64(24) {
		// Two far dots set the scale. The others are in one spot, in a crowd, or all over the plot.
		random, spread := rand.New(rand.NewPCG(seed, 0)), []float64{0, 0.05, 0.15, 0.3, 0.6, 1}[seed%6]
		var s Scatter
		for i, name := range names {
			p := Point{X: spread * random.Float64(), Y: spread * random.Float64() / 2, Name: name}
			if i < 2 {
				p.X, p.Y = float64(i), float64(1-i)
			}
			if i < 24 || i%3 == 0 {
				s.Series = append(s.Series, Series{Name: fmt.Sprint("line ", i)})
			}
			last := &s.Series[len(s.Series)-1]
			last.Points = append(last.Points, p)
		}
		for _, width := range []Width{Wide, Narrow} {
			texts, faults := inspect(s, width)
			for _, name := range shortenAll(names) {
				if !slices.ContainsFunc(texts, func(text string) bool {
					number, isKey := strings.CutSuffix(text, ": "+name)
					return text == name || isKey && slices.Contains(texts, number)
				}) {
					faults = append(faults, name+" has neither its name nor a number")
				}
			}
			if len(faults) > 0 {
				t.Errorf("seed %d, width %v: %q", seed, width, faults)
			}
		}
	}
}

func TestAFullPlotListsTheRestWithTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s Scatter
	for i := range 300 {
		p := Point{X: random.NormFloat64(), Y: random.NormFloat64(), Name: fmt.Sprint("p", i)}
		s.Series = append(s.Series, Series{Points: []Point{p}})
	}
	texts, faults := inspect(s, Narrow)
	for _, p := range s.points() {
		if !slices.ContainsFunc(texts, func(text string) bool {
			return text == p.Name || strings.HasSuffix(text, ": "+p.Name) ||
				text == fmt.Sprintf("%s (%.4g, %.4g)", p.Name, p.X, p.Y)
		}) {
			faults = append(faults, p.Name+" is missing")
		}
	}
	if len(faults) > 0 {
		t.Errorf("%q", faults)
	}
}

func TestInspectFindsFaults(t *testing.T) {
	_, faults := inspect(faulty{}, Narrow)
	if want := []string{"one is crossed", "two overlaps one", "three is cut off"}; !slices.Equal(faults, want) {
		t.Errorf("got %q, want %q", faults, want)
	}
}

// A faulty chart does all that a chart must not.
type faulty struct{}

func (faulty) layOut(width Width) drawing {
	return drawing{vg.Length(width), 50, func(c draw.Canvas) {
		for i, x := range []vg.Length{10, 20, 290} {
			c.FillText(lettering(draw.XLeft, draw.YBottom), vg.Point{X: x, Y: 20}, []string{"one", "two", "three"}[i])
		}
		c.StrokeLine2(stroke(grey, 1), 12, 0, 12, 50)
	}}
}
