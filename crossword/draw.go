package crossword

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A Drawing says what [Grid.Draw] shows in and below the empty squares.
type Drawing uint8

// The drawings.
const (
	EmptyBoard      Drawing = iota
	WithCoordinates         // the board, then lines like "(1,0) ACROSS pale"
	WithNumbers             // the board with numbers, then the entries under ACROSS and DOWN
)

// A square is drawn as two lines of four characters.
const (
	whiteLine = "    "
	blockLine = "####"
)

// Draw writes the grid without its letters, as ASCII art. Void squares look
// like blocks, and a bar is a # for a | or ==== for ----. Paths are left
// out, and a [Grid.Variety] puzzle can only be drawn as an [EmptyBoard].
func (g *Grid) Draw(w io.Writer, d Drawing) error {
	if g.Variety() && d != EmptyBoard {
		return fmt.Errorf("%s: a variety puzzle has no entries across and down to draw", g.name)
	}
	out := bufio.NewWriter(w)
	switch d {
	case WithCoordinates:
		g.drawBoard(out, nil)
		out.WriteByte('\n')
		entries := g.appendRuns(nil, nil)
		for _, direction := range []Direction{Across, Down} {
			name := strings.ToUpper(direction.String())
			for _, e := range entries {
				if e.Direction == direction {
					fmt.Fprintf(out, "(%d,%d) %s %s\n", e.Row, e.Column, name, e.Answer)
				}
			}
		}
	case WithNumbers:
		entries := g.appendRuns(nil, nil)
		g.drawBoard(out, entries)
		for _, direction := range []Direction{Across, Down} {
			fmt.Fprintf(out, "\n%s\n", strings.ToUpper(direction.String()))
			for _, e := range entries {
				if e.Direction == direction {
					fmt.Fprintf(out, "%d %s\n", e.Number, e.Answer)
				}
			}
		}
	default:
		g.drawBoard(out, nil)
	}
	return out.Flush()
}

// drawBoard draws the squares, with the numbers of the given entries.
func (g *Grid) drawBoard(out *bufio.Writer, numbered []Entry) {
	rows, columns := g.Size()
	labels := make([]string, columns)
	for row := range rows {
		clear(labels)
		for ; len(numbered) > 0 && numbered[0].Row == row; numbered = numbered[1:] {
			labels[numbered[0].Column] = strconv.Itoa(numbered[0].Number)
		}
		g.drawRule(out, row)
		g.drawLine(out, row, labels)
		g.drawLine(out, row, labels)
	}
	g.drawRule(out, rows)
}

// drawRule draws the line above a row.
func (g *Grid) drawRule(out *bufio.Writer, row int) {
	for column := range g.board.Columns {
		if g.At(row, column).BarTop {
			out.WriteString("+====")
		} else {
			out.WriteString("+----")
		}
	}
	out.WriteString("+\n")
}

// drawLine draws one of the two lines of a row of squares. It prints up to four characters
// of each label and removes them from labels, so a longer number goes on in the second
// line.
func (g *Grid) drawLine(out *bufio.Writer, row int, labels []string) {
	for column, label := range labels {
		s := g.At(row, column)
		if s.BarLeft {
			out.WriteByte('#')
		} else {
			out.WriteByte('|')
		}
		if s.Kind != White {
			out.WriteString(blockLine)
			continue
		}
		n := min(len(label), len(whiteLine))
		out.WriteString(label[:n])
		out.WriteString(whiteLine[n:])
		labels[column] = label[n:]
	}
	out.WriteString("|\n")
}
