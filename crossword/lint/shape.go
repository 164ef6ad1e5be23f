package lint

import (
	"fmt"
	"slices"

	"github.com/tourney/tourney/crossword"
)

// minLength is the fewest squares that an entry should have.
const minLength = 3

// gridRules applies the grid rules. All but ShortEntry are about entries across
// and down, so they leave out paths, and skip a variety puzzle.
func (c *check) gridRules() {
	c.runs = c.entries
	for len(c.runs) > 0 && c.runs[len(c.runs)-1].Direction == crossword.Path {
		c.runs = c.runs[:len(c.runs)-1]
	}
	skipped := c.Skipped(c.grid)
	applies := func(r Rule) bool { return c.has(r) && !slices.Contains(skipped, r) }
	if applies(TooManyEntries) {
		c.entryLimit()
	}
	if applies(Disconnected) {
		c.pieces()
	}
	if applies(Asymmetric) {
		c.symmetry()
	}
	if applies(ShortEntry) {
		for i := range c.entries {
			if e := &c.entries[i]; e.Length < minLength {
				c.reportEntry(ShortEntry, e, fmt.Sprintf("has %d letters, under %d", e.Length, minLength))
			}
		}
	}
	if applies(Unchecked) || applies(UnderChecked) || applies(DoubleUnchecked) {
		c.checking()
	}
}

// entryLimit holds the number of entries to MaxEntries, or else to the usual
// limit of American newspapers for their two sizes.
func (c *check) entryLimit() {
	limit := c.config.MaxEntries
	if limit == 0 && c.stats.Rows == c.stats.Columns {
		limit = map[int]int{15: 78, 21: 140}[c.stats.Rows]
	}
	if limit > 0 && len(c.runs) > limit {
		c.reportGrid(TooManyEntries, fmt.Sprintf("the grid has %d entries, over %d", len(c.runs), limit))
	}
}

// joined reports whether two neighbours are white, with no bar between them.
func (c *check) joined(p, q place) bool {
	later := c.grid.At(max(p.row, q.row), max(p.column, q.column))
	barred := p.row == q.row && later.BarLeft || p.row != q.row && later.BarTop
	return !barred && later.Kind == crossword.White && c.white(min(p.row, q.row), min(p.column, q.column))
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

// pieces reports each connected piece of the grid but the largest, at its first square.
// Two squares are connected if an entry has both, so a bar divides the grid just as a
// block does.
func (c *check) pieces() {
	columns := c.stats.Columns
	sets := newDisjointSets(c.stats.Rows * columns)
	for i := range c.runs {
		first, step := c.span(&c.runs[i])
		for n, root := 1, sets.root(first); n < c.runs[i].Length; n++ {
			root = sets.join(root, sets.root(first+n*step))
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
	entries := c.runs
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
			c.reportEntry(Disconnected, &entries[0],
				fmt.Sprintf("is in a piece of %d squares that is cut off from the rest of the grid", size))
		}
	}
}

// disjointSets is a union-find structure. It holds each element's parent, or for a root,
// minus the size of its set. A set's root is its least element.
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

// join unites the sets of two roots, and returns the root of the whole.
func (s disjointSets) join(i, j int) int {
	if i, j = min(i, j), max(i, j); i != j {
		s[i], s[j] = s[i]+s[j], int32(i)
	}
	return i
}

// checking applies the rules on unchecked squares, which is what constructors call those that are not in two
// entries.
func (c *check) checking() {
	columns := c.stats.Columns
	uses := make([]uint8, c.stats.Rows*columns)
	for i := range c.runs {
		first, step := c.span(&c.runs[i])
		for n := range c.runs[i].Length {
			uses[first+n*step]++
		}
	}
	everySquare, halfOfEach, noPairs := c.has(Unchecked), c.has(UnderChecked), c.has(DoubleUnchecked)
	for i := range c.runs {
		e, checked := &c.runs[i], 0
		first, step := c.span(e)
		for n := range e.Length {
			if at := first + n*step; uses[at] == 2 {
				checked++
			} else if everySquare {
				// The message leaves out the entry's answer, which would be repeated for each of its squares.
				c.reportSquare(Unchecked, at/columns, at%columns, "this square is only in "+e.Name())
				c.findings[len(c.findings)-1].Entry = e.Name()
			}
		}
		for n := 1; noPairs && n < e.Length; n++ {
			if uses[first+(n-1)*step] < 2 && uses[first+n*step] < 2 {
				c.reportEntry(DoubleUnchecked, e,
					fmt.Sprintf("has two unchecked letters in a row, in its squares %d and %d", n, n+1))
				break
			}
		}
		if halfOfEach && checked < e.Length/2 {
			c.reportEntry(UnderChecked, e, fmt.Sprintf("has %d of its %d letters checked, under %d", checked,
				e.Length, e.Length/2))
		}
	}
	for at, n := range uses {
		if n == 0 && everySquare && c.white(at/columns, at%columns) {
			c.reportSquare(Unchecked, at/columns, at%columns, "this square is in no entry")
		}
	}
}
