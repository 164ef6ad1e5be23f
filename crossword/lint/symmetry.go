package lint

import (
	"cmp"
	"fmt"

	"github.com/tourney/tourney/crossword"

	"github.com/tourney/tourney/internal/text/option"
)

// A Symmetry is what the rule [Asymmetric] asks of blocks and bars.
type Symmetry string

// The symmetries.
const (
	HalfTurn    Symmetry = "half-turn"
	LeftRight   Symmetry = "left-right"
	UpDown      Symmetry = "up-down"
	Diagonal    Symmetry = "diagonal" // in either diagonal of a square grid
	AnySymmetry Symmetry = "any"      // of those above
)

// A place is a square's row and column, from 0.
type place struct{ row, column int }

// A mirror takes each square to its partner under a symmetry.
type mirror struct {
	symmetry                    Symmetry
	flipRows, flipColumns, swap bool // swap trades rows for columns, before any flip
}

var mirrors = [...]mirror{
	{symmetry: HalfTurn, flipRows: true, flipColumns: true},
	{symmetry: LeftRight, flipColumns: true},
	{symmetry: UpDown, flipRows: true},
	{symmetry: Diagonal, swap: true},
	{symmetry: Diagonal, swap: true, flipRows: true, flipColumns: true},
}

func (c *check) partner(m mirror, p place) place {
	if m.swap {
		p = place{p.column, p.row}
	}
	if m.flipRows {
		p.row = c.stats.Rows - 1 - p.row
	}
	if m.flipColumns {
		p.column = c.stats.Columns - 1 - p.column
	}
	return p
}

// symmetry reports each block or bar that spoils the wanted symmetry. If the grid has
// another symmetry, the constructor probably meant that one, so a single finding names it
// instead.
func (c *check) symmetry() {
	wanted := cmp.Or(c.config.Symmetry, HalfTurn)
	faults, possible := c.fewestFaults(wanted)
	if possible && len(faults) == 0 {
		return
	}
	for _, other := range []Symmetry{HalfTurn, LeftRight, UpDown, Diagonal} {
		// A single stray block in a corner makes a grid diagonally symmetric by accident.
		// So diagonal symmetry counts as meant only if there is more than one fault.
		if f, ok := c.fewestFaults(other); ok && len(f) == 0 && (other != Diagonal || len(faults) > 1) {
			c.reportGrid(Asymmetric, c.config.OptionStyle.Sprintf("the grid has %s symmetry, not %s; %v accepts it",
				other, wanted, option.Set("symmetry", other)))
			return
		}
	}
	if !possible {
		c.reportGrid(Asymmetric, fmt.Sprintf("a grid of %d by %d cannot have %s symmetry", c.stats.Rows,
			c.stats.Columns, wanted))
	}
	c.findings = append(c.findings, faults...)
}

// fewestFaults returns the blocks and bars that spoil a symmetry, and whether a grid of
// this size can have it at all. If the symmetry has several mirrors, as there are two
// diagonals, it takes the one with the fewest faults.
func (c *check) fewestFaults(s Symmetry) (fewest []Finding, possible bool) {
	for _, m := range mirrors {
		if s != m.symmetry && s != AnySymmetry || m.swap && c.stats.Rows != c.stats.Columns {
			continue
		}
		if faults := c.faults(m); !possible || len(faults) < len(fewest) {
			fewest, possible = faults, true
		}
	}
	return fewest, possible
}

// faults returns a finding for each block or bar that has no partner. A void
// square may be a block's partner, and a bar beside either needs none.
func (c *check) faults(m mirror) (faults []Finding) {
	for row := range c.stats.Rows {
		for column := range c.stats.Columns {
			s := c.grid.At(row, column)
			if s == (crossword.Square{Kind: crossword.White}) {
				continue
			}
			p := c.partner(m, place{row, column})
			if !c.white(p.row, p.column) {
				continue
			}
			report := func(what, where string) {
				message := fmt.Sprintf("%s has no partner %s row %d, column %d", what, where, p.row+1, p.column+1)
				faults = append(faults, Finding{Row: row + 1, Column: column + 1, Rule: Asymmetric, Message: message})
			}
			bar := func(what string, beyond place) {
				if q := c.partner(m, beyond); c.white(beyond.row, beyond.column) && c.joined(p, q) {
					report(what, side(p, q))
				}
			}
			if s.Kind != crossword.White {
				report("this block", "in")
				continue
			}
			if s.BarLeft {
				bar("the bar left of this square", place{row, column - 1})
			}
			if s.BarTop {
				bar("the bar above this square", place{row - 1, column})
			}
		}
	}
	return faults
}

// side says where q lies, as seen from its neighbour p.
func side(p, q place) string {
	switch {
	case q.row < p.row:
		return "above"
	case q.row > p.row:
		return "below"
	case q.column < p.column:
		return "left of"
	}
	return "right of"
}
