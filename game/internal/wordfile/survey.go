package wordfile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A survey is what a pass over the rows learns of their layout.
type survey struct {
	rows      int
	tableRows int // rows that have one word beside numbers
	widest    int // the most entries in a row

	entries           int
	numbers           int
	codes             int  // numbers that are all digits
	alphanumeric      bool // whether another entry has a digit
	shortest, longest int  // symbols in an entry
	capitals          int  // entries that have one

	items   int // what line ends and delimiters part
	phrases int // items of several entries

	// The first of each kind, to show in an error.
	number, word, phrase, wideRow, oddRow place
}

// A place is a piece of the file. The zero value is none.
type place struct {
	line int
	text string
}

// keep makes p the earlier of itself and the given place.
func (p *place) keep(line int, text string) {
	if p.line == 0 || line < p.line {
		*p = place{line, text}
	}
}

// survey looks at all rows but the first few.
func (p *parser) survey(skipRows int) (survey, error) {
	var s survey
	for r := range p.rows() {
		if skipRows--; skipRows >= 0 {
			continue
		}
		if s.add(r); s.rows > p.limit || s.widest > p.limit {
			return s, p.tooMany()
		}
	}
	return s, nil
}

func (s *survey) add(r row) {
	s.rows++
	if hasCount(r) {
		s.tableRows++
	} else if s.oddRow.line == 0 {
		// The top rows are added last, so a header takes the blame only if no other row can.
		s.oddRow = place{r.line, r.text}
	}
	if s.widest = max(s.widest, len(r.entries)); len(r.entries) > 1 {
		s.wideRow.keep(r.line, r.text)
	}
	for i, e := range r.entries {
		s.addEntry(r.line, e)
		switch {
		case e.after >= delimiter:
			s.items++
		case r.entries[i-1].after >= delimiter:
			s.phrases++
			s.phrase.keep(r.line, r.text)
		}
	}
}

// lowerCase reports whether a capital stands out. A few, such as "I", do not
// change that.
func (s *survey) lowerCase() bool { return s.capitals*20 <= s.entries }

func (s *survey) addEntry(line int, e entry) {
	n := utf8.RuneCountInString(e.text)
	if s.entries++; s.entries == 1 {
		s.shortest = n
	}
	s.shortest, s.longest = min(s.shortest, n), max(s.longest, n)
	if e.number {
		s.number.keep(line, e.text)
		if s.numbers++; isDigits(e.text) {
			s.codes++
		}
		return
	}
	s.word.keep(line, e.text)
	if hasCapital(e.text) {
		s.capitals++
	}
	s.alphanumeric = s.alphanumeric || strings.ContainsFunc(e.text, unicode.IsDigit)
}
