package wordfile

import (
	"slices"
	"strings"
)

// readAuto works out the layout. The rows below the first decide it, since the
// first may be a title or a header.
func (p *parser) readAuto() error {
	if p.array {
		return p.readArray()
	}
	top := p.firstRows(3)
	if len(top) == 0 {
		return nil
	}
	heads := top[:1]
	if len(top) == 3 && isTitle(top[0]) && isHeader(top[1]) && hasCount(top[2]) {
		heads = top[:2]
	}
	body, err := p.survey(len(heads))
	if err != nil {
		return err
	}

	first := top[0]
	switch {
	case body.rows == 0:
		if isPair(first) {
			return p.readTable(0)
		}
	case body.tableRows == body.rows:
		if len(heads) == 2 || isHeading(first, top[1]) {
			p.skipHeads(heads)
			return p.readTable(len(heads))
		}
		if hasCount(first) {
			return p.readTable(0)
		}
	case body.widest == 1 && isTitleOfColumn(first, body):
		p.skipHeads(heads)
		return p.readWords(body, top[1], 1)
	case mayBeTitle(first, top[1], body):
		return p.errorf(first.line, "%s may be a title or more words; start a title with #, or use --words-format words to keep it", quote(first.text))
	}
	for _, r := range heads {
		body.add(r)
	}
	return p.readWords(body, first, 0)
}

func (p *parser) skipHeads(heads []row) {
	for i, r := range heads {
		if i == 0 && isTitle(r) {
			p.skip("the title " + quote(r.text))
		} else {
			p.skip("the header " + quote(r.text))
		}
	}
}

// firstRows returns up to n rows.
func (p *parser) firstRows(n int) []row {
	var top []row
	for r := range p.rows() {
		r.entries = slices.Clone(r.entries)
		if top = append(top, r); len(top) == n {
			break
		}
	}
	return top
}

// readArray reads a JSON array, whose line breaks mean nothing.
func (p *parser) readArray() error {
	if err := p.collect(0, allEntries); err != nil {
		return err
	}
	var quoted, bare bool
	for r := range p.rows() {
		for _, e := range r.entries {
			if quoted, bare = quoted || e.quoted, bare || !e.quoted; quoted && bare {
				return p.errorf(r.line, "the array mixes strings and numbers; use --words-format words if all are words")
			}
		}
	}
	return nil
}

// readTable takes the word from among the numbers of each row but the first few.
func (p *parser) readTable(skipRows int) error {
	p.skip("the numbers beside the words")
	err := p.collect(skipRows, func(r row) []entry {
		from, to := wordSpan(r)
		for _, e := range r.entries[from+1 : to] {
			if len(r.entries[from].text) < 100 { // enough to show in a note
				r.entries[from].text += " " + e.text
			}
		}
		return r.entries[from : from+1]
	})
	if skipRows == 0 {
		p.doubtFirst()
	}
	p.doubtTotal()
	return err
}

// readWords takes every entry below the first few rows for a word, unless
// their survey shows a mixture. First is the first row that it takes.
func (p *parser) readWords(s survey, first row, skipRows int) error {
	if err := p.checkNumbers(s); err != nil {
		return err
	}
	if err := p.checkPhrases(s); err != nil {
		return err
	}
	if err := p.collect(skipRows, allEntries); err != nil {
		return err
	}
	if skipRows == 0 || s.widest == 1 && isHeaderName(p.Entries[0]) {
		p.doubtFirst()
	}
	if width := len(first.entries); width > 1 && s.rows > 1 && s.widest == width && s.entries == s.rows*width {
		return p.checkColumns(first)
	}
	return nil
}

// checkNumbers refuses numbers that may be counts or ranks. Codes, such as
// Mastermind's, show themselves by having one length.
func (p *parser) checkNumbers(s survey) error {
	oneLength := s.shortest == s.longest && s.numbers == s.codes
	switch {
	case s.numbers == 0:
		return nil
	case s.numbers < s.entries && oneLength && s.alphanumeric:
		return nil
	case s.numbers == 1 && s.number.line == 1 && s.tableRows == 0 && strings.Contains(p.text, "/"):
		return p.errorf(1, "a count above entries with / is a hunspell dictionary, which holds only stems; expand it with hunspell's unmunch, or use --words-format words for the entries without /")
	case s.numbers < s.entries && s.tableRows*2 >= s.rows && s.oddRow.line > 0:
		return p.errorf(s.oddRow.line, "%s is not one word beside a number, as other rows are; use --words-format column:N to take one column, or --words-format words to keep the numbers as words", quote(s.oddRow.text))
	case s.numbers < s.entries:
		odd, what := s.number, "is a number among words"
		if s.numbers*2 > s.entries {
			odd, what = s.word, "is a word among numbers"
		}
		return p.errorf(odd.line, "%s %s; use --words-format words to keep both, or --words-format column:N to take one column of a table", quote(odd.text), what)
	case s.widest > 1 && s.rows > 1 && (!oneLength || s.longest == 1):
		return p.errorf(s.wideRow.line, "%s may be several codes, one code, or a code and a count; use --words-format words if each number is a word, or --words-format column:N to take one column", quote(s.wideRow.text))
	}
	return nil
}

// checkPhrases refuses a few items of several words, such as "ice cream",
// among many of one. If there are more, white space is simply the separator.
func (p *parser) checkPhrases(s survey) error {
	switch {
	case s.phrases == 0:
	case s.phrases*5 <= s.items && s.items > s.rows:
		return p.errorf(s.phrase.line, "%s has words with only a space between them, unlike the rest of the list; put quotes around a phrase to skip it, or use --words-format words to split it", quote(s.phrase.text))
	case s.phrases*5 <= s.items:
		return p.errorf(s.phrase.line, "%s has several words, but most lines have one; use --words-format lines to skip such lines, or --words-format words to split them", quote(s.phrase.text))
	case s.items-s.phrases > 1:
		p.doubt("split %s and the like into words", quote(s.phrase.text))
	}
	return nil
}

// checkColumns refuses rows of equal width that are a table of text: one with
// a header, a column that repeats a few labels such as "noun", a column of
// counts such as "12k", or codes beside scores of the same length.
func (p *parser) checkColumns(first row) error {
	width := len(first.entries)
	if width > 12 {
		return nil
	}
	rows := min(len(p.Entries)/width, sample)
	fewest, most := rows, 0 // distinct entries in a column
	numeric := 0            // columns whose entries all start with a digit
	digits := 0             // entries that do
	for c := range width {
		distinct := make(map[string]bool)
		before := digits
		for r := range rows {
			entry := p.Entries[r*width+c]
			if distinct[entry] = true; isDigit(entry[0]) {
				digits++
			}
		}
		if digits-before == rows {
			numeric++
		}
		fewest, most = min(fewest, len(distinct)), max(most, len(distinct))
	}
	counts := 0 < numeric && numeric < width && digits == numeric*rows && !sameLength(p.Entries[:rows*width])
	scores := numeric == width && fewest < most && most == rows
	if isNamedHeader(first) || fewest*4 <= most || counts || scores {
		return p.errorf(first.line, "%s seems to start a table; use --words-format column:N or column:HEADER to take one column, or --words-format words to take all", quote(first.text))
	}
	if width == 2 && rows > 2 && (numeric == width || followsDelimiter(first.entries[1])) {
		p.doubt("read both columns as words (--words-format column:N takes one)")
	}
	return nil
}
