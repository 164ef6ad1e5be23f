package lint

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// How many letters two entries must share to be near-duplicates, unless they
// are forms of one word. Published puzzles often share fewer.
const (
	longWord      = 5 // of a whole word in a phrase or a compound
	longSubstring = 7 // of any letters
)

// nearDuplicates reports the entries that share a part with an earlier one: the root of a word, or a long
// substring.
//
// Each entry is filed under its parts, so the time grows with the letters of
// the grid, and not with its pairs of entries.
func (c *check) nearDuplicates() {
	first := make(map[part]int) // the first entry that has it
	answers := make([]string, len(c.entries))
	seen := make(map[string]bool)
	reported := make(map[part]bool)
	for i := range c.entries {
		e := &c.entries[i]
		answer := c.config.Dictionary.Fold(e.Answer)
		if !e.Complete || seen[answer] || c.allowed(e) {
			continue // an answer that comes again is left to the rule Repeated
		}
		answers[i], seen[answer] = answer, true
		matched := false
		for n, p := range c.partsOf(answer) {
			j, known := first[p]
			switch {
			case !known:
				first[p] = i
			case j == i:
			// A long part that is in three or more entries is probably a theme, so it is reported only once.
			case matched || n > 0 && reported[p]:
				matched, reported[p] = true, true
			default:
				matched, reported[p] = true, true
				shared := p.text
				if p.substring {
					shared = extend(shared, answer, answers[j])
				}
				c.reportEntry(NearDuplicate, e,
					fmt.Sprintf("shares '%s' with %s '%s'", shared, c.entries[j].Name(), c.entries[j].Answer))
			}
		}
	}
}

// A part is what two answers may share: the root of a word, or a substring.
type part struct {
	text      string
	substring bool
}

// partsOf returns the parts of an answer, the first being its own root.
func (c *check) partsOf(answer string) []part {
	parts := []part{{text: c.english.root(answer)}}
	if verb := c.english.verb(answer); verb != "" {
		parts[0].text = verb
	}
	for _, word := range c.english.words(answer) {
		if root := c.english.root(word); utf8.RuneCountInString(root) >= longWord {
			parts = append(parts, part{text: root})
		}
	}
	for start := range answer {
		rest := answer[start:]
		if text := rest[:offset(rest, longSubstring)]; utf8.RuneCountInString(text) == longSubstring {
			parts = append(parts, part{text, true})
		}
	}
	return parts
}

// extend lengthens a substring of a and b by all that follows it in both.
func extend(shared, a, b string) string {
	_, a, _ = strings.Cut(a, shared)
	_, b, _ = strings.Cut(b, shared)
	for i, letter := range a {
		if !strings.HasPrefix(b[i:], string(letter)) {
			return shared + a[:i]
		}
	}
	return shared + a
}
