package document

import (
	"strconv"

	"github.com/dustin/go-humanize/english"
)

// Count returns n with its noun, as in "1 class" and "2 classes".
func Count(n int, noun string) string {
	return strconv.Itoa(n) + " " + english.PluralWord(n, noun, "")
}
