package wordfile

import (
	"cmp"
	"unicode/utf8"
)

// This file reads lists in which every token is a word, and refuses those that
// only look so: a table, or words among numbers or phrases.

const (
	longestTitle = 30 // the most words that may be skipped as a title
	widestTable  = 12 // the most columns that words in rows are suspected of being
)

// A survey is what a pass over the rows learns of their layout.
type survey struct {
	rows, counted, widest int // counted rows have a word beside numbers

	tokens, numbers, codes int  // codes are the numbers that are all digits
	capitals               int  // tokens that have one
	alphanumeric           bool // whether a token that is no number has a digit
	shortest, longest      int  // symbols in a token

	items, phrases int // what line ends and delimiters part, and those of several tokens

	// The first of each kind, to show in an error.
	number, word, phrase, wideRow, oddRow place
}

func (s *survey) add(r row) {
	keep := func(first *place, text string) {
		if first.line == 0 || r.line < first.line {
			*first = place{r.line, text}
		}
	}
	if s.rows++; hasCount(r) {
		s.counted++
	} else if !countsSymbol(r) {
		// The top row is added last, so an error names a header only if no other row is odd.
		s.oddRow = cmp.Or(s.oddRow, r.place)
	}
	if s.widest = max(s.widest, len(r.tokens)); len(r.tokens) > 1 {
		keep(&s.wideRow, r.text)
	}
	for i, t := range r.tokens {
		n := utf8.RuneCountInString(t.text)
		s.tokens, s.shortest, s.longest = s.tokens+1, min(cmp.Or(s.shortest, n), n), max(s.longest, n)
		if t.after >= delimiter {
			s.items++
		} else if r.tokens[i-1].after >= delimiter {
			s.phrases++
			keep(&s.phrase, r.text)
		}
		if t.number {
			keep(&s.number, t.text)
			if s.numbers++; isDigits(t.text) {
				s.codes++
			}
			continue
		}
		keep(&s.word, t.text)
		if s.alphanumeric = s.alphanumeric || hasDigit(t.text); hasCapital(t.text) {
			s.capitals++
		}
	}
}

// isDelimited reports whether delimiters part the words of every line, but for
// one word left over at the end. Elsewhere in a dictionary they are punctuation.
func (f *file) isDelimited() (delimited bool) {
	short := false
	for r := range f.rows(0) {
		if short {
			return false
		}
		short = !r.has(followsDelimiter)
		delimited = !short || delimited && len(r.tokens) == 1
	}
	return delimited
}

// readWords takes every token below a title for a word, unless a survey shows a
// mixture. Top has the first rows.
func (f *file) readWords(top []row) error {
	var s survey
	for r := range f.rows(1) {
		s.add(r)
	}
	first := top[0]
	// A capitalized top row stands out if the rest has few capitals, such as that of "I".
	standsOut := isCapitalized(first) && s.capitals*20 <= s.tokens
	switch {
	case s.widest == 1 && isTitleOfColumn(first, s, standsOut):
		f.skipHead(first.place, isTitle(first))
		first = top[1]
	case s.rows > 0 && mayBeTitle(first, top[1], s, standsOut):
		return f.errorf(first.line, "%s may be a title or more words; start a title with #, or use FLAG "+
			"words to keep it", quote(first.text))
	default:
		s.add(first)
	}
	if err := cmp.Or(f.checkNumbers(s), f.checkPhrases(s)); err != nil {
		return err
	}
	if err := f.collect(len(f.heads)); err != nil {
		return err
	}
	if width := len(first.tokens); 1 < width && width <= widestTable && s.rows > 1 && s.widest == width &&
		s.tokens == s.rows*width {
		return f.checkColumns(first)
	}
	return nil
}

// isTitleOfColumn reports whether r is the title above a body with one token a
// row.
func isTitleOfColumn(r row, body survey, standsOut bool) bool {
	switch {
	case len(r.tokens) == 1:
		return isTitle(r) && (body.rows > 1 || standsOut)
	case len(r.tokens) > longestTitle:
		return false
	case body.rows == 1: // "apple pear" above only "plum" is a list that was wrapped
		return isTitle(r) && standsOut
	case len(r.tokens) == 2 && hasCount(r): // "apple 3" may be a word with a count
		return isTitle(r) && (standsOut || isListSize(r))
	}
	// Commas part words, unless more shows that "Fruit, fresh" is a title.
	return isTitle(r) || standsOut && body.numbers == 0 || isNamedHeader(r)
}

