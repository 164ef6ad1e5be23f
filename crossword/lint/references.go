package lint

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tourney/tourney/crossword"
)

var (
	// directedReference matches "14-Down", "14 Down" and "17-, 23- and 45-Across".
	// Without a hyphen the direction needs its capital, or "2 down, 1 to go" would count.
	directedReference = regexp.MustCompile(
		`\b((?:\d+[-‐‑–](?:,|/|&|and\b|or\b| )+)*\d+)(?:[-‐‑–] ?(?i:(across|down))| ?(Across|Down))\b`)
	// shortReference matches a clue that is all like "See 14", "See 14 down" or "See 14D".
	shortReference = regexp.MustCompile(`(?i)^see (\d+)[- ]?(a|ac|across|d|dn|down)?\.?(?: \([\d, -]+\))?$`)
)

// references reports the clues that name an entry which the puzzle lacks.
func (c *check) references(clues []crossword.Clue) {
	known := c.entryNames(clues)
	for _, clue := range clues {
		if len(clue.Entries) == 0 {
			continue
		}
		for _, name := range referencesIn(clue.Text) {
			if !known[name] {
				c.reportEntry(BrokenReference, &c.entries[clue.Entries[0]],
					fmt.Sprintf("has a clue that refers to %s, which is no entry", name))
			}
		}
	}
}

// entryNames returns the names that a clue may use, such as "14-Down" and "14".
// A file's own numbers outrank those that follow from its grid.
func (c *check) entryNames(clues []crossword.Clue) map[string]bool {
	names := make([]string, len(c.entries))
	for i := range c.entries {
		names[i] = c.entries[i].Name()
	}
	for _, clue := range clues {
		if len(clue.Entries) == 1 && number.MatchString(clue.Name) {
			names[clue.Entries[0]] = clue.Name
		}
	}
	known := make(map[string]bool)
	for _, name := range names {
		known[name], known[number.FindString(name)] = true, true
	}
	return known
}

// referencesIn returns the names of the entries that a clue refers to.
func referencesIn(text string) (names []string) {
	name := func(number, direction string) string {
		switch {
		case direction == "":
			return number
		case strings.EqualFold(direction[:1], "d"):
			return number + "-Down"
		}
		return number + "-Across"
	}
	if m := shortReference.FindStringSubmatch(text); m != nil {
		return []string{name(m[1], m[2])}
	}
	for _, m := range directedReference.FindAllStringSubmatch(text, -1) {
		for _, n := range number.FindAllString(m[1], -1) {
			names = append(names, name(n, m[2]+m[3]))
		}
	}
	return names
}
