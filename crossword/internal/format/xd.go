package format

import (
	"strings"
	"unicode/utf8"
)

// isXD reports whether text has what only an .xd file has: a grid heading, a
// rebus field, or a clue.
func isXD(text string) bool {
	if strings.IndexByte(text, ' ') < 0 && strings.IndexByte(text, ':') < 0 {
		return false
	}
	for s := range strings.Lines(text) {
		s = strings.TrimSpace(s)
		if _, rebus := rebusField(s); rebus || isClue(s) || strings.EqualFold(heading(s), "grid") {
			return true
		}
	}
	return false
}

// heading returns the name in a line like "## Grid", or "". A row of the grid
// may start with two blocks, but has no space.
func heading(s string) string {
	if name, ok := strings.CutPrefix(s, "## "); ok {
		return strings.TrimSpace(name)
	}
	return ""
}

func rebusField(s string) (string, bool) {
	const key = "rebus:"
	if len(s) < len(key) || !strings.EqualFold(s[:len(key)], key) {
		return "", false
	}
	return s[len(key):], true
}

// isClue reports whether a line is like "A1. Clue" or "1. Clue ~ ANSWER".
func isClue(s string) bool {
	directed := strings.HasPrefix(s, "A") || strings.HasPrefix(s, "D")
	if directed {
		s = s[1:]
	}
	rest := strings.TrimLeft(s, "0123456789")
	return rest != s && strings.HasPrefix(rest, ". ") && (directed || strings.Contains(rest, " ~ "))
}

// An xdFile holds the parts of an .xd file that bear on the grid.
type xdFile struct {
	rebus  map[rune]string
	grid   []line
	design strings.Builder
}

// cutXD sorts the lines into sections. Without headings, the grid is the first
// run of lines after the metadata, which are "Key: value".
func cutXD(text string) *xdFile {
	f := &xdFile{grid: make([]line, 0, 24)}
	section, number, inComment := "", 0, false
	for s := range strings.Lines(text) {
		number++
		s = strings.TrimSpace(s)
		if inComment = inComment || strings.HasPrefix(s, "<!--"); inComment {
			inComment = !strings.Contains(s, "-->")
			continue
		}
		if name := heading(s); name != "" {
			if section = strings.ToLower(name); section == "grid" {
				f.grid = f.grid[:0]
			}
			continue
		}
		if rules, ok := rebusField(s); ok && (section == "" || strings.HasPrefix(section, "meta")) {
			f.addRebus(rules)
			continue
		}
		switch {
		case section == "design":
			f.design.WriteString(s + "\n")
		case section == "" && len(f.grid) > 0 && (s == "" || isClue(s)):
			section = "clues"
		case s == "" || len(f.grid) > MaxSide:
		case section == "grid", section == "" && (len(f.grid) > 0 || !strings.Contains(s, " ") && !strings.HasSuffix(s, ":")):
			f.grid = append(f.grid, line{number: number, text: s})
		}
	}
	return f
}

// addRebus adds rules like "1=HEART 2=EIGHT|8" or "12=(SC)(EG)|SE". Of several
// options, the first is the solution. Older files put commas between rules.
func (f *xdFile) addRebus(rules string) {
	if f.rebus == nil {
		f.rebus = make(map[rune]string)
	}
	for rules != "" {
		var rule string
		rule, rules = cutUnescaped(rules, " \t,")
		keys, options, _ := strings.Cut(rule, "=")
		solution, _ := cutUnescaped(options, "|")
		linked := utf8.RuneCountInString(keys) > 1
		for _, key := range keys {
			segment := solution
			if linked {
				segment, solution = cutSegment(solution)
			}
			if _, known := f.rebus[key]; !known && segment != "" {
				f.rebus[key] = unescape(segment)
			}
		}
	}
}

