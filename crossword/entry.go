package crossword

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword/internal/format"
)

// A Direction is the way that an entry reads.
type Direction uint8

// The directions.
const (
	Across Direction = iota
	Down
	Path // along squares that the file lists, as in a spiral
)

// String returns "Across", "Down" or "Path".
func (d Direction) String() string {
	switch d {
	case Down:
		return "Down"
	case Path:
		return "Path"
	}
	return "Across"
}

// An Entry is a run of two or more white squares, or a path of them.
type Entry struct {
	// Answer is in lower case, with rebus squares spelled out and ? for an
	// unfilled square. It is the first of the entry's [Grid.Readings].
	Answer      string
	Number      int
	Row, Column int // of its first square
	Length      int // in squares
	Direction   Direction
	Complete    bool // whether all its squares are filled
	// Label is the file's own name for a [Path], such as "1-Inward", and
	// otherwise empty. The Number of a path is its place among the paths.
	Label string
}

// Name returns what solvers call the entry, such as "17-Across".
func (e Entry) Name() string {
	if e.Label != "" {
		return e.Label
	}
	return strconv.Itoa(e.Number) + "-" + e.Direction.String()
}

// Entries returns the entries by number, across before down, and then any
// paths in the file's order. Only squares that start an entry are numbered.
func (g *Grid) Entries() []Entry {
	// This is a guess at the number of entries. A square is in two entries at most, and a typical entry has five or
	// six squares.
	return g.appendEntries(make([]Entry, 0, len(g.board.Squares)*3/8+2), nil)
}

// appendEntries appends the entries. Unless drop is nil, it leaves out those for
// which drop is true.
func (g *Grid) appendEntries(entries []Entry, drop func(Entry) bool) []Entry {
	b := g.board
	if !b.Variety {
		entries = g.appendRuns(entries, drop)
	}
	for n, path := range b.Paths {
		first := path.Squares[0]
		e := Entry{
			Answer: b.Readings(path.Squares, path.Down)[0], Label: path.Name,
			Number: n + 1, Row: first / b.Columns, Column: first % b.Columns, Length: len(path.Squares),
			Direction: Path,
			Complete:  !slices.ContainsFunc(path.Squares, func(i int) bool { return b.Squares[i] == format.Unfilled }),
		}
		if drop == nil || !drop(e) {
			entries = append(entries, e)
		}
	}
	return entries
}

// appendRuns is appendEntries for the runs, which are the entries that go across and down.
func (g *Grid) appendRuns(entries []Entry, drop func(Entry) bool) []Entry {
	b := g.board
	var answers strings.Builder // one buffer for all
	answers.Grow(2 * len(b.Squares))
	for run := range b.Runs {
		// Building each entry in place spares a copy, which shows in the time for a large folder.
		entries = append(entries, Entry{})
		e := &entries[len(entries)-1]
		e.Number, e.Row, e.Column, e.Length = run.Number, run.Row, run.First-run.Row*b.Columns, run.Length
		if run.Down {
			e.Direction = Down
		}
		e.Answer, e.Complete = spell(b, run, &answers)
		if b.HasChoices() {
			e.Answer = g.Readings(*e)[0]
		}
		if drop != nil && drop(*e) {
			entries = entries[:len(entries)-1]
		}
	}
	return entries
}

// spell adds the text of a run to a buffer, and returns that part of it.
func spell(b *format.Board, run format.Run, answers *strings.Builder) (answer string, complete bool) {
	start, step := answers.Len(), b.Step(run.Down)
	complete = true
	for n := range run.Length {
		i := run.First + n*step
		switch c := b.Squares[i]; {
		case format.Rebus < c && c < utf8.RuneSelf:
			answers.WriteByte(byte(c))
		case c == format.Unfilled:
			complete = false
			answers.WriteByte('?')
		case c == format.Rebus:
			answers.WriteString(b.Rebus[i])
		default:
			answers.WriteRune(c)
		}
	}
	return answers.String()[start:], complete
}

// squares returns the squares of one of the grid's entries, as indexes counted row by row.
// It also reports whether the entry counts as going down, which matters in a square that
// reads differently across and down.
func (g *Grid) squares(e Entry) (squares []int, down bool) {
	b := g.board
	if e.Direction == Path {
		return b.Paths[e.Number-1].Squares, b.Paths[e.Number-1].Down
	}
	for n := range e.Length {
		squares = append(squares, e.Row*b.Columns+e.Column+n*b.Step(e.Direction == Down))
	}
	return squares, e.Direction == Down
}

// Readings returns all that one of the grid's entries may spell. That is more
// than its Answer where a square has several options, as in CONE or CANE, and
// for a short ring in a variety puzzle, which may start anywhere and go either way.
func (g *Grid) Readings(e Entry) []string {
	switch b := g.board; {
	case e.Direction == Path:
		return b.PathReadings(b.Paths[e.Number-1])
	case b.HasChoices():
		return b.Readings(g.squares(e))
	}
	return []string{e.Answer}
}

// Variety reports whether this is a variety puzzle: one whose entries are all
// paths, so that its rows and columns need not spell anything.
func (g *Grid) Variety() bool { return g.board.Variety }
