// Package lint holds crossword puzzles to the rules that constructors and editors go by:
// rules on their words, their clues, and the shape of their grid. A [Config] picks the
// rules, and a [Linter] returns a [Finding] for each breach of one.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/internal/text/option"
)

// A Rule is one thing that can be wrong with a puzzle.
type Rule string

// The word rules apply to complete entries, the grid rules to any grid, and the
// clue rules to files that have clues. The length of an entry is its number of
// squares.
const (
	NonWord       Rule = "non-word"       // an entry is not in the dictionary
	LowScore      Rule = "low-score"      // an entry scores under [Config].MinScore
	Repeated      Rule = "repeated"       // an entry has the answer of an earlier one
	NearDuplicate Rule = "near-duplicate" // an entry shares a stem or a long substring with an earlier one
	NoFill        Rule = "no-fill"        // no word fits an unfinished entry

	Disconnected    Rule = "disconnected"     // the white squares are not one piece
	Asymmetric      Rule = "asymmetric"       // a block or a bar spoils [Config].Symmetry
	ShortEntry      Rule = "short-entry"      // an entry is shorter than 3
	Unchecked       Rule = "unchecked"        // a white square is not in two entries
	UnderChecked    Rule = "under-checked"    // less than half an entry, rounded down, is in two entries
	DoubleUnchecked Rule = "double-unchecked" // an entry has two squares in a row that are in no other
	TooManyEntries  Rule = "too-many-entries" // there are more entries than [Config].MaxEntries

	ClueMissing     Rule = "clue-missing"     // an entry has no clue
	ClueMismatch    Rule = "clue-mismatch"    // a clue's number, answer or length is not the grid's
	AnswerInClue    Rule = "answer-in-clue"   // a clue holds its own answer
	BrokenReference Rule = "broken-reference" // a clue refers to an entry that is not there
)

// Rules returns all the rules.
func Rules() []Rule {
	return []Rule{
		NonWord, LowScore, Repeated, Disconnected, Asymmetric, ShortEntry, Unchecked, UnderChecked,
		DoubleUnchecked, TooManyEntries, NearDuplicate, NoFill, ClueMissing, ClueMismatch, AnswerInClue,
		BrokenReference,
	}
}

// Style returns the rules that a style adds: "american", "british" or "submission".
func Style(name string) ([]Rule, error) {
	switch name {
	case "american":
		return []Rule{Disconnected, Asymmetric, ShortEntry, Unchecked}, nil
	case "british":
		return []Rule{Disconnected, Asymmetric, ShortEntry, UnderChecked}, nil
	case "submission":
		american, err := Style("american")
		return append(american, TooManyEntries, NearDuplicate, NoFill, ClueMissing, ClueMismatch, AnswerInClue,
			BrokenReference), err
	}
	return nil, fmt.Errorf("unknown style %q; the styles are american, british and submission", name)
}

// A Config says what to hold puzzles to.
type Config struct {
	Rules      []Rule
	Dictionary *crossword.Dictionary
	// Allowed, unless nil, has theme entries, which are never a NonWord, a
	// LowScore or a NearDuplicate. They may differ from their clue's answer, and
	// may fill an unfinished entry.
	Allowed  *crossword.Dictionary
	MinScore int
	// Symmetry is [HalfTurn] if it is empty.
	Symmetry Symmetry
	// MaxEntries is the limit of TooManyEntries. For 0, that is 78 in a grid of
	// 15 by 15, 140 in one of 21 by 21, and none in others.
	MaxEntries int
	// Common has the everyday English words that NearDuplicate and AnswerInClue
	// look for in answers. If it is nil they use the Dictionary, but the names and
	// abbreviations of a constructor's list turn up in many answers by chance.
	Common *crossword.Dictionary
	// OptionStyle spells the options that a finding recommends. Nil uses plain words.
	OptionStyle option.Style
}

// A Linter checks puzzles. It is safe for concurrent use, as long as its
// dictionaries do not change.
type Linter struct {
	config  Config
	near    *nearIndex
	fills   []fillIndex
	english english
}

// New returns a linter. The configuration needs a Dictionary.
func New(c Config) *Linter {
	l := &Linter{config: c, near: newNearIndex(c.Dictionary), english: english{cmp.Or(c.Common, c.Dictionary)}}
	for _, d := range []*crossword.Dictionary{c.Dictionary, c.Allowed} {
		if d != nil {
			l.fills = append(l.fills, newFillIndex(d))
		}
	}
	return l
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
	// WholeGrid marks a finding that is about no one place. It has row 1, column 1.
	WholeGrid bool `json:"whole_grid,omitempty"`
	// NearMisses are the best words one edit away from a NonWord.
	NearMisses []string `json:"near_misses,omitempty"`
}

// Grid checks one puzzle. The findings are in reading order.
func (l *Linter) Grid(g *crossword.Grid) ([]Finding, Stats) {
	c := check{Linter: l, grid: g, entries: g.Entries()}
	c.count()
	c.wordRules()
	c.gridRules()
	c.clueRules()
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
	})
	return c.findings, c.stats
}

// Skipped returns the linter's rules that have no meaning for a puzzle, which
// [Linter.Grid] therefore skips: those on the shape of a variety puzzle.
func (l *Linter) Skipped(g *crossword.Grid) []Rule {
	if !g.Variety() {
		return nil
	}
	shape := []Rule{Disconnected, Asymmetric, Unchecked, UnderChecked, DoubleUnchecked, TooManyEntries}
	return slices.DeleteFunc(shape, func(r Rule) bool { return !l.has(r) })
}

// A check is the work on one puzzle.
type check struct {
	*Linter
	grid     *crossword.Grid
	entries  []crossword.Entry
	runs     []crossword.Entry // the entries that go across and down
	findings []Finding
	stats    Stats
}

// reportSquare adds a finding at a square, counted from 0.
func (c *check) reportSquare(rule Rule, row, column int, message string) {
	c.findings = append(c.findings, Finding{Row: row + 1, Column: column + 1, Rule: rule, Message: message})
}

// reportGrid adds a finding about the grid as a whole.
func (c *check) reportGrid(rule Rule, message string) {
	c.findings = append(c.findings, Finding{Row: 1, Column: 1, Rule: rule, Message: message, WholeGrid: true})
}

// reportEntry adds an [entryFinding], and returns it.
func (c *check) reportEntry(rule Rule, e *crossword.Entry, message string) *Finding {
	c.findings = append(c.findings, entryFinding(rule, e, message))
	return &c.findings[len(c.findings)-1]
}

// entryFinding returns a finding at the start of an entry. Its message is the entry's name
// and answer, followed by the given text.
func entryFinding(rule Rule, e *crossword.Entry, message string) Finding {
	name := e.Name()
	return Finding{
		Row: e.Row + 1, Column: e.Column + 1, Rule: rule,
		Entry: name, Answer: e.Answer, Message: name + " '" + e.Answer + "' " + message,
	}
}
