package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/crossword/internal/format"
)

// clueRules applies the rules on clues, if the file has any.
func (c *check) clueRules() {
	if !c.has(ClueMissing) && !c.has(ClueMismatch) && !c.has(AnswerInClue) && !c.has(BrokenReference) {
		return
	}
	clues := c.grid.Clues()
	if !slices.ContainsFunc(clues, isWritten) {
		return
	}
	if c.has(ClueMissing) {
		c.missingClues(clues)
	}
	if c.has(ClueMismatch) {
		c.mismatches(clues)
	}
	if c.has(AnswerInClue) {
		c.givenAway(clues)
	}
	if c.has(BrokenReference) {
		c.references(clues)
	}
}

var (
	// placeholder matches what editors write for a clue that is still to come.
	placeholder = regexp.MustCompile(`(?i)^(\((no|blank) clue\)|todo|\([\d, -]+\))?$`)
	// enumeration matches the lengths at the end of a British clue, such as (4,2-3).
	enumeration = regexp.MustCompile(`\((\d{1,3}(?:[-–,.' ]+\d{1,3})*)\)$`)
	// continuation matches the clue of an entry that goes on from another.
	continuation = regexp.MustCompile(`(?i)^see (\d+)`)
	number       = regexp.MustCompile(`\d+`)
)

func isWritten(clue crossword.Clue) bool { return !placeholder.MatchString(clue.Text) }

func (c *check) missingClues(clues []crossword.Clue) {
	clued := make([]bool, len(c.entries))
	for _, clue := range clues {
		for _, i := range clue.Entries {
			clued[i] = clued[i] || isWritten(clue)
		}
	}
	for i := range c.entries {
		if !clued[i] {
			c.reportEntry(ClueMissing, &c.entries[i], "has no clue")
		}
	}
}

// mismatches reports the clues whose entry is missing, or is not as they state.
// Linked entries are not compared, as files often leave their order open.
func (c *check) mismatches(clues []crossword.Clue) {
	enumerated := 0                    // the clues that end in lengths
	continued := make(map[string]bool) // the numbers that a clue like "See 14" names
	for _, clue := range clues {
		if enumeration.MatchString(clue.Text) {
			enumerated++
		}
		if m := continuation.FindStringSubmatch(clue.Text); m != nil {
			continued[m[1]] = true
		}
	}
	var resized []Finding // entries whose stated answer has another length
	for _, clue := range clues {
		if len(clue.Entries) == 0 && isWritten(clue) {
			c.reportGrid(ClueMismatch, fmt.Sprintf("the grid has no entry for the clue %s %.60q", clue.Name, clue.Text))
		}
		if len(clue.Entries) != 1 {
			continue
		}
		e, length := &c.entries[clue.Entries[0]], clue.Length
		// A number in brackets at the end of a clue is taken for the answer's length only if at least half of the
		// clues have one.
		if length == 0 && 2*enumerated >= len(clues) && e.Direction != crossword.Path {
			length = format.TotalLength(enumeration.FindString(clue.Text))
		}
		goesOn, readings := continued[number.FindString(clue.Name)], c.grid.Readings(*e)
		spelled := func(answer string) bool {
			return slices.ContainsFunc(readings, func(reading string) bool { return spells(reading, answer, goesOn) })
		}
		measured := func(reading string) bool { return utf8.RuneCountInString(reading) == length }
		switch {
		case len(clue.Answers) > 0 && !slices.ContainsFunc(clue.Answers, spelled):
			f := entryFinding(ClueMismatch, e, fmt.Sprintf("is '%.60s' in the clue list", clue.Answers[0]))
			switch {
			case c.allowed(e):
			case utf8.RuneCountInString(format.Letters(clue.Answers[0])) != utf8.RuneCountInString(e.Answer):
				resized = append(resized, f)
			default:
				c.findings = append(c.findings, f)
			}
		case length != 0 && length != e.Length && !slices.ContainsFunc(readings, measured) &&
			!(goesOn && length > e.Length):
			c.reportEntry(ClueMismatch, e, fmt.Sprintf("has %d letters, but its clue says %d", e.Length, length))
		}
	}
	c.findings = append(c.findings, asTheme(resized)...)
}

// asTheme replaces the findings on answers that are longer or shorter than their entries
// by a single one, if there are many. The puzzle's theme then probably adds or drops
// letters on purpose.
func asTheme(findings []Finding) []Finding {
	const fewestForTheme = 4
	if len(findings) < fewestForTheme {
		return findings
	}
	var others []string
	for _, f := range findings[1:] {
		others = append(others, f.Entry)
	}
	findings[0].Message += "; lengths also differ, as a theme's may, in " + strings.Join(others, ", ")
	return findings[:1]
}

// spells reports whether a reading, which is what an entry spells in the grid, is the answer that its clue states,
// forwards or backwards. With goesOn, the answer goes on in another entry, so its start is enough. Only letters and
// digits count, without their accents, which a clue list may have and a grid lack. A ? stands for any letter.
func spells(reading, answer string, goesOn bool) bool {
	const unfilled = "_"
	parts := strings.Split(format.WithoutAccents(reading), "?")
	for i := range parts {
		parts[i] = format.Letters(parts[i])
	}
	have, want := []rune(strings.Join(parts, unfilled)), []rune(format.Letters(format.WithoutAccents(answer)))
	if goesOn && len(want) > len(have) {
		want = want[:len(have)]
	}
	same := func(h, w rune) bool { return h == w || string(h) == unfilled }
	if reading == answer || slices.EqualFunc(have, want, same) {
		return true
	}
	slices.Reverse(want) // an answer that stands backwards is a theme, not a slip
	return slices.EqualFunc(have, want, same)
}

// givenAway reports the entries that stand in their own clue as whole words. An answer that is hidden inside other
// words is not reported, since cryptic clues do that on purpose.
func (c *check) givenAway(clues []crossword.Clue) {
	for _, clue := range clues {
		words := wordsOf(c.config.Dictionary.Fold(directedReference.ReplaceAllString(clue.Text, "0")))
		for _, i := range clue.Entries {
			e := &c.entries[i]
			if found := c.answerAmong(words, c.config.Dictionary.Fold(e.Answer)); found != "" && e.Complete {
				c.reportEntry(AnswerInClue, e, fmt.Sprintf("stands in its own clue as '%s': %.80q", found, clue.Text))
			}
		}
	}
}

// answerAmong returns the words in a row that spell an answer, or the word
// that is another form of it, or "".
func (c *check) answerAmong(words []string, answer string) string {
	root := c.english.root(answer)
	for i, word := range words {
		if c.english.root(word) == root {
			return word
		}
		rest, ok := strings.CutPrefix(answer, word)
		for end := i + 1; ok && end < len(words); end++ {
			if rest, ok = strings.CutPrefix(rest, words[end]); ok && rest == "" {
				return strings.Join(words[i:end+1], " ")
			}
		}
	}
	return ""
}

// clueWord matches a word, with any apostrophes or dots inside it.
var clueWord = regexp.MustCompile(`[\pL\pM\pN]+(?:['’.][\pL\pM\pN]+)*`)

// wordsOf returns the words of a clue, each as a grid would spell it.
func wordsOf(text string) []string {
	words := clueWord.FindAllString(text, -1)
	for i, word := range words {
		words[i] = format.Letters(word)
	}
	return words
}
