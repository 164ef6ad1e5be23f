package chart

// This file shortens the names that users have chosen.

import (
	"fmt"
	"slices"

	"github.com/tourney/tourney/internal/document"
)

// shorten escapes the control characters of a name, and cuts out its middle if it is too long. It
// keeps both ends, since that is where similar names tend to differ.
func shorten(name string) string { return cutMiddle(document.Safe(name), longestName) }

func cutMiddle(name string, columns int) string {
	runes := []rune(name)
	for keep := columns / 2; document.TextWidth(name) > columns; keep-- {
		if 2*keep < len(runes) {
			name = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
		}
	}
	return name
}

// shortenAll shortens the names of one chart, so that those which differ still do. Names that would
// become the same show the place where they first differ. If that is not enough, they get numbers.
func shortenAll(names []string) []string {
	rivals := make(map[string][]string)
	for _, name := range names {
		rivals[shorten(name)] = append(rivals[shorten(name)], document.Safe(name))
	}
	var all []string
	owners := make(map[string]string) // the whole name, by the short one
	for _, name := range names {
		base := shorten(name)
		if first, last := slices.Min(rivals[base]), slices.Max(rivals[base]); first != last {
			base = showDifference([]rune(document.Safe(name)), []rune(first), []rune(last))
		}
		short := base
		for n := 2; owners[short] != "" && owners[short] != name; n++ {
			short = fmt.Sprintf("%s #%d", cutMiddle(base, longestName-4), n)
		}
		all, owners[short] = append(all, short), name
	}
	return all
}

// showDifference shortens a name to its start and the text around the first difference between a and b.
// The name must be the same as those two up to that place.
func showDifference(name, a, b []rune) string {
	const head, context = 8, 7
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same > head+context {
		name = slices.Concat(name[:head], []rune("…"), name[same-context:])
	}
	short := string(name)
	for keep := min(len(name), longestName); document.TextWidth(short) > longestName; keep-- {
		short = string(name[:keep]) + "…"
	}
	return short
}

// shortNames returns the shortened names of some things.
func shortNames[T any](things []T, nameOf func(T) string) []string {
	var names []string
	for _, thing := range things {
		names = append(names, nameOf(thing))
	}
	return shortenAll(names)
}
