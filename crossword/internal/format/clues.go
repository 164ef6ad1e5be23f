package format

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// The headings of the two usual lists of clues.
const (
	acrossList = "Across"
	downList   = "Down"
)

// A Clue is a clue with the entries that it is for. The type of the same name
// in package crossword describes its fields.
type Clue struct {
	Name    string
	Text    string
	Answers []string
	Length  int
	Entries []int
}

// A listedClue is a clue as its file lists it. Its entry is given by its path,
// or else by its number, or else by its place in its list.
type listedClue struct {
	list        string // its heading, or "" for a clue of both directions
	number      string // such as "17", "A", or "1,5" or "1/5D" for a clue of two entries
	text        string
	answers     []string
	enumeration string // such as "4,5"
	path        []int
}

// listName returns a heading in its usual spelling, if it has one.
func listName(heading string) string {
	heading = tidy(heading)
	for _, list := range []string{acrossList, downList} {
		if first, _, _ := strings.Cut(heading, " "); strings.EqualFold(strings.TrimSuffix(first, ":"), list) {
			return list
		}
	}
	return heading
}

func (c *listedClue) directed() bool { return c.list == acrossList || c.list == downList }

// name returns what solvers call the clue, such as "17-Across".
func (c *listedClue) name() string {
	return fmt.Sprintf("%.40s", strings.Trim(tidy(c.number)+"-"+c.list, "-"))
}

var (
	htmlTag = regexp.MustCompile(
		`(?i)</?(a|b|i|u|s|p|br|em|strong|span|div|sub|sup|img|font|small|big|strike|del|code)\b[^<>]*>`)
	digits = regexp.MustCompile(`\d+`)
)

// fromHTML returns the text that a piece of HTML shows.
func fromHTML(s string) string {
	if !strings.ContainsAny(s, "<&") {
		return s
	}
	return html.UnescapeString(htmlTag.ReplaceAllStringFunc(s, func(tag string) string {
		if strings.HasPrefix(strings.ToLower(tag), "<br") {
			return " "
		}
		return ""
	}))
}

// tidy returns a file's text as one line that is safe to print.
func tidy(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(c rune) bool { return c == ' ' || unprintable(c) }), " ")
}

// Clues returns the file's clues. Most uses of a puzzle need none, so they are
// read only now.
func (b *Board) Clues() []Clue {
	if b.listClues == nil {
		return nil
	}
	listed := b.listClues()
	var clues []Clue
	for i, entries := range b.entriesOf(listed) {
		l := &listed[i]
		if entries == nil && (b.Variety || !l.directed()) {
			continue // it may be an instruction, or one of a jumbled list
		}
		c := Clue{Name: l.name(), Text: tidy(l.text), Entries: entries}
		for _, answer := range l.answers {
			// An answer like "ALPH/FA" only repeats both options of a square that reads in two ways. It does not
			// say which of them belongs to this entry, so it is left out.
			if answer = Fold(tidy(answer)); answer != "" && !(b.HasChoices() && strings.Contains(answer, "/")) {
				c.Answers = append(c.Answers, answer)
			}
		}
		if !strings.Contains(l.enumeration, "word") {
			c.Length = TotalLength(l.enumeration)
		}
		clues = append(clues, c)
	}
	return clues
}

// TotalLength returns the sum of the numbers in an enumeration such as "(4,2-3)".
func TotalLength(enumeration string) (sum int) {
	for _, part := range digits.FindAllString(enumeration, -1) {
		n, _ := strconv.ParseInt(part, 10, 32)
		sum += int(n)
	}
	return sum
}

// entriesOf returns the entries of each clue, as indexes into the list of all entries. That list has the entries
// across and down, and then the paths. In a variety puzzle it has only the paths.
func (b *Board) entriesOf(listed []listedClue) [][]int {
	x := newRunIndex(b)
	entries, firstPath := x.runsOf(listed), len(x.runs)
	if b.Variety {
		clear(entries)
		firstPath = 0
	}
	for n, path := range b.Paths {
		for _, clue := range path.clues {
			entries[clue] = []int{firstPath + n}
		}
	}
	return entries
}
