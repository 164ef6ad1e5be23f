package crossword

import (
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
)

// String returns "Across" or "Down".
func (d Direction) String() string {
	if d == Down {
		return "Down"
	}
	return "Across"
}

// An Entry is a run of two or more white squares.
type Entry struct {
	// Answer is in lower case, with rebus squares spelled out and ? for an
	// unfilled square.
	Answer      string
	Number      int
	Row, Column int // of its first square
	Length      int // in squares
	Direction   Direction
	Complete    bool // whether all its squares are filled
}

// Name returns what solvers call the entry, such as "17-Across".
func (e Entry) Name() string { return strconv.Itoa(e.Number) + "-" + e.Direction.String() }

// Entries returns the entries by number, across before down. Only squares that
// start an entry are numbered.
func (g *Grid) Entries() []Entry {
	b := g.board
	// A square is in two entries at most, and a typical entry has five or six.
	entries := make([]Entry, 0, len(b.Squares)*3/8+2)
	var answers strings.Builder
	answers.Grow(2 * len(b.Squares))

	number := 0
	for row := range b.Rows {
		for column := range b.Columns {
			i := row*b.Columns + column
			if !b.White(i) {
				continue
			}
			across := column+1 < b.Columns && joined(b, i, i+1, format.BarLeft) && (column == 0 || !joined(b, i-1, i, format.BarLeft))
			down := row+1 < b.Rows && joined(b, i, i+b.Columns, format.BarTop) && (row == 0 || !joined(b, i-b.Columns, i, format.BarTop))
			if !across && !down {
				continue
			}
			number++
			if across {
				entries = append(entries, Entry{Number: number, Row: row, Column: column, Direction: Across})
				spell(b, &entries[len(entries)-1], &answers)
			}
			if down {
				entries = append(entries, Entry{Number: number, Row: row, Column: column, Direction: Down})
				spell(b, &entries[len(entries)-1], &answers)
			}
		}
	}
	return entries
}

// joined reports whether an entry runs from square i to its neighbour j, where
// the given bar would divide them.
func joined(b *format.Board, i, j int, bar format.Bars) bool {
	return b.White(i) && b.White(j) && b.Bars(j)&bar == 0
}

// spell completes an entry whose start is known. All answers share one buffer.
func spell(b *format.Board, e *Entry, answers *strings.Builder) {
	step, room, bar := 1, b.Columns-e.Column, format.BarLeft
	if e.Direction == Down {
		step, room, bar = b.Columns, b.Rows-e.Row, format.BarTop
	}
	start := answers.Len()
	e.Complete = true
	for i := e.Row*b.Columns + e.Column; ; i += step {
		switch c := b.Squares[i]; {
		case c == format.Unfilled:
			e.Complete = false
			answers.WriteByte('?')
		case c == format.Rebus:
			answers.WriteString(b.Rebus[i])
		case c < utf8.RuneSelf:
			answers.WriteByte(byte(c))
		default:
			answers.WriteRune(c)
		}
		if e.Length++; e.Length == room || !joined(b, i, i+step, bar) {
			break
		}
	}
	e.Answer = answers.String()[start:]
}
