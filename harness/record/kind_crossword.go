package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// This file has the sections of a run file for a crossword bench: a run in which validators, which check a filled
// grid against a dictionary, are timed and judged on a set of puzzles.

// Crossword says which puzzles the validators of a run were given. A tournament has no such section.
type Crossword struct {
	// Puzzles are the names of the puzzles, in order. In a sampled run they are only those that were drawn.
	Puzzles []string `json:"puzzles"`
	// SHA256 identifies the contents of those puzzles.
	SHA256 string `json:"sha256"`
}

// ValidatorResult says which puzzles one validator answered rightly, and which further checks it passed.
type ValidatorResult struct {
	// Outcomes has an element for each of the run's puzzles: 1 for a right
	// answer, or NotPlayed, or Lost.
	Outcomes []int `json:"outcomes"`
	// Sample, unless 0, is how many of the run's puzzles were drawn for this entrant. An external
	// program is given fewer puzzles than a built-in validator in the same run.
	Sample int `json:"sample,omitempty"`
	// Modes count the checks that a program passed, by command-line mode.
	Modes []Mode `json:"modes,omitempty"`
	// Clauses count the checks that a program passed on small extra puzzles, each of which tests
	// one requirement of the crossword homework. Those puzzles are not among the run's.
	Clauses []Mode `json:"clauses,omitempty"`
	// IncludesStartup says that each call's time covers a whole process.
	IncludesStartup bool `json:"includes_startup,omitempty"`
}

// A Mode counts the checks of a validator program in one group. The group is either an option of
// the command line that the crossword homework prescribes, such as --print, or one requirement of
// that homework.
type Mode struct {
	Name        string `json:"name"`
	Passed      int    `json:"passed"`
	Tried       int    `json:"tried"`
	ExtraCredit bool   `json:"extra_credit,omitempty"`
	// Failure is the evidence of the first check that failed.
	Failure *Failure `json:"failure,omitempty"`
}

func (*Crossword) kind() Kind              { return KindCrossword }
func (c *Crossword) items() []string       { return c.Puzzles }
func (*Crossword) highestResult() int      { return 1 }
func (*Crossword) ruleSettings() []setting { return nil }

func (c *Crossword) storeWith(r *Run, puzzles []string) {
	r.Crossword = new(*c)
	r.Crossword.Puzzles = puzzles
}

func (c *Crossword) validate(*Run) error {
	if len(c.Puzzles) == 0 {
		return errors.New("it names no puzzles")
	}
	return nil
}

func (c *Crossword) itemSettings() []setting {
	return []setting{
		{comparing, "puzzles", "", fmt.Sprintf("%d files (sha256 %.8s)", len(c.Puzzles), c.SHA256), c.SHA256},
		{resuming, "", "other puzzles", fmt.Sprintf("sha256 %.12s", c.SHA256), c.SHA256},
	}
}

func (*ValidatorResult) kind() Kind       { return KindCrossword }
func (v *ValidatorResult) perItem() []int { return v.Outcomes }

func (v *ValidatorResult) storeWith(e *Entrant, outcomes []int) {
	e.Crossword = new(*v)
	e.Crossword.Outcomes = outcomes
}

func (v *ValidatorResult) addTo(e *Entrant) {
	sum := *e.Crossword
	sum.Modes, sum.Clauses = addModes(sum.Modes, v.Modes), addModes(sum.Clauses, v.Clauses)
	sum.IncludesStartup = sum.IncludesStartup || v.IncludesStartup
	e.Crossword = &sum
}

// addModes adds up the counts of the modes that have the same name.
func addModes(a, b []Mode) []Mode {
	sum := slices.Clone(a)
	for _, mode := range b {
		i := slices.IndexFunc(sum, func(m Mode) bool { return m.Name == mode.Name })
		if i < 0 {
			sum = append(sum, mode)
			continue
		}
		sum[i].Passed += mode.Passed
		sum[i].Tried += mode.Tried
		sum[i].Failure = cmp.Or(sum[i].Failure, mode.Failure)
	}
	return sum
}

func (v *ValidatorResult) validate() error {
	for _, m := range slices.Concat(v.Modes, v.Clauses) {
		if m.Passed < 0 || m.Passed > m.Tried {
			return fmt.Errorf("it passed %d of %d checks in mode %q", m.Passed, m.Tried, m.Name)
		}
	}
	return nil
}
