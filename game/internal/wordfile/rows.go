package wordfile

import (
	"encoding/json"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// delimiters part the cells of a table or the items of a list. The tab does
// both that and the work of a space.
const delimiters = "\t;|,"

// A row is a line with at least one entry.
type row struct {
	line    int    // from 1
	text    string // without the space around it
	entries []entry
}

// An entry is the text between separators, without its quotes.
type entry struct {
	text   string
	after  gap
	quoted bool
	number bool
}

// A gap is the strongest separator between an entry and the one before it.
type gap uint8

const (
	space gap = iota
	tab
	delimiter
	lineStart
)

// lines yields each line that is neither blank nor a comment, with its number.
func (p *parser) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		p.comments = 0
		n := 0
		for line := range strings.SplitSeq(p.text, "\n") {
			n++
			switch text := strings.TrimSpace(line); {
			case text == "":
			case isComment(text):
				p.comments++
			case !yield(n, line):
				return
			}
		}
	}
}

// isComment reports whether a trimmed line is a comment, the fence around a
// block of Markdown, or Excel's hint "sep=;".
func isComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```") ||
		strings.HasPrefix(line, "sep=") && len(line) <= len("sep=;")
}

// rows yields the rows. Each one's entries are overwritten by the next one's,
// so a pass takes little memory however long the file is.
func (p *parser) rows() iter.Seq[row] {
	return func(yield func(row) bool) {
		p.symbols = Tally{}
		var entries []entry
		for n, line := range p.lines() {
			entries = p.split(entries[:0], line)
			if len(entries) > 0 && !yield(row{n, strings.TrimSpace(line), entries}) {
				return
			}
		}
	}
}

// split appends the entries of line, and stops once they are over the limit.
func (p *parser) split(entries []entry, line string) []entry {
	after := lineStart
	for line != "" && len(entries) <= p.limit {
		c, size := utf8.DecodeRuneInString(line)
		if g, ok := separator(c); ok {
			after, line = max(after, g), line[size:]
			continue
		}
		// Straight after a delimiter, # starts a spreadsheet's #N/A.
		if strings.HasPrefix(line, "//") || c == '#' && (after != delimiter || p.array || strings.HasPrefix(line, "# ")) {
			p.comments++
			break
		}
		var e entry
		e.text, line, e.quoted = cutEntry(line)
		switch {
		case e.text == "":
		case !strings.ContainsFunc(e.text, isAlphanumeric):
			p.symbols.Add(e.text)
		default:
			e.after, e.number = after, isNumber(e.text)
			entries, after = append(entries, e), space
		}
	}
	return entries
}

func separator(c rune) (g gap, ok bool) {
	switch c {
	case '\t':
		return tab, true
	case ',', ';', '|', '，', '、', '،':
		return delimiter, true
	}
	return space, unicode.IsSpace(c)
}

func isSeparator(c rune) bool {
	_, ok := separator(c)
	return ok
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// cutEntry cuts the entry that s starts with from the rest.
func cutEntry(s string) (text, rest string, quoted bool) {
	if text, rest, ok := cutQuoted(s); ok {
		return text, rest, true
	}
	if rank, rest, ok := cutRank(s); ok {
		return rank, rest, false
	}
	text = s
	for i, c := range s {
		if isSeparator(c) {
			text, rest = s[:i], s[i:]
			break
		}
		// The colon of "apple:50" or "apple: 50" is a separator, and so is "=".
		// That of "Fruit:" or "9:30" is not.
		if (c == ':' || c == '=') && i > 0 && !isDigit(s[i-1]) {
			if next := strings.TrimLeft(s[i+1:], " \t"); next != "" && isDigit(next[0]) {
				text, rest = s[:i], next
				break
			}
		}
	}
	text, quoted = trimSingleQuotes(text)
	return text, rest, quoted
}

// cutRank cuts the number from the start of "1.apple" or "1)apple", but not
// from "1.e5", which is one number.
func cutRank(s string) (rank, rest string, ok bool) {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	if n == 0 || n == len(s) || s[n] != '.' && s[n] != ')' {
		return "", "", false
	}
	rank, rest = s[:n+1], s[n+1:]
	c, size := utf8.DecodeRuneInString(rest)
	exponent := (c == 'e' || c == 'E') && size < len(rest) && strings.IndexByte("0123456789+-", rest[size]) >= 0
	return rank, rest, unicode.IsLetter(c) && !exponent
}

// cutQuoted cuts an entry in double quotes, which may hold separators, from
// the start of s.
func cutQuoted(s string) (text, rest string, ok bool) {
	open, size := utf8.DecodeRuneInString(s)
	if !isDoubleQuote(open) {
		return "", "", false
	}
	inner := s[size:]
	escaped := false
	for i, c := range inner {
		switch {
		case escaped:
			escaped = false
		case c == '\\', strings.HasPrefix(inner[i:], `""`): // as JSON and CSV escape a quote
			escaped = true
		case isDoubleQuote(c):
			rest = inner[i+utf8.RuneLen(c):]
			if next, _ := utf8.DecodeRuneInString(rest); rest != "" && !isSeparator(next) {
				return "", "", false
			}
			return strings.TrimSpace(unescape(inner[:i])), rest, true
		}
	}
	return "", "", false
}

func isDoubleQuote(c rune) bool {
	return c == '"' || c == '“' || c == '”' || c == '„' || c == '«' || c == '»'
}

// unescape resolves JSON's escapes, in which Python writes every accent.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var plain string
	if json.Unmarshal([]byte(`"`+s+`"`), &plain) != nil {
		return s
	}
	return plain
}

// trimSingleQuotes looks at one entry only, because in "'tis the dogs'" the
// same marks are apostrophes.
func trimSingleQuotes(s string) (text string, quoted bool) {
	first, head := utf8.DecodeRuneInString(s)
	if !isSingleQuote(first) {
		return s, false
	}
	last, tail := utf8.DecodeLastRuneInString(s[head:])
	if !isSingleQuote(last) {
		return s, false
	}
	return s[head : len(s)-tail], true
}

func isSingleQuote(c rune) bool { return c == '\'' || c == '‘' || c == '’' || c == '`' }

// isNumber reports whether s is a count, score or rank: 50, -3.5, 1'234,
// 1.2e-5, 12%, "1." or "(1)". A code such as 1e5 is a word.
func isNumber(s string) bool {
	if s == "" || s[len(s)-1] >= 'a' && s[len(s)-1] <= 'z' {
		return false
	}
	if i := strings.IndexAny(s, "eE"); i > 0 && strings.ContainsAny(s, ".,+-") && isDigits(strings.TrimLeft(s[i+1:], "+-")) {
		s = s[:i]
	}
	digits := false
	for _, c := range strings.TrimLeft(s, "+-−") {
		switch {
		case unicode.IsDigit(c):
			digits = true
		case !strings.ContainsRune(".,'’ _%:()[]", c):
			return false
		}
	}
	return digits
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isDigits reports whether s is a number that can also be a word.
func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool { return !unicode.IsDigit(c) })
}
