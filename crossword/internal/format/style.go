package format

import (
	"regexp"
	"strings"
)

// A Style is how a white square is set off, as the squares of a theme often
// are. Only pictures show it.
type Style struct {
	Circle bool
	Shade  string // a colour like "#c0c0c0", or "" for none
}

// grey is the shade of a square whose file names no colour for it.
const grey = "#c0c0c0"

var hexColour = regexp.MustCompile(`^([0-9a-f]{3}){1,2}$`)

// shadeOf returns the shade for a file's colour: none for white, and grey for
// one that is not in hexadecimal digits, such as a number in a palette.
func shadeOf(colour string) string {
	switch hex := strings.ToLower(strings.TrimPrefix(colour, "#")); {
	case hex == "", hex == "0", hex == "fff", hex == "ffffff", hex == "white":
		return ""
	case hexColour.MatchString(hex):
		return "#" + hex
	}
	return grey
}

// addStyle gives square i a circle or a shade, if s has one.
func (b *Board) addStyle(i int, s Style) {
	if s == (Style{}) {
		return
	}
	if b.Styles == nil {
		b.Styles = make(map[int]Style)
	}
	b.Styles[i] = b.Styles[i].with(s)
}

// with returns s with the circle and the shade of t, where t has them.
func (s Style) with(t Style) Style {
	if s.Circle = s.Circle || t.Circle; t.Shade != "" {
		s.Shade = t.Shade
	}
	return s
}

// A design is a style with the bars around the square, as .ipuz and .xd files
// state them together.
type design struct {
	Style
	sides string // the initials of the sides that have a bar, such as t for top
}

// with returns d with all that a later rule adds to it.
func (d design) with(later design) design {
	for _, side := range later.sides {
		if !strings.ContainsRune(d.sides, side) {
			d.sides += string(side)
		}
	}
	d.Style = d.Style.with(later.Style)
	return d
}

func (b *Board) addDesign(row, column int, d design) {
	for _, side := range []byte(d.sides) {
		b.addEdge(row, column, side)
	}
	b.addStyle(row*b.Columns+column, d.Style)
}
