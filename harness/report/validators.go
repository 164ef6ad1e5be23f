package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// validators is the main table of a crossword bench.
func (v view) validators() document.Document {
	startsUp := func(e entrant) bool { return e.Crossword.IncludesStartup }
	t := tableOf(v.ranked,
		numberField("#", entrant.place),
		textField("entrant", func(e entrant) string { return e.timeLabel() + mark(startsUp(e), " †") }),
		textField("verdict", v.verdict),
		numberField("right", func(e entrant) string { return fmt.Sprintf("%d/%d", e.Solved, e.Played) }),
		numberField("load", func(e entrant) string { return formatSeconds(e.SetupSeconds) }).minor(),
		numberField("memory", entrant.memory).ifUsed().minor(),
		numberField("median", entrant.medianCall),
		numberField("p99", entrant.p99Call),
		numberField("puzzles/s", func(e entrant) string { return cmp.Or(e.rate(), none) }),
	)
	footnote := document.Caption(mark(slices.ContainsFunc(v.ranked, startsUp),
		"† Each time includes start-up: a whole process, which loads the dictionary."))
	return document.Document{document.Heading(mark(!v.brief, "Ranking")), t,
		document.Caption("Load is the time to build the dictionary. Median and p99 are for one puzzle."), footnote}
}

// modes counts the checks that each program passed, by command-line mode.
func (v view) modes() document.Document {
	modes := v.checkedModes
	if len(modes) == 0 {
		return nil
	}
	columns := []document.Column{document.Left("entrant")}
	var extra []string
	for _, m := range modes {
		columns = append(columns, document.Column{Header: m.Name, Right: true, Minor: m.ExtraCredit})
		if m.ExtraCredit {
			extra = append(extra, m.Name+" is extra credit, and fails nobody.")
		}
	}
	t := document.New(append(columns, document.Prose("clauses failed").IfUsed().AsMinor())...)
	for _, e := range v.those(func(e entrant) bool { return len(e.Crossword.Modes) > 0 }) {
		cells := []string{e.label()}
		for _, m := range modes {
			cell := none
			if own, ok := e.mode(m.Name); ok {
				cell = fmt.Sprintf("%d/%d", own.Passed, own.Tried)
			}
			cells = append(cells, cell)
		}
		var failed []string
		for _, c := range e.Crossword.Clauses {
			if c.Passed < c.Tried && !c.ExtraCredit {
				failed = append(failed, c.Name)
			}
		}
		addRow(t, e, append(cells, strings.Join(failed, ", "))...)
	}
	return document.Document{document.Heading("Checks passed in each mode"), t,
		document.Caption(strings.Join(extra, " "))}
}

// allModes returns one of each mode that any entrant was checked in.
func allModes(run *record.Run) []record.Mode {
	var modes []record.Mode
	for _, e := range run.Entrants {
		if e.Crossword == nil {
			continue
		}
		for _, m := range e.Crossword.Modes {
			if !slices.ContainsFunc(modes, func(seen record.Mode) bool { return seen.Name == m.Name }) {
				modes = append(modes, m)
			}
		}
	}
	return modes
}

// rate returns the puzzles that a validator checks in a second, or nothing without a timed call.
func (e entrant) rate() string {
	rate := e.callsPerSecond()
	return mark(rate > 0, threeFigures(rate))
}

func (e entrant) mode(name string) (record.Mode, bool) {
	for _, m := range e.Crossword.Modes {
		if m.Name == name {
			return m, true
		}
	}
	return record.Mode{}, false
}
