package format

import (
	"strings"
)

// delimiters are what spreadsheets put between squares.
const delimiters = ",;\t|"

// A line is a line of text that may be a row of a plain grid.
type line struct {
	number int // from 1
	text   string
	layout layout
	width  int  // its squares, or MaxSide+1 for any more than MaxSide
	clean  bool // whether all of them can be squares
}

// A layout says how a line divides into squares.
type layout struct {
	separator byte // a space, a delimiter, or 0 for none
	// A sheet may have empty columns around the grid, so only the fields from
	// first to before end are squares, with any later ones that are not empty.
	first, end int
}

// contentLines returns the lines that are not blank, a Markdown fence or a
// spreadsheet's "sep=;", up to a limit, and whether there are more.
func contentLines(text string, limit int) (lines []line, more bool) {
	lines = make([]line, 0, min(strings.Count(text, "\n")+1, limit))
	number := 0
	for s := range strings.Lines(text) {
		number++
		if text := core(s); text == "" || text == "sep=" || strings.HasPrefix(text, "```") {
			continue
		}
		if len(lines) == limit {
			return lines, true
		}
		lines = append(lines, line{number: number, text: strings.TrimSuffix(s, "\n")})
	}
	return lines, false
}

// core returns a line without the padding and quotes at its ends.
func core(s string) string {
	return strings.Trim(s, delimiters+" \"\n\v\f")
}

// measure works out how each line divides into squares, how many it has, and whether all
// of them are valid. A line that has the separator of most other lines is divided as they
// are, and any other is read without a separator.
func measure(lines []line) {
	grid := commonLayout(lines)
	for i := range lines {
		l := &lines[i]
		// Only its delimiters show that a row like "a,," has unfilled squares.
		if text := core(l.text); grid.separator != 0 &&
			(len(text) == symbolSize(text) || strings.IndexByte(text, grid.separator) >= 0) {
			l.layout = grid
		} else {
			l.text = text
		}
		l.clean = true
		for square := range l.squares {
			l.clean = l.clean && plainKind(square) != Void
			if l.width++; l.width > MaxSide {
				break
			}
		}
	}
}

// commonLayout returns the layout that most lines have. On a tie, that of the later lines wins.
func commonLayout(lines []line) layout {
	var votes [128]uint16
	var best byte
	for _, l := range lines {
		s := separatorOf(core(l.text))
		if votes[s]++; votes[s] >= votes[best] {
			best = s
		}
	}
	grid := layout{separator: best}
	if best == 0 || best == ' ' {
		return grid
	}
	grid.first = MaxSide
	sep := string(rune(best))
	for _, l := range lines {
		if text := core(l.text); separatorOf(text) == best {
			first := strings.Count(l.text[:strings.Index(l.text, text)], sep)
			grid.first = min(grid.first, first)
			grid.end = max(grid.end, first+strings.Count(text, sep)+1)
		}
	}
	return grid
}

// separatorOf returns what follows the first square of a line, if that is a
// separator. A space is one only if it follows the second square too.
func separatorOf(text string) byte {
	after := text[symbolSize(text):]
	rest := strings.TrimLeft(after, ` "`)
	switch {
	case rest == "":
		return 0
	case strings.IndexByte(delimiters, rest[0]) >= 0:
		return rest[0]
	case after[0] == ' ' && (len(rest) == symbolSize(rest) || rest[symbolSize(rest)] == ' '):
		return ' '
	}
	return 0
}

// squares yields the text of each square of the line.
func (l line) squares(yield func(string) bool) {
	switch l.layout.separator {
	case 0:
		for rest := l.text; rest != ""; {
			n := symbolSize(rest)
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	case ' ':
		for square := range strings.FieldsSeq(core(l.text)) {
			if !yield(strings.Trim(square, `"`)) {
				return
			}
		}
	default:
		i := 0
		for field := range strings.SplitSeq(l.text, string(rune(l.layout.separator))) {
			field = strings.Trim(field, " \t\"")
			padding := field == "" && (i < l.layout.first || i >= l.layout.end)
			if i++; !padding && !yield(field) {
				return
			}
		}
	}
}
