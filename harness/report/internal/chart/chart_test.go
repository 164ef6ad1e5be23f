package chart

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/internal/document"
)

func TestShortenKeepsBothEnds(t *testing.T) {
	for name, want := range map[string]string{
		"a\nb":                                `a\nb`,
		strings.Repeat("x", 32):               strings.Repeat("x", 32),
		"<" + strings.Repeat("x", 1000) + ">": "<xxxxxxxxxxxxxx…xxxxxxxxxxxxxx>",
		strings.Repeat("語", 17):               "語語語語語語語…語語語語語語語",
	} {
		if got := shorten(name); got != want {
			t.Errorf("shorten(%.40q) = %q, want %q", name, got, want)
		}
	}
}

func TestMarks(t *testing.T) {
	for want, marks := range map[string][]float64{
		"[4.5 5 5.5 6 6.5 7 7.5]": evenMarks(4.2, 7.7, 8),
		"[0.2 0.5 1 2 5]":         logMarks(0.15, 9, 5),
		"[0.1 1 10 100]":          logMarks(0.05, 200, 5),
		"[1e-06 0.001 1]":         logMarks(1e-8, 200, 5),
	} {
		if got := fmt.Sprintf("%.3g", marks); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTallChartRepeatsItsAxis(t *testing.T) {
	for rows, want := range map[int]int{rowsPerAxis: 1, rowsPerAxis + 1: 2, 100: 7} {
		h := Histograms{BinWidth: 7, Rows: slices.Repeat([]Histogram{{Name: "p", Shares: []float64{1}}}, rows)}
		if got := strings.Count(SVG(h, Wide), ">7</text>"); got != want {
			t.Errorf("%d rows have %d axes, want %d", rows, got, want)
		}
	}
}

// The x coordinates of the lettering and of the paths' corners.
var xCoordinate = regexp.MustCompile(`(?: x="|[ML])(-?[\d.]+(?:e[-+]\d+)?|NaN|[-+]Inf)[",]`)

func TestOddDataStaysOnTheChart(t *testing.T) {
	single := []Series{{Name: "one", Points: []Point{{X: 1, Y: 1, Label: "only"}}}}
	extreme := []Series{{Name: "two", Points: []Point{{X: 1e-9, Y: 1}, {X: 1e10, Y: 1e7}}}}
	for i, c := range []Chart{
		Scatter{X: Axis{Log: true}, Series: single},
		Scatter{X: Axis{Log: true}, Y: Axis{Log: true}, Series: extreme},
		Timeline{Dates: make([]time.Time, 2), Series: single},
		Histograms{BinWidth: 1, Rows: []Histogram{{Name: "one", Shares: []float64{1}, Mean: 1}}},
		Histograms{BinWidth: 2, Open: true, Rows: []Histogram{{Name: "far", Shares: []float64{0, 1}, Mean: 1e6}}},
		Timings{Axis: Axis{Log: true}, Rows: []Timing{{Name: "set-up only", Setup: 1}}},
		Timings{Axis: Axis{Log: true}, CallBudget: 1e-9, Rows: []Timing{{Name: "slow", Median: 1, P99: 1,
			Slowest: 1e10}}},
	} {
		for _, width := range []Width{Wide, Narrow} {
			found := xCoordinate.FindAllStringSubmatch(SVG(c, width), -1)
			if len(found) == 0 {
				t.Errorf("chart %d is empty", i)
			}
			for _, match := range found {
				if x, _ := strconv.ParseFloat(match[1], 64); !(x >= 0 && x <= float64(width)) {
					t.Errorf("chart %d of width %v draws at %s", i, width, match[1])
				}
			}
		}
	}
}

func TestShortNamesStayDistinct(t *testing.T) {
	long := strings.Repeat("x", 40)
	names := []string{"short", long + "a" + long, long + "b" + long, long + "b" + long + "c" + long,
		long + "b" + long + "d" + long, long, long + "x", `a\nb`, "a\nb", "short"}
	short := shortenAll(names)
	for i, name := range short {
		if first := slices.Index(short, name); names[first] != names[i] || document.TextWidth(name) > longestName {
			t.Errorf("name %d is shortened to %q, as is name %d", i, name, first)
		}
	}
	if short[0] != "short" || short[9] != "short" || !strings.Contains(short[1], "xax") {
		t.Errorf("the short names are %q", short)
	}
}

func TestPDFEmbedsItsFont(t *testing.T) {
	named := func(name string) Chart { return Scatter{Series: []Series{{Points: []Point{{Name: name}}}}} }
	var b strings.Builder
	if err := WritePDF(&b, named("Łódź (α) 5 µs")); err != nil {
		t.Fatal(err)
	}
	if pdf := b.String(); !strings.HasPrefix(pdf, "%PDF-") || !strings.Contains(pdf, "/FontFile2") {
		t.Errorf("this is no PDF with a font: %.80q", pdf)
	}
	b.Reset()
	if err := WritePDF(&b, named("a語😀")); err == nil || !strings.Contains(err.Error(), "'語'") || b.Len() > 0 {
		t.Errorf("a letter that the font lacks gives %d bytes and the error %v", b.Len(), err)
	}
}
