package game

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns s as words and probes are compared: in lower case, and with accents composed into their letters
// (Unicode's form NFC). Such text is called folded.
//
// Text that is already so stays as it is: σ and ς are two symbols, and ß is
// one. A capital Σ becomes ς at the end of a word, so that ΛΌΓΟΣ is λόγος.
func Fold(s string) string {
	if isPlain(s) {
		return s
	}
	// Composing first gives İ the same lower case however it is encoded.
	s = norm.NFC.String(s)
	if lower := strings.ToLower(lowerFinalSigmas(s)); lower != s {
		return norm.NFC.String(lower) // some letters, such as ǰ, compose only when small
	}
	return s
}

// isPlain reports whether s has only a to z and 0 to 9, as most words do.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c-'a' > 'z'-'a' && c-'0' > 9 {
			return false
		}
	}
	return true
}

// lowerFinalSigmas replaces each Σ that has a letter before it and none after
// it, marks aside, with ς.
func lowerFinalSigmas(s string) string {
	if !strings.Contains(s, "Σ") {
		return s
	}
	folded := []byte(s)
	for i, c := range s {
		if c != 'Σ' {
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(s[:i], unicode.IsMark))
		after, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s[i+len("Σ"):], unicode.IsMark))
		if unicode.IsLetter(before) && !unicode.IsLetter(after) {
			copy(folded[i:], "ς") // of the same length as Σ
		}
	}
	return string(folded)
}
