package wordfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file reads lists with numbers beside each word, however they are parted:
// "the 2313", "1. apple", "apple: 50".

// numberedHeads reports whether every row has a word beside numbers, but for
// the heads that it returns: a title, a header or both. The rows below the
// first decide it. Top has the first three rows.
//
// A frequency list also counts what is no word, as in "1990 7" or "a,b 7". Such a
// row needs a word in a later one, since at the end it may as well be a sum.
func (f *file) numberedHeads(top []row) (heads []row, ok bool) {
	if len(top) < 2 {
		return nil, len(top) == 1 && len(top[0].tokens) == 2 && hasCount(top[0]) && !f.Dictionary
	}
	heads = top[:1]
	if len(top) == 3 && isTitle(top[0]) && isHeader(top[1]) && hasCount(top[2]) {
		heads = top[:2]
	}
	// In a dictionary, any phrase may stand before a score. With OneALine that is
	// the only place for a number, since "7 Up" is an entry.
	fits := func(r row) bool {
		last := r.tokens[len(r.tokens)-1]
		return hasCount(r) && !f.OneALine || f.Dictionary && last.number && strings.HasSuffix(r.text, " "+last.text)
	}
	for r := range f.rows(len(heads)) {
		counted := r.tokens[len(r.tokens)-1].number &&
			(strings.Count(r.text, " ") == 1 || len(r.tokens) > 1 && !r.has(isWord))
		if !fits(r) && !counted && !countsSymbol(r) {
			return nil, false
		}
		ok = fits(r) || ok && countsSymbol(r)
	}
	if len(heads) == 2 || isHeading(top[0], top[1]) {
		return heads, ok
	}
	return nil, ok && (fits(top[0]) || countsSymbol(top[0]))
}

// readNumbered takes the word from each row below the heads. In a dictionary, a
// number that ends the row is its score, while one before the word may be a rank.
// Two columns of numbers must show in the first row and in the third, since one
// row alone may be "catch 22 50".
func (f *file) readNumbered(heads []row, third row) error {
	for i, r := range heads {
		f.skipHead(r.place, i == 0 && isTitle(r))
	}
	f.numbers = true
	column, width := 0, 0 // where the last word stood, and among how many cells
	for r := range f.rows(len(heads)) {
		from, to := wordSpan(r)
		e, last := Entry{Text: r.text, Line: r.line}, r.tokens[len(r.tokens)-1]
		switch {
		case countsSymbol(r):
			continue
		case f.Dictionary && f.count == 0 && hasTwoNumbers(r) && hasTwoNumbers(third):
			return f.severalNumbers(r.place)
		case f.Dictionary && last.number && (from >= 0 || column == 0):
			e.Score, e.Scored = parseScore(last.text)
			e.Text = strings.Trim(r.text[:max(strings.LastIndex(r.text, last.text), 0)], ` :=|"`)
			f.doubtThousands(e, last.text)
		case hasCount(r):
			column, width = from, len(r.tokens)-(to-from)+1
			e.Text = r.tokens[from].text
			for _, t := range r.tokens[from+1 : min(to, from+longestTitle)] {
				e.Text += " " + t.text
			}
		case from < 0 && len(r.tokens) == width:
			e.Text = r.tokens[column].text
		}
		if f.Dictionary && f.count == 0 && !e.Scored {
			f.doubt(unscored)
		}
		f.add(e)
	}
	return nil
}

// hasCount reports whether r has one word, or a phrase in a cell of its own, and
// beside it nothing but numbers.
func hasCount(r row) bool {
	from, to := wordSpan(r)
	if from < 0 || to-from == len(r.tokens) || slices.ContainsFunc(r.tokens[to:], isWord) {
		return false
	}
	ownCell := !followsSpace(r.tokens[from]) && (to == len(r.tokens) || !followsSpace(r.tokens[to]))
	ranked := from == 1 && to == len(r.tokens) && !isDigits(r.tokens[0].text) // "1. ice cream"
	return to-from == 1 || ownCell || ranked
}

// countsSymbol reports whether r has a symbol in the place of its word, as the
// row "² 12" of a frequency list does.
func countsSymbol(r row) bool { return r.stray && !r.has(isWord) }

func hasTwoNumbers(r row) bool {
	first := slices.IndexFunc(r.tokens, isNumeric)
	return r.has(isWord) && first >= 0 && slices.ContainsFunc(r.tokens[first+1:], isNumeric)
}

// wordSpan returns the bounds of the first words of r that only spaces part,
// or -1 for from if r has no word.
func wordSpan(r row) (from, to int) {
	from = slices.IndexFunc(r.tokens, isWord)
	for to = from + 1; to < len(r.tokens) && isWord(r.tokens[to]) && followsSpace(r.tokens[to]); {
		to++
	}
	return from, to
}

// isHeading reports whether r is the title or header above the numbered row next.
func isHeading(r, next row) bool {
	first, last := r.tokens[0], r.tokens[len(r.tokens)-1]
	switch {
	case !r.has(isNumeric) && len(r.tokens) == 1: // but "apple" is a row that has lost its number
		return isTitle(r) || isWordHeader(first.text) || strings.HasSuffix(r.text, ":")
	case !r.has(isNumeric): // and so is "apple,n/a"
		return !r.has(isMissing)
	case !isTitle(r):
		return false
	case hasCount(r): // "Top 3" is a title above "1. apple" or "apple,3"
		otherOrder := first.number != next.tokens[0].number
		otherGap := next.has(followsDelimiter) && !r.has(followsDelimiter)
		return (otherOrder || otherGap) && (isCapitalized(r) || isListSize(r))
	}
	// "top 100 words" and "Common words 2024" are titles. "ice cream 5" is a row.
	return !first.number && !last.number || isCapitalized(r) && !isCapitalized(next)
}

// isTitle reports whether r has the shape of a title: several words, with a
// space between two of them.
func isTitle(r row) bool {
	if len(r.tokens) == 1 {
		return r.tokens[0].quoted && strings.Contains(r.tokens[0].text, " ")
	}
	return r.has(isWord) && r.has(followsSpace)
}

// isListSize reports whether r is a title such as "1296 codes".
func isListSize(r row) bool {
	return len(r.tokens) == 2 && isDigits(r.tokens[0].text) && isOneOf(r.tokens[1].text, "words", "codes", "entries")
}

// isHeader reports whether r is cells of text, as in "term,freq".
func isHeader(r row) bool {
	return isNamedHeader(r) || r.has(followsDelimiter) && !r.has(isNumeric) && !r.has(isMissing)
}

// isNamedHeader reports whether r is a header such as "word,count".
func isNamedHeader(r row) bool {
	return len(r.tokens) > 1 && !r.has(isNumeric) && r.has(func(t token) bool { return isWordHeader(t.text) })
}

// isCapitalized reports whether the first letter of r is a capital.
func isCapitalized(r row) bool {
	c, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(r.text, func(c rune) bool { return !unicode.IsLetter(c) }))
	return unicode.IsUpper(c)
}
