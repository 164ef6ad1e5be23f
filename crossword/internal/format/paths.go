package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Path is an entry whose squares the file lists, and which may go any way.
type Path struct {
	Name    string // such as "1-Inward"; no two of a board are alike
	Squares []int  // two or more, all white
	Down    bool   // whether it counts as down in a square that reads differently across and down
	Ring    bool   // whether its answer may start at any square, and go either way
	Parts   int    // how many answers it holds in a row, by the slashes in its clue

	clues []int // the indexes of its clues in the file's list
}

// pathRoom returns how many squares all of a board's paths may have together. A file can
// list squares as ranges, such as "1-1000", so without a limit a small one could ask for
// any amount of memory.
func (b *Board) pathRoom() int { return 8*len(b.Squares) + 10_000 }

// usePaths decides what a puzzle's entries are, given clues that may list their squares as
// a path. The choice is between these paths and the runs, which are the stretches of white
// squares across and down.
//
// Most programs write paths for ordinary puzzles too. So the runs stay the entries if each
// has a clue, and any other path is one entry more. They also stay if the file has only
// Across and Down clues, all for runs. Any other puzzle is a variety puzzle, whose entries
// are its paths alone.
func (p *parser) usePaths(b *Board, listed []listedClue) {
	x := newRunIndex(b)
	listed = p.soundPaths(x, listed)
	b.listClues = func() []listedClue { return listed }

	runs := x.runsOf(listed)
	clued, ordinary := make([]bool, len(x.runs)), true
	for i, c := range listed {
		for _, n := range runs[i] {
			clued[n] = true
		}
		ordinary = ordinary && (c.path == nil || runs[i] != nil && (c.directed() || c.list == ""))
	}
	b.Variety = !ordinary && (len(clued) == 0 || slices.Contains(clued, false))

	paths := pathSet{bySquares: make(map[string]int), names: make(map[string]int)}
	unplaced := ""
	for i, c := range listed {
		switch {
		case runs[i] != nil && !b.Variety:
		case c.path != nil:
			paths.add(i, &c, c.path)
		case runs[i] != nil:
			paths.add(i, &c, b.squaresOf(x.runs[runs[i][0]]))
		case !c.directed():
			unplaced = c.list
		}
	}
	b.Paths = paths.list
	for i, path := range b.Paths {
		b.Paths[i].Ring = b.Variety && path.Parts == 1 && b.isRing(path.Squares)
	}
	if b.Variety && unplaced != "" {
		p.notef("clues under %.40q do not list their squares, so their answers are not checked", unplaced)
	}
}

// isRing reports whether a path of 4 to 16 squares ends next to its start, like the six
// squares around a flower in a Rows Garden puzzle. The answer of such a ring may start
// anywhere and go either way, because finding that out is part of the puzzle.
func (b *Board) isRing(squares []int) bool {
	const shortest, longest = 4, 16
	first, last := min(squares[0], squares[len(squares)-1]), max(squares[0], squares[len(squares)-1])
	beside := last == first+b.Columns || last == first+1 && last%b.Columns > 0
	return beside && shortest <= len(squares) && len(squares) <= longest
}

// PathReadings returns what a path spells, first as its file lists it.
func (b *Board) PathReadings(p Path) []string {
	readings := b.Readings(p.Squares, p.Down)
	if !p.Ring {
		return readings
	}
	backwards := slices.Clone(p.Squares)
	slices.Reverse(backwards)
	for _, squares := range [][]int{p.Squares, backwards} {
		for start := range squares {
			for _, reading := range b.Readings(slices.Concat(squares[start:], squares[:start]), p.Down) {
				if !slices.Contains(readings, reading) {
					readings = append(readings, reading)
				}
			}
		}
	}
	return readings
}

// soundPaths cleans up the paths that clues list. It takes the blocks out of them, and
// drops the clues that are then left with fewer than two squares. If a path misses the
// square that has its clue's number, the clue is kept without the path.
func (p *parser) soundPaths(x *runIndex, listed []listedClue) []listedClue {
	contradicted := ""
	for i := range listed {
		c := &listed[i]
		c.path = slices.DeleteFunc(c.path, func(square int) bool { return !x.board.White(square) })
		run := x.at(c.number, c.list == downList)
		if run != nil && c.directed() && c.path != nil && x.along(c.path) == nil &&
			!slices.Contains(c.path, x.runs[run[0]].First) {
			c.path, contradicted = nil, c.name()
		}
	}
	if contradicted != "" {
		p.notef("the path of %s misses the square with its number, so the entry is read from the grid", contradicted)
	}
	return slices.DeleteFunc(listed, func(c listedClue) bool { return c.path != nil && len(c.path) < 2 })
}

// A pathSet collects paths, each once and under a name of its own.
type pathSet struct {
	list      []Path
	bySquares map[string]int // the index in list
	names     map[string]int // how often each has been asked for
}

// add adds the path of the clue with index i.
func (s *pathSet) add(i int, c *listedClue, squares []int) {
	key := fmt.Sprint(squares)
	if _, known := s.bySquares[key]; !known {
		wanted := cmp.Or(c.name(), "path")
		name := wanted
		for s.names[name] > 0 {
			s.names[wanted]++
			name = fmt.Sprintf("%s (%d)", wanted, s.names[wanted])
		}
		s.names[name], s.bySquares[key] = 1, len(s.list)
		s.list = append(s.list, Path{Name: name, Squares: squares, Down: c.list == downList,
			Parts: 1 + strings.Count(tidy(c.text), " / ")})
	}
	path := &s.list[s.bySquares[key]]
	path.clues = append(path.clues, i)
}
