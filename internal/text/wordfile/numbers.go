package wordfile

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// number matches counts and scores as people write them, and the "1." or "1)" of a numbered list.
	number = regexp.MustCompile(`^[-+−]?(\d[\d.,]*|\.\d+|\d{1,3}([ ']\d{3})+)([eE][-+]?\d+)?( ?%|\))?$`)
	// unclearNumber matches one that may be in thousands or have three decimals, as "12,345" may.
	unclearNumber = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	// groupedNumber matches one in thousands, if no decimal comma is expected.
	groupedNumber = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(\.\d{3}){2,})$`)
)

func isDigits(s string) bool {
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return false
		}
	}
	return s != ""
}

func isNumber(s string) bool {
	// The first two tests settle nearly all cells, and are far quicker than the pattern.
	return isDigits(s) || s != "" && !startsWithLetter(s) && number.MatchString(s)
}

func startsWithLetter(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(first)
}

// parseScore returns a number. It takes "12,345" for thousands, and "12.345" and "12,5" for decimals.
func parseScore(s string) (score float64, ok bool) {
	if !isDigits(s) {
		if groupedNumber.MatchString(s) {
			s = strings.ReplaceAll(s, s[strings.IndexAny(s, ",."):][:1], "")
		}
		s = strings.NewReplacer(",", ".", "−", "-", " ", "", "'", "", "%", "", ")", "").Replace(s)
	}
	x, err := strconv.ParseFloat(s, 64)
	return min(max(x, -1<<53), 1<<53), err == nil
}
