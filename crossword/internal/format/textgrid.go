package format

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
)

// This file has what the formats share that write their grid as lines of text.

// characterGrid makes a board of rows that have a character for each square,
// which it passes to set.
func (p *parser) characterGrid(rows []line, set func(b *Board, i int, c rune) error) (*Board, error) {
	for r := range rows {
		row := &rows[r]
		row.width, row.clean = utf8.RuneCountInString(row.text), true
		if row.width > MaxSide || r == MaxSide {
			return nil, p.tooLarge(row.number)
		}
	}
	b, err := p.newBoard(len(rows), commonWidth(rows))
	if err != nil {
		return nil, err
	}
	i := 0
	for r, row := range rows {
		if row.width != b.Columns {
			return nil, p.ragged(row.number, r, row.width, b.Columns)
		}
		for _, c := range row.text {
			if unicode.IsSpace(c) {
				return nil, p.errorf(row.number,
					"row %d, column %d is blank, which a square of this format cannot be", r+1, i%b.Columns+1)
			}
			if err := set(b, i, c); err != nil {
				return nil, err
			}
			i++
		}
	}
	return b, nil
}

// dottedGrid is [parser.characterGrid] for the formats of Across Lite and Crossfire. A character that is a key of
// rebus stands for that text. One that is in the string blocks is a block, and one in unfilled is an unfilled
// square. Any other stands for itself.
func (p *parser) dottedGrid(rows []line, rebus map[rune]string, blocks, unfilled string) (*Board, error) {
	return p.characterGrid(rows, func(b *Board, i int, c rune) error {
		switch {
		case rebus[c] != "":
			return p.fill(b, i, rebus[c])
		case strings.ContainsRune(blocks, c):
			b.Squares[i] = Block
		case strings.ContainsRune(unfilled, c):
			b.Squares[i] = Unfilled
		default:
			return p.fill(b, i, string(c))
		}
		return nil
	})
}

// styleSmallLetters gives a style to the squares that some rows, which have a
// character for each square, write in lower case.
func (b *Board) styleSmallLetters(rows []line, s Style) {
	for r, row := range rows {
		for column, c := range []rune(row.text) {
			if 'a' <= c && c <= 'z' {
				b.addStyle(r*b.Columns+column, s)
			}
		}
	}
}

// commonWidth returns the width that most rows have, the earliest on a tie.
// Lines that cannot be rows count only if there are no others.
func commonWidth(lines []line) int {
	var votes [MaxSide + 2]uint16
	for _, l := range lines {
		if l.clean {
			votes[l.width]++
		}
	}
	width := lines[0].width
	for _, l := range lines {
		if votes[l.width] > votes[width] {
			width = l.width
		}
	}
	return width
}

// ragged is the error for a row whose width is not that of the others.
func (p *parser) ragged(line, row, squares, width int) error {
	others := "the rows above have"
	switch row {
	case 0:
		others = "the rows below have"
	case 1:
		others = "the row above has"
	}
	return p.errorf(line, "row %d has %d %s, but %s %d", row+1, squares, english.PluralWord(squares, "square", ""),
		others, width)
}

// cutField returns what follows a key at the start of a line, in any case.
func cutField(s, key string) (value string, ok bool) {
	if len(s) < len(key) || !strings.EqualFold(s[:len(key)], key) {
		return "", false
	}
	return s[len(key):], true
}
