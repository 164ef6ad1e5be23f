package game

import (
	_ "embed"
	"strings"
)

//go:generate go run ./internal/scowl -out builtin.txt

//go:embed builtin.txt
var builtinText string

// Builtin returns 61,465 common American English words of 1 to 21 letters.
// Each call builds the list anew, so keep the result.
//
// The words come from SCOWL, by Kevin Atkinson. Its notice is in the file
// SCOWL-NOTICE, and must go with every copy of them.
func Builtin() *List {
	l := emptyList(make([]string, 0, strings.Count(builtinText, "\n")))
	for line := range strings.Lines(builtinText) {
		l.add(strings.TrimRight(line, "\r\n"))
	}
	return l
}
