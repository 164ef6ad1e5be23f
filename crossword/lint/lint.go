// Package lint holds crossword puzzles to the rules that constructors and
// editors go by: rules on their words, and rules on the shape of their grid.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tourney/tourney/crossword"
)

// A Rule is one thing that can be wrong with a puzzle.
type Rule string

// The word rules apply to complete entries, and the grid rules to any grid.
// The length of an entry is its number of squares.
const (
	NonWord  Rule = "non-word"  // an entry is not in the dictionary
	LowScore Rule = "low-score" // an entry scores under [Config].MinScore
	Repeated Rule = "repeated"  // an entry has the answer of an earlier one

	Disconnected Rule = "disconnected"  // the white squares are not one piece
	Asymmetric   Rule = "asymmetric"    // a half turn moves a block or a bar
	ShortEntry   Rule = "short-entry"   // an entry is shorter than 3
	Unchecked    Rule = "unchecked"     // a white square is not in two entries
	UnderChecked Rule = "under-checked" // less than half an entry, rounded down, is in two entries
)

// Rules returns all the rules.
func Rules() []Rule {
	return []Rule{NonWord, LowScore, Repeated, Disconnected, Asymmetric, ShortEntry, Unchecked, UnderChecked}
}

// Style returns the grid rules of a style: "american" or "british".
func Style(name string) ([]Rule, error) {
	switch name {
	case "american":
		return []Rule{Disconnected, Asymmetric, ShortEntry, Unchecked}, nil
	case "british":
		return []Rule{Disconnected, Asymmetric, ShortEntry, UnderChecked}, nil
	}
	return nil, fmt.Errorf("unknown style %q; the styles are american and british", name)
}

// A Config says what to hold puzzles to.
type Config struct {
	Rules      []Rule
	Dictionary *crossword.Dictionary
	// Allowed, unless nil, has theme entries, which are never a NonWord or a LowScore.
	Allowed  *crossword.Dictionary
	MinScore int
}

// A Linter checks puzzles. It is safe for concurrent use, as long as its
// dictionaries do not change.
type Linter struct {
	config Config
	near   *nearIndex
}

// New returns a linter. The configuration needs a Dictionary.
func New(c Config) *Linter {
	return &Linter{config: c, near: newNearIndex(c.Dictionary)}
}

func (l *Linter) has(r Rule) bool { return slices.Contains(l.config.Rules, r) }

// A Finding is one breach of a rule.
type Finding struct {
	Row    int  `json:"row"`    // from 1
	Column int  `json:"column"` // from 1
	Rule   Rule `json:"rule"`
	// Entry, such as "17-Across", and its Answer are set if the finding is about one.
	Entry   string `json:"entry,omitempty"`
	Answer  string `json:"answer,omitempty"`
	Message string `json:"message"`
	// NearMisses are the best words one edit away from a NonWord.
	NearMisses []string `json:"near_misses,omitempty"`
}

// Stats describe a puzzle.
type Stats struct {
	Rows        int `json:"rows"`
	Columns     int `json:"columns"`
	Entries     int `json:"entries"`
	Blocks      int `json:"blocks"`
	ThreeLetter int `json:"three_letter_entries"`
	// The scores are over the entries that the dictionary has, and nil if it has none.
	MeanScore   *float64 `json:"mean_score"`
	LowestScore *int     `json:"lowest_score"`
}

// Grid checks one puzzle. The findings are in reading order.
func (l *Linter) Grid(g *crossword.Grid) ([]Finding, Stats) {
	c := check{Linter: l, grid: g, entries: g.Entries()}
	c.stats.Rows, c.stats.Columns = g.Size()
	c.wordRules()
	c.gridRules()
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
	})
	return c.findings, c.stats
}

// A check is the work on one puzzle.
type check struct {
	*Linter
	grid     *crossword.Grid
	entries  []crossword.Entry
	findings []Finding
	stats    Stats
}

// reportSquare adds a finding at a square, counted from 0.
func (c *check) reportSquare(rule Rule, row, column int, message string) {
	c.findings = append(c.findings, Finding{Row: row + 1, Column: column + 1, Rule: rule, Message: message})
}

// reportEntry adds a finding at the start of an entry, and returns it. The
// message goes on from the entry's name and answer.
func (c *check) reportEntry(rule Rule, e *crossword.Entry, message string) *Finding {
	name := e.Name()
	c.findings = append(c.findings, Finding{
		Row: e.Row + 1, Column: e.Column + 1, Rule: rule,
		Entry: name, Answer: e.Answer, Message: name + " '" + e.Answer + "' " + message,
	})
	return &c.findings[len(c.findings)-1]
}
