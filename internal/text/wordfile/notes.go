package wordfile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Notes say what the user may want to know of a file that was read. They do
// not name it.
type Notes struct {
	Doubts []string // an encoding or a reading that the user may not expect

	heads          []string // what was skipped above the entries
	numbers        bool     // whether numbers beside the words were skipped
	comments       int
	symbols, short Tally // tokens without a letter or digit; rows that lack the column of words
}

// Skipped describes all that was no entry, in phrases such as "2 comments".
func (n *Notes) Skipped() []string {
	phrases := slices.Clone(n.heads)
	if n.numbers {
		phrases = append(phrases, "the numbers beside the words")
	}
	phrases = n.short.Describe(phrases, "row without that column", "rows without that column")
	if n.comments > 0 {
		phrases = append(phrases, english.Plural(n.comments, "comment", "comments"))
	}
	return n.symbols.Describe(phrases, "stray symbol", "stray symbols")
}

// doubt adds a doubt. In format, FLAG stands for [Options].Flag.
func (f *file) doubt(format string, args ...any) {
	f.Doubts = append(f.Doubts, fmt.Sprintf(strings.ReplaceAll(format, "FLAG", f.Flag), args...))
}

// skipHead records a title or a header. A dictionary gets no note of all that was
// skipped, so there it is a doubt too.
func (f *file) skipHead(p place, title bool) {
	kind := "header"
	if title {
		kind = "title"
	}
	if f.heads = append(f.heads, "the "+kind+" "+quote(p.text)); f.Dictionary {
		f.doubt("took line %d for a %s", p.line, kind)
	}
}

var thousands = regexp.MustCompile(`^[1-9]\d{0,2}[,.]\d{3}$`)

// doubtThousands points out the first number of a dictionary such as "12,345",
// whose mark may as well group thousands as start decimals or end a cell.
func (f *file) doubtThousands(e Entry, number string) {
	if f.Dictionary && e.Scored && !f.grouped && len(number) >= len("1,000") && isDigit(number[0]) &&
		thousands.MatchString(number) {
		f.grouped = true
		f.doubt("gave %s in line %d the score %d; if %s is in thousands, write it without "+
			"a separator", quote(e.Text), e.Line, e.Score, quote(number))
	}
}

// doubtEnds points out a first entry that may be a header, a title or the size
// of the list, and a last one that may be a spreadsheet's sum. They stay on the
// list, since they may as well be words.
func (f *file) doubtEnds() {
	if len(f.top) < 2 || f.Dictionary {
		return
	}
	first, rest := f.top[0], f.top[1:min(len(f.top), sample)]
	switch {
	case isWordHeader(first) && (len(f.heads) == 0 || !f.numbers):
		f.doubt("kept the first entry %q as a word (FLAG column:%[1]s takes it for a header)", first)
	case len(f.heads) > 0, len(rest) < 3, strings.ContainsFunc(first, isPunctuation):
	case hasCapital(first) && len(first) > 1 && !slices.ContainsFunc(rest, hasCapital),
		isDigits(first) && sameLength(rest) && len(first) != len(rest[0]):
		f.doubt("kept the first entry %s as a word (start its line with # if it is a title)", quote(first))
	}
	if f.numbers && f.count > 2 && isOneOf(f.last, "total") {
		f.doubt("kept the last entry %q as a word (start its line with # if it is a sum)", f.last)
	}
}

// A Tally counts the skipped entries of one kind, and keeps the first as an
// example. The zero value is empty.
type Tally struct {
	n     int
	first string
}

// Add counts an entry.
func (t *Tally) Add(entry string) {
	if t.n++; t.n == 1 {
		t.first = entry
	}
}

// Describe appends a phrase such as `2 repeats ("cat", ...)` to phrases,
// unless the tally is empty.
func (t Tally) Describe(phrases []string, one, many string) []string {
	if t.n == 0 {
		return phrases
	}
	example := quote(t.first)
	if t.n > 1 {
		example += ", ..."
	}
	return append(phrases, fmt.Sprintf("%s (%s)", english.Plural(t.n, one, many), example))
}

// quote makes a piece of the file fit for a one-line message.
func quote(s string) string {
	const most = 40
	if head := fmt.Sprintf("%.*s", most, s); len(head) < len(s) {
		s = head + "..."
	}
	return strconv.Quote(s)
}
