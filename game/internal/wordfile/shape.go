package wordfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestTitle is the most words that may be skipped as a title.
const longestTitle = 30

// hasCount reports whether r is a row of a table: one word, or a phrase in a
// cell of its own, and beside it nothing but numbers.
func hasCount(r row) bool {
	from, to := wordSpan(r)
	if from < 0 || to-from == len(r.entries) || slices.ContainsFunc(r.entries[to:], isWord) {
		return false
	}
	ownCell := !followsSpace(r.entries[from]) && (to == len(r.entries) || !followsSpace(r.entries[to]))
	numbered := from == 1 && to == len(r.entries) && !isDigits(r.entries[0].text) // "1. ice cream"
	return to-from == 1 || ownCell || numbered
}

// isPair reports whether r is one word and one number.
func isPair(r row) bool { return len(r.entries) == 2 && hasCount(r) }

// wordSpan returns the bounds of the first words of r that only spaces part,
// or -1 twice if r has no word.
func wordSpan(r row) (from, to int) {
	from = slices.IndexFunc(r.entries, isWord)
	if from < 0 {
		return -1, -1
	}
	to = from + 1
	for to < len(r.entries) && isWord(r.entries[to]) && followsSpace(r.entries[to]) {
		to++
	}
	return from, to
}

// isTitle reports whether r has the shape of a title: several words, with a
// space between two of them.
func isTitle(r row) bool {
	if len(r.entries) == 1 {
		return r.entries[0].quoted && strings.Contains(r.entries[0].text, " ")
	}
	return slices.ContainsFunc(r.entries, isWord) && slices.ContainsFunc(r.entries, followsSpace)
}

// isTitleOfColumn reports whether r is the title above a body with one entry a row.
func isTitleOfColumn(r row, body survey) bool {
	standsOut := isCapitalized(r) && body.lowerCase()
	switch {
	case len(r.entries) == 1:
		return isTitle(r) && (body.rows > 1 || standsOut)
	case len(r.entries) > longestTitle:
		return false
	case body.rows == 1: // "apple pear" above only "plum" is a list that was wrapped
		return isTitle(r) && standsOut
	case isPair(r): // "apple 3" may be a word with a count
		return isTitle(r) && (standsOut || isListSize(r))
	}
	// Commas part words, unless more shows that "Fruit, fresh" is a title.
	return isTitle(r) || standsOut && body.numbers == 0 || isNamedHeader(r)
}

// isListSize reports whether r is a title such as "1296 codes".
func isListSize(r row) bool {
	return len(r.entries) == 2 && isDigits(r.entries[0].text) &&
		slices.Contains([]string{"words", "codes", "entries"}, strings.ToLower(r.entries[1].text))
}

// mayBeTitle reports whether r stands out above a body with several words a
// row, where its shape alone proves nothing.
func mayBeTitle(r, next row, body survey) bool {
	if !isTitle(r) || body.numbers > 0 || len(r.entries) == len(next.entries) {
		return false
	}
	speaksOfList := slices.ContainsFunc(r.entries, func(e entry) bool {
		return isHeaderName(e.text) || strings.EqualFold(e.text, "list")
	})
	delimited := body.items > body.rows
	return speaksOfList || isCapitalized(r) && body.lowerCase() && (body.rows > 2 || delimited)
}

// isHeading reports whether r is the title or header above the table row next.
func isHeading(r, next row) bool {
	if !slices.ContainsFunc(r.entries, isNumeric) {
		// "apple" and "apple,n/a" are rows that have lost their number.
		several := len(r.entries) > 1 && !slices.ContainsFunc(r.entries, isMissingValue)
		return several || len(r.entries) == 1 && (isTitle(r) || isHeaderName(r.entries[0].text) || strings.HasSuffix(r.text, ":"))
	}
	// "top 100 words" and "Common words 2024" are titles. "ice cream 5" is a row.
	first, last := r.entries[0], r.entries[len(r.entries)-1]
	switch {
	case !isTitle(r):
		return false
	case hasCount(r):
		otherOrder := first.number != next.entries[0].number
		otherGap := slices.ContainsFunc(next.entries, followsDelimiter) && !slices.ContainsFunc(r.entries, followsDelimiter)
		return (otherOrder || otherGap) && (isCapitalized(r) || isListSize(r))
	}
	return !first.number && !last.number || isCapitalized(r) && !isCapitalized(next)
}

// isHeader reports whether r is cells of text, as in "term,freq".
func isHeader(r row) bool {
	return isNamedHeader(r) || slices.ContainsFunc(r.entries, followsDelimiter) &&
		!slices.ContainsFunc(r.entries, isNumeric) && !slices.ContainsFunc(r.entries, isMissingValue)
}

// isNamedHeader reports whether r is a header such as "word,count".
func isNamedHeader(r row) bool {
	return len(r.entries) > 1 && !slices.ContainsFunc(r.entries, isNumeric) &&
		slices.ContainsFunc(r.entries, func(e entry) bool { return isHeaderName(e.text) })
}

// isCapitalized reports whether the first letter of r is a capital.
func isCapitalized(r row) bool {
	c, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(r.text, func(c rune) bool { return !unicode.IsLetter(c) }))
	return unicode.IsUpper(c)
}

func hasCapital(s string) bool { return strings.ContainsFunc(s, unicode.IsUpper) }

func isMissingValue(e entry) bool {
	return slices.Contains([]string{"n/a", "#n/a", "na", "nan", "inf", "null", "none"}, strings.ToLower(e.text))
}

func isWord(e entry) bool       { return !e.number }
func isNumeric(e entry) bool    { return e.number }
func followsSpace(e entry) bool { return e.after == space }

func followsDelimiter(e entry) bool { return e.after == tab || e.after == delimiter }