// cutUnescaped cuts s at the first of some ASCII characters that has no
// backslash before it.
func cutUnescaped(s, chars string) (before, after string) {
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if strings.IndexByte(chars, s[i]) >= 0 {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

// cutSegment cuts off one character, or one group in parentheses.
func cutSegment(s string) (segment, rest string) {
	if group, ok := strings.CutPrefix(s, "("); ok {
		return cutUnescaped(group, ")")
	}
	n := symbolSize(s)
	if strings.HasPrefix(s, `\`) {
		n = min(2, len(s))
	}
	return s[:n], s[n:]
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	return strings.NewReplacer(`\\`, `\`, `\|`, `|`, `\,`, `,`, `\(`, `(`, `\)`, `)`).Replace(s)
}

// xd parses the text format of github.com/century-arcade/xd.
func (p *parser) xd(text string) (*Board, error) {
	f := cutXD(text)
	if len(f.grid) == 0 {
		return nil, noPuzzle{p.errorf(0, "this .xd file has no grid")}
	}
	for r := range f.grid {
		row := &f.grid[r]
		if strings.ContainsAny(row.text, " \t") {
			return nil, noPuzzle{p.errorf(row.number, "row %d has white space, which an .xd grid cannot have", r+1)}
		}
		row.width, row.clean = utf8.RuneCountInString(row.text), true
		if row.width > MaxSide {
			return nil, p.tooLarge(row.number)
		}
	}
	b, err := p.newBoard(len(f.grid), commonWidth(f.grid))
	if err != nil {
		return nil, err
	}
	i := 0
	for r, row := range f.grid {
		if row.width != b.Columns {
			return nil, p.ragged(row.number, r, row.width, b.Columns)
		}
		for _, c := range row.text {
			if err := p.xdSquare(b, i, c, f.rebus[c]); err != nil {
				return nil, err
			}
			i++
		}
	}
	return b, p.xdBars(b, f.design.String())
}

func (p *parser) xdSquare(b *Board, i int, c rune, rebus string) error {
	switch {
	case rebus != "":
		return p.fill(b, i, rebus)
	case 'A' <= c && c <= 'Z':
		b.Squares[i] = c | 0x20
	case c == '#', c == '.':
		b.Squares[i] = Block
	case c == '_':
		b.Squares[i] = Void
	case c == '?':
		b.Squares[i] = Unfilled
	default:
		return p.fill(b, i, string(c))
	}
	return nil
}

// xdBars reads a Design section: rules like "A, B { bar-top: true }", perhaps
// in a style element, and then a grid of those characters.
func (p *parser) xdBars(b *Board, design string) error {
	if !strings.Contains(design, "bar-") {
		return nil
	}
	end := strings.LastIndexByte(design, '}') + 1
	sides := barStyles(strings.Replace(design[:end], "<style>", "", 1))
	row := 0
	for text := range strings.FieldsSeq(strings.Replace(design[end:], "</style>", "", 1)) {
		if row == b.Rows || utf8.RuneCountInString(text) > b.Columns {
			return p.errorf(0, "row %d of the Design section does not fit the grid of %d rows and %d columns", row+1, b.Rows, b.Columns)
		}
		for column, c := range []rune(text) {
			for _, side := range []byte(sides[c]) {
				b.addEdge(row, column, side)
			}
		}
		row++
	}
	return nil
}

// barStyles returns the initials of the barred sides of each style character.
func barStyles(rules string) map[rune]string {
	sides := make(map[rune]string)
	for rule := range strings.SplitSeq(rules, "}") {
		selectors, body, _ := strings.Cut(rule, "{")
		body = strings.Join(strings.Fields(body), "")
		for _, side := range []string{"top", "right", "bottom", "left"} {
			if !strings.Contains(body, "bar-"+side+":true") {
				continue
			}
			for selector := range strings.SplitSeq(selectors, ",") {
				c, _ := utf8.DecodeRuneInString(strings.TrimSpace(selector))
				if !strings.Contains(sides[c], side[:1]) {
					sides[c] += side[:1]
				}
			}
		}
	}
	return sides
}