// mayBeTitle reports whether r is unlike a body with several words a row, where
// its shape alone proves nothing.
func mayBeTitle(r, next row, body survey, standsOut bool) bool {
	speaksOfList := r.has(func(t token) bool { return isOneOf(t.text, "word", "words", "list") })
	return isTitle(r) && body.numbers == 0 && len(r.tokens) != len(next.tokens) &&
		(speaksOfList || standsOut && (body.rows > 2 || body.items > body.rows))
}

// checkNumbers refuses numbers that may be counts or ranks. Codes, such as
// Mastermind's, show themselves by having one length.
func (f *file) checkNumbers(s survey) error {
	oneLength := s.shortest == s.longest && s.numbers == s.codes
	switch hunspell, _, _ := f.hunspellSigns(); {
	case s.numbers == 0, s.numbers < s.tokens && oneLength && s.alphanumeric:
	case hunspell && s.numbers < s.tokens:
		return f.errorf(s.number.line, "a count above entries with / may be a hunspell dictionary, which holds only "+
			"stems; use FLAG hunspell to take those, or FLAG words for the entries without /")
	case s.numbers < s.tokens && s.counted*2 >= s.rows && s.oddRow.line > 0:
		return f.oddRow(s.oddRow)
	case s.numbers < s.tokens:
		odd, what := s.number, "is a number among words"
		if s.numbers*2 > s.tokens {
			odd, what = s.word, "is a word among numbers"
		}
		return f.errorf(odd.line, "%s %s; use FLAG words to keep both, or FLAG column:N to take one "+
			"column of a table", quote(odd.text), what)
	case s.widest > 1 && s.rows > 1 && (!oneLength || s.longest == 1):
		return f.errorf(s.wideRow.line, "%s may be several codes, one code, or a code and a count; use FLAG words "+
			"if each number is a word, or FLAG column:N to take one column", quote(s.wideRow.text))
	}
	return nil
}

func (f *file) oddRow(p place) error {
	return f.errorf(p.line, "%s is not one word beside a number, as other rows are; use FLAG column:N to take one "+
		"column, or FLAG words to keep the numbers as words", quote(p.text))
}

func (f *file) severalNumbers(p place) error {
	return f.errorf(p.line, "%s has several numbers, and no header says which is the score; name the columns with "+
		"FLAG column:WORD,SCORE, as in column:1,3", quote(p.text))
}

// checkPhrases refuses a few items of several words, such as "ice cream", among
// many of one. If there are more, white space is simply the separator, except in
// a dictionary.
func (f *file) checkPhrases(s survey) error {
	switch few := s.phrases*5 <= s.items; {
	case s.phrases == 0:
	case few && s.items > s.rows, f.Dictionary:
		return f.errorf(s.phrase.line, "%s has words with only a space between them, unlike the rest of the list; "+
			"put quotes around a phrase, or use FLAG words to split it, or FLAG column:N to "+
			"take one column", quote(s.phrase.text))
	case few:
		return f.errorf(s.phrase.line, "%s has several words, but most lines have one; use FLAG lines to skip such "+
			"lines, or FLAG words to split them", quote(s.phrase.text))
	case s.items-s.phrases > 1:
		f.doubt("split %s and the like into words", quote(s.phrase.text))
	}
	return nil
}

// checkColumns refuses rows of equal width that are a table of text: one with
// a header, a column that repeats a few labels such as "noun", a column of
// counts such as "12k", or codes beside scores of the same length.
func (f *file) checkColumns(first row) error {
	width := len(first.tokens)
	rows := min(len(f.top)/width, sample)
	fewest, most := rows, 0 // distinct entries in a column
	numeric, digits := 0, 0 // columns whose entries all start with a digit, and entries that do
	for c := range width {
		distinct, before := make(map[string]bool), digits
		for r := range rows {
			entry := f.top[r*width+c]
			if distinct[entry] = true; isDigit(entry[0]) {
				digits++
			}
		}
		if digits-before == rows {
			numeric++
		}
		fewest, most = min(fewest, len(distinct)), max(most, len(distinct))
	}
	counts := 0 < numeric && numeric < width && digits == numeric*rows && !sameLength(f.top[:rows*width])
	scores := numeric == width && fewest < most && most == rows
	if isNamedHeader(first) || fewest*4 <= most || counts || scores {
		return f.errorf(first.line, "%s seems to start a table; use FLAG column:N or column:HEADER to take one "+
			"column, or FLAG words to take all", quote(first.text))
	}
	if width == 2 && rows > 2 && (numeric == width || followsDelimiter(first.tokens[1])) {
		f.doubt("read both columns as words (FLAG column:N takes one)")
	}
	return nil
}
