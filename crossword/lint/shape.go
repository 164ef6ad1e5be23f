package lint

import (
	"fmt"

	"github.com/tourney/tourney/crossword"
)

// minLength is the fewest squares that an entry should have.
const minLength = 3

// gridRules applies the grid rules, and counts the blocks.
func (c *check) gridRules() {
	for row := range c.stats.Rows {
		for column := range c.stats.Columns {
			if c.grid.At(row, column).Kind == crossword.Block {
				c.stats.Blocks++
			}
		}
	}
	if c.has(Disconnected) {
		c.pieces()
	}
	if c.has(Asymmetric) {
		c.symmetry()
	}
	if c.has(ShortEntry) {
		for i := range c.entries {
			if e := &c.entries[i]; e.Length < minLength {
				c.reportEntry(ShortEntry, e, fmt.Sprintf("has %d letters, under %d", e.Length, minLength))
			}
		}
	}
	if c.has(Unchecked) || c.has(UnderChecked) {
		c.checking()
	}
}

func (c *check) white(row, column int) bool { return c.grid.At(row, column).Kind == crossword.White }

// span returns the index of an entry's first square, row by row, and the step
// to its next.
func (c *check) span(e *crossword.Entry) (first, step int) {
	first = e.Row*c.stats.Columns + e.Column
	if e.Direction == crossword.Down {
		return first, c.stats.Columns
	}
	return first, 1
}

// pieces reports each piece of the grid but the largest, at its first square.
// Entries are what joins squares, so a bar divides as a block does.
func (c *check) pieces() {
	columns := c.stats.Columns
	sets := newDisjointSets(c.stats.Rows * columns)
	for i := range c.entries {
		first, step := c.span(&c.entries[i])
		for n := 1; n < c.entries[i].Length; n++ {
			sets.join(first, first+n*step)
		}
	}
	var roots []int
	largest := 0
	for i, parent := range sets {
		if parent < 0 && c.white(i/columns, i%columns) {
			if roots = append(roots, i); len(roots) == 1 || parent < sets[largest] {
				largest = i
			}
		}
	}
	entries := c.entries
	for _, root := range roots {
		row, column := root/columns, root%columns
		for len(entries) > 0 && entries[0].Row*columns+entries[0].Column < root {
			entries = entries[1:]
		}
		switch size := -sets[root]; {
		case root == largest:
		case size == 1:
			c.reportSquare(Disconnected, row, column, "this square is cut off from the rest of the grid")
		default:
			c.reportEntry(Disconnected, &entries[0], fmt.Sprintf("is in a piece of %d squares that is cut off from the rest of the grid", size))
		}
	}
}

// disjointSets has each element's parent, or for a root minus the size of its
// set. A set's root is its least element.
type disjointSets []int32

func newDisjointSets(n int) disjointSets {
	s := make(disjointSets, n)
	for i := range s {
		s[i] = -1
	}
	return s
}

func (s disjointSets) root(i int) int {
	for s[i] >= 0 {
		if grandparent := s[s[i]]; grandparent >= 0 {
			s[i] = grandparent
		}
		i = int(s[i])
	}
	return i
}

func (s disjointSets) join(i, j int) {
	if i, j = s.root(i), s.root(j); i != j {
		i, j = min(i, j), max(i, j)
		s[i], s[j] = s[i]+s[j], int32(i)
	}
}

// symmetry reports each block or bar that has no partner after a half turn.
// A void square may be a block's partner, and a bar beside either needs none.
func (c *check) symmetry() {
	for row := range c.stats.Rows {
		for column := range c.stats.Columns {
			s := c.grid.At(row, column)
			r, k := c.stats.Rows-1-row, c.stats.Columns-1-column
			if !c.white(r, k) {
				continue
			}
			if s.Kind != crossword.White {
				c.reportSquare(Asymmetric, row, column, fmt.Sprintf("this block has no partner in row %d, column %d", r+1, k+1))
				continue
			}
			if s.BarLeft && c.white(row, column-1) && c.white(r, k+1) && !c.grid.At(r, k+1).BarLeft {
				c.reportSquare(Asymmetric, row, column, fmt.Sprintf("the bar left of this square has no partner right of row %d, column %d", r+1, k+1))
			}
			if s.BarTop && c.white(row-1, column) && c.white(r+1, k) && !c.grid.At(r+1, k).BarTop {
				c.reportSquare(Asymmetric, row, column, fmt.Sprintf("the bar above this square has no partner below row %d, column %d", r+1, k+1))
			}
		}
	}
}

// checking applies the two rules on squares that are not in two entries.
func (c *check) checking() {
	columns := c.stats.Columns
	uses := make([]uint8, c.stats.Rows*columns)
	for i := range c.entries {
		first, step := c.span(&c.entries[i])
		for n := range c.entries[i].Length {
			uses[first+n*step]++
		}
	}
	everySquare, halfOfEach := c.has(Unchecked), c.has(UnderChecked)
	for i := range c.entries {
		e, checked := &c.entries[i], 0
		first, step := c.span(e)
		for n := range e.Length {
			if at := first + n*step; uses[at] == 2 {
				checked++
			} else if everySquare {
				// The answer stays out: it would be repeated for each of its squares.
				c.reportSquare(Unchecked, at/columns, at%columns, "this square is only in "+e.Name())
				c.findings[len(c.findings)-1].Entry = e.Name()
			}
		}
		if halfOfEach && checked < e.Length/2 {
			c.reportEntry(UnderChecked, e, fmt.Sprintf("has %d of its %d letters checked, under %d", checked, e.Length, e.Length/2))
		}
	}
	for at, n := range uses {
		if n == 0 && everySquare && c.white(at/columns, at%columns) {
			c.reportSquare(Unchecked, at/columns, at%columns, "this square is in no entry")
		}
	}
}
