package wordfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// sample is how many rows or entries at the top show what a file is like.
const sample = 200

func (p *parser) doubt(format string, args ...any) {
	p.Doubts = append(p.Doubts, fmt.Sprintf(format, args...))
}

// doubtFirst points out a first entry that may be a header, a title or the
// size of the list. It stays on the list, since it may as well be a word.
func (p *parser) doubtFirst() {
	if len(p.Entries) < 2 {
		return
	}
	first, rest := p.Entries[0], p.Entries[1:min(len(p.Entries), sample)]
	switch {
	case isHeaderName(first):
		p.doubt("kept the first entry %q as a word (--words-format column:%[1]s takes it for a header)", first)
	case len(rest) < 3 || strings.ContainsFunc(first, isPunctuation):
	case hasCapital(first) && len(first) > 1 && !slices.ContainsFunc(rest, hasCapital),
		isDigits(first) && sameLength(rest) && len(first) != len(rest[0]):
		p.doubt("kept the first entry %s as a word (start its line with # if it is a title)", quote(first))
	}
}

// doubtTotal points out what may be the last row of a spreadsheet.
func (p *parser) doubtTotal() {
	if n := len(p.Entries); n > 2 && strings.EqualFold(p.Entries[n-1], "total") {
		p.doubt("kept the last entry %q as a word (start its line with # if it is a sum)", p.Entries[n-1])
	}
}

func isPunctuation(c rune) bool { return !isAlphanumeric(c) }

func sameLength(entries []string) bool {
	n := utf8.RuneCountInString(entries[0])
	return !slices.ContainsFunc(entries, func(s string) bool { return utf8.RuneCountInString(s) != n })
}
