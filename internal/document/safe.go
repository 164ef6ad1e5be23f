package document

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns s as one line that a terminal only shows, and cannot take for a command. Line breaks, escapes, marks
// that reorder text, and bytes that are not UTF-8 are spelled out as in a Go string: \n, \x1b, \u202e.
func Safe(s string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		// The two zero-width joining characters are let through, since Persian, the scripts of India and emoji need
		// them.
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) || unicode.Is(unicode.Join_Control, r) {
			b.WriteString(s[:size])
		} else {
			b.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// SafeLines is [Safe] for text of several lines. It keeps the line breaks,
// but for those at the end, and turns tabs into spaces.
func SafeLines(s string) string {
	lines := strings.Split(strings.TrimRight(s, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = Safe(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
	}
	return strings.Join(lines, "\n")
}
