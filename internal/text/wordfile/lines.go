package wordfile

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sample is how many rows or entries at the top show what a file is like.
const sample = 200

const singleQuotes, doubleQuotes = "'‘’`", `"“”„«»`

// lines yields each line that is neither blank nor a comment, with its number.
// It stops once there are too many entries.
func (f *file) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		f.comments = 0
		n := 0
		for line := range strings.SplitSeq(f.text, "\n") {
			n++
			switch text := strings.TrimSpace(line); {
			case text == "":
			case isComment(text):
				f.comments++
			case f.count > f.Limit, !yield(n, line):
				return
			}
		}
	}
}

// isComment reports whether a trimmed line is a comment, the fence around a
// block of Markdown, or Excel's hint "sep=;".
func isComment(line string) bool {
	return line != "" && (line[0] == '#' || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```") ||
		strings.HasPrefix(line, "sep=") && len(line) <= len("sep=;"))
}

// readLines takes each line for one entry, so that one of several words is a phrase.
func (f *file) readLines() error {
	for n, line := range f.lines() {
		if line = strings.TrimSpace(line); strings.ContainsFunc(line, isPunctuation) {
			// Bullets, quotes, empty cells and comments are no part of a word. In a
			// dictionary's phrase, such as "I ♥ NY", a lone symbol is.
			line = cmp.Or(strings.TrimPrefix(strings.TrimRight(line, ";,\t "), "- "), line)
			switch tokens := f.split(nil, line); {
			case len(tokens) == 0 && !f.Dictionary:
				continue
			case len(tokens) == 1 && (!f.Dictionary || tokens[0].quoted ||
				strings.HasPrefix(line, tokens[0].text+" # ")):
				line = tokens[0].text
			}
		}
		f.add(Entry{Text: line, Line: n})
	}
	return nil
}

// delimiter returns the first of the delimiters that most of the top lines
// have, or else the space.
func (f *file) delimiter() string {
	for _, delimiter := range []string{"\t", ";", "|", ","} {
		seen, have := 0, 0
		for _, line := range f.lines() {
			if seen, have = seen+1, have+min(strings.Count(line, delimiter), 1); seen == sample {
				break
			}
		}
		if 2*have >= seen {
			return delimiter
		}
	}
	return " "
}

// cells returns the cells of line without their quotes, until the next call.
// Unlike encoding/csv, it never lets a stray quote swallow the lines below.
func (f *file) cells(line, delimiter string) []string {
	if f.buffer = f.buffer[:0]; delimiter == " " {
		line = strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	}
	for more := true; more && len(f.buffer) < 1<<20; { // the limit bounds the memory for one endless line
		text, rest, quoted := cutQuoted(strings.TrimLeft(line, " "))
		rest, line, more = strings.Cut(rest, delimiter)
		if rest = strings.TrimSpace(rest); !quoted {
			text, _ = trimSingleQuotes(rest)
		} else if rest != "" {
			text += " " + rest
		}
		f.buffer = append(f.buffer, text)
	}
	return f.buffer
}

// cell returns the cell at index i, or "" if there is none.
func cell(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return cells[i]
}

// cutQuoted cuts text in double quotes, which may hold separators, from the
// start of s. If there is none, the rest is s.
func cutQuoted(s string) (text, rest string, ok bool) {
	open, size := utf8.DecodeRuneInString(s)
	if !strings.ContainsRune(doubleQuotes, open) {
		return "", s, false
	}
	inner := s[size:]
	escaped := false
	for i, c := range inner {
		switch {
		case escaped:
			escaped = false
		case c == '\\', strings.HasPrefix(inner[i:], `""`): // as JSON and CSV escape a quote
			escaped = true
		case strings.ContainsRune(doubleQuotes, c):
			text, rest = inner[:i], inner[i+utf8.RuneLen(c):]
			if next, _ := utf8.DecodeRuneInString(rest); rest != "" && !isSeparator(next) {
				return "", s, false
			}
			// Python writes every accent as an escape. Bad ones stay as they are.
			if plain := ""; strings.Contains(text, `\`) && json.Unmarshal([]byte(`"`+text+`"`), &plain) == nil {
				text = plain
			}
			return strings.TrimSpace(text), rest, true
		}
	}
	return "", s, false
}

// trimSingleQuotes looks at one entry only, because in "'tis the dogs'" the
// same marks are apostrophes.
func trimSingleQuotes(s string) (text string, quoted bool) {
	first, head := utf8.DecodeRuneInString(s)
	last, tail := utf8.DecodeLastRuneInString(s[head:])
	if !strings.ContainsRune(singleQuotes, first) || !strings.ContainsRune(singleQuotes, last) {
		return s, false
	}
	return s[head : len(s)-tail], true
}

// isNumber reports whether s is a count, score or rank: 50, -3.5, 1'234,
// 1.2e-5, 12%, "1." or "(1)". A code such as 1e5 is a word.
func isNumber(s string) bool {
	if s == "" || s[len(s)-1] >= 'a' && s[len(s)-1] <= 'z' {
		return false
	}
	if i := strings.IndexAny(s, "eE"); i > 0 && strings.ContainsAny(s, ".,+-") &&
		isDigits(strings.TrimLeft(s[i+1:], "+-")) {
		s = s[:i]
	}
	return hasDigit(s) && !strings.ContainsFunc(strings.TrimLeft(s, "+-−"), func(c rune) bool {
		return !unicode.IsDigit(c) && !strings.ContainsRune(".,'’ _%:()[]", c)
	})
}

// isDigits reports whether s is a number that can also be a word.
func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool { return !unicode.IsDigit(c) })
}

func sameLength(entries []string) bool {
	n := utf8.RuneCountInString(entries[0])
	return !slices.ContainsFunc(entries, func(s string) bool { return utf8.RuneCountInString(s) != n })
}

// isOneOf reports whether s is one of some names in lower case, whatever its own case.
func isOneOf(s string, names ...string) bool { return slices.Contains(names, strings.ToLower(s)) }

func isMissingValue(s string) bool {
	return isOneOf(s, "n/a", "#n/a", "na", "nan", "inf", "null", "none")
}

func hasLetter(s string) bool    { return strings.ContainsFunc(s, unicode.IsLetter) }
func hasCapital(s string) bool   { return strings.ContainsFunc(s, unicode.IsUpper) }
func hasDigit(s string) bool     { return strings.ContainsFunc(s, unicode.IsDigit) }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
func isPunctuation(c rune) bool  { return !isAlphanumeric(c) }
