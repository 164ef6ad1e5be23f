package format

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// unprintable reports whether c is unsafe to print. The zero-width joiner is
// safe, and some scripts and emoji need it.
func unprintable(c rune) bool {
	return c == utf8.RuneError || !unicode.IsPrint(c) && c != '\u200d'
}

// Fold returns s as squares and dictionary words are compared: in lower case
// and NFC. A grid cannot know where a word ends, so Greek has only one sigma.
func Fold(s string) string {
	s = strings.ToLower(s)
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.ReplaceAll(s, "ς", "σ"))
		}
	}
	return s
}

// WithoutAccents returns s, which must have been through [Fold], without accents or ligatures.
func WithoutAccents(s string) string {
	return norm.NFC.String(plainLetters.Replace(strings.Map(withoutAccent, norm.NFD.String(s))))
}

// plainLetters spells out the ligatures, and the letters whose strokes Unicode
// does not split from them, as a grid of plain letters has them.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ı", "i",
	"œ", "oe", "æ", "ae", "ß", "ss", "ĳ", "ij", "ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬆ", "st")

// withoutAccent drops a combining accent. The vowel signs of Indic scripts stay.
func withoutAccent(c rune) rune {
	if '\u0300' <= c && c <= '\u036f' {
		return -1
	}
	return c
}

// Letters returns the letters and digits of s. Answers are compared by them,
// since clue lists differ in whether they keep spaces and punctuation.
func Letters(s string) string { return Without(s, func(c rune) bool { return !IsWordSymbol(c) }) }

// Without returns s without the symbols for which drop is true.
func Without(s string, drop func(rune) bool) string {
	return strings.Map(func(c rune) rune {
		if drop(c) {
			return -1
		}
		return c
	}, s)
}

// isNumber reports whether s is one or more of the digits 0 to 9.
func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// IsWordSymbol reports whether c is a letter, a digit or a mark on one.
func IsWordSymbol(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) }

// IsWord reports whether s is letters and digits, with any marks after them.
func IsWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return s != "" && (first < utf8.RuneSelf || !unicode.IsMark(first)) &&
		!strings.ContainsFunc(s, func(c rune) bool { return (c < 'a' || c > 'z') && !IsWordSymbol(c) })
}

// symbolSize returns the bytes of the first character of s with the combining
// marks after it.
func symbolSize(s string) int {
	if len(s) < 2 || s[0]|s[1] < utf8.RuneSelf {
		return min(len(s), 1)
	}
	for i, c := range s {
		if i > 0 && !unicode.IsMark(c) {
			return i
		}
	}
	return len(s)
}
