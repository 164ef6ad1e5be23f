package wordfile

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A row is a line with at least one token. Rows serve the layouts that people
// type, in which any separator may follow any other.
type row struct {
	place
	tokens []token
	stray  bool // whether it had a symbol that is no token
}

// A place is a piece of the file, to show in a message. The zero value is none.
type place struct {
	line int // from 1
	text string
}

// A token is the text between separators, without its quotes. It has a letter
// or a digit.
type token struct {
	text           string
	after          gap
	quoted, number bool
}

// A gap is the strongest separator between a token and the one before it.
type gap uint8

const (
	noGap gap = iota
	space
	tab
	delimiter
	lineStart
)

func separator(c rune) gap {
	switch {
	case c == '\t':
		return tab
	case c == ',', c == ';', c == '|', c == '，', c == '、', c == '،':
		return delimiter
	case unicode.IsSpace(c):
		return space
	}
	return noGap
}

func isSeparator(c rune) bool       { return separator(c) != noGap }
func isWord(t token) bool           { return !t.number }
func isNumeric(t token) bool        { return t.number }
func isMissing(t token) bool        { return isMissingValue(t.text) }
func followsSpace(t token) bool     { return t.after == space }
func followsDelimiter(t token) bool { return t.after == tab || t.after == delimiter }

func (r row) has(is func(token) bool) bool { return slices.ContainsFunc(r.tokens, is) }

// rows yields all rows but the first few. Each one's tokens are overwritten by
// the next one's, so a pass takes little memory however long the file is.
func (f *file) rows(skip int) iter.Seq[row] {
	return func(yield func(row) bool) {
		f.symbols = Tally{}
		var tokens []token
		for n, line := range f.lines() {
			symbols, text := f.symbols.n, strings.TrimSpace(line)
			if tokens = f.split(tokens[:0], line); len(tokens) == 0 {
				continue
			}
			first, _ := utf8.DecodeRuneInString(text)
			if skip--; skip < 0 && !yield(row{place{n, text}, tokens, f.symbols.n > symbols || isSeparator(first)}) {
				return
			}
		}
	}
}

// firstRows returns up to n rows.
func (f *file) firstRows(n int) (top []row) {
	for r := range f.rows(0) {
		r.tokens = slices.Clone(r.tokens)
		if top = append(top, r); len(top) == n {
			break
		}
	}
	return top
}

// split appends the tokens of line, and stops once they are over the limit.
func (f *file) split(tokens []token, line string) []token {
	after := lineStart
	for line != "" && len(tokens) <= f.Limit {
		c, size := utf8.DecodeRuneInString(line)
		if isSeparator(c) {
			after, line = max(after, separator(c)), line[size:]
			continue
		}
		// Straight after a delimiter, # starts a spreadsheet's #N/A.
		if strings.HasPrefix(line, "//") || c == '#' &&
			(after != delimiter || f.array || strings.HasPrefix(line, "# ")) {
			f.comments++
			break
		}
		t := token{after: after}
		switch t.text, line, t.quoted = cutToken(line); {
		case t.text == "":
		case !strings.ContainsFunc(t.text, isAlphanumeric):
			f.symbols.Add(t.text)
		default:
			// In "১ 525", the digit of another script is the word, and 525 its count.
			t.number = isNumber(t.text) && !(after == lineStart && c > unicode.MaxASCII && unicode.IsDigit(c) &&
				strings.ContainsAny(line, "0123456789") && !hasLetter(line))
			tokens, after = append(tokens, t), space
		}
	}
	return tokens
}

// cutToken cuts the token that s starts with from the rest.
func cutToken(s string) (text, rest string, quoted bool) {
	if text, rest, ok := cutQuoted(s); ok {
		return text, rest, true
	}
	// "1.apple" and "1)apple" start with a rank, but "1.e5" is one number.
	if after := strings.TrimLeft(s, "0123456789"); len(after) < len(s) && len(after) > 1 &&
		(after[0] == '.' || after[0] == ')') {
		c, _ := utf8.DecodeRuneInString(after[1:])
		if exponent := c|0x20 == 'e' && len(after) > 2 &&
			strings.ContainsAny(after[2:3], "0123456789+-"); unicode.IsLetter(c) && !exponent {
			return s[:len(s)-len(after)+1], after[1:], false
		}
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

// collect adds the tokens of each row but the first few.
func (f *file) collect(skip int) error {
	for r := range f.rows(skip) {
		for _, t := range r.tokens {
			if err := f.checkArrayToken(r.line, t); err != nil {
				return err
			}
			f.add(Entry{Text: t.text, Line: r.line})
		}
	}
	return nil
}
