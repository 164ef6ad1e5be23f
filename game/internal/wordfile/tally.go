package wordfile

import (
	"fmt"
	"strconv"
)

// A Tally counts the skipped entries of one kind, and keeps the first as an
// example. The zero value is empty.
type Tally struct {
	n     int
	first string
}

// Add counts an entry.
func (t *Tally) Add(entry string) {
	if t.n == 0 {
		t.first = entry
	}
	t.n++
}

// Describe appends a phrase such as `2 repeats ("cat", ...)` to phrases,
// unless the tally is empty.
func (t Tally) Describe(phrases []string, one, many string) []string {
	if t.n == 0 {
		return phrases
	}
	example := quote(t.first)
	if t.n > 1 {
		example += ", ..."
	}
	return append(phrases, fmt.Sprintf("%s (%s)", count(t.n, one, many), example))
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// quote makes a piece of the file fit for a one-line message.
func quote(s string) string {
	const most = 40
	if head := fmt.Sprintf("%.*s", most, s); len(head) < len(s) {
		s = head + "..."
	}
	return strconv.Quote(s)
}
