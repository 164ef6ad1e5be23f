package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var usualList = regexp.MustCompile(`"(across|down|clues)`)

// ipuzClues gives a board its clues, and the paths that they list as "cells".
func (p *parser) ipuzClues(b *Board, f *ipuzFile) error {
	if !strings.Contains(f.clues.Raw, `"cells"`) {
		b.listClues = func() []listedClue {
			listed, _ := f.listClues()
			f.placeByEnds(b, listed)
			return listed
		}
		if lists := strings.ToLower(f.clues.Get("@keys").Raw); len(lists) > len("[]") && f.clues.IsObject() &&
			!usualList.MatchString(lists) {
			p.notef("no clues go across or down, and none list their cells; " +
				"if this is a variety puzzle, its entries are misread")
		}
		return nil
	}
	listed, cells := f.listClues()
	origin, room := ipuzOrigin(b, slices.Concat(cells...)), b.pathRoom()
	for i := range listed {
		if room -= len(cells[i]); room < 0 {
			return p.errorf(0, "the clues' paths are longer than the limit of %d squares in all", b.pathRoom())
		}
		for _, cell := range cells[i] {
			square, inside := cell.square(b, origin)
			if !inside {
				return p.errorf(0, "the clue %s has the cell [%d, %d], outside the grid of %d columns and %d rows",
					listed[i].name(), cell.column, cell.row, b.Columns, b.Rows)
			}
			listed[i].path = append(listed[i].path, square)
		}
	}
	p.usePaths(b, listed)
	return nil
}

// placeByEnds finds the entries of the clues that are numbered by their first
// and last squares, as "2-3" is in the earliest crosswords. The number of a last
// square is a mark in one of its corners.
func (f *ipuzFile) placeByEnds(b *Board, listed []listedClue) {
	if !strings.Contains(f.puzzle.Raw, `"mark"`) {
		return
	}
	marks := make(map[int]string) // by square
	for row, cells := range f.puzzle.Array() {
		for column, cell := range cells.Array() {
			marks[row*b.Columns+column] = scalar(cell.Get("style.mark.@values.0"))
		}
	}
	type end struct{ list, mark string }
	ending := make(map[end][]int)
	for run := range b.Runs {
		squares := b.squaresOf(run)
		ending[end{listOf(run), marks[squares[run.Length-1]]}] = squares
	}
	for i, c := range listed {
		if _, last, _ := strings.Cut(c.number, "-"); last != "" {
			listed[i].path = ending[end{c.list, last}]
			delete(ending, end{c.list, last})
		}
	}
}

// An ipuzPlace is one of a clue's cells.
type ipuzPlace struct{ column, row int }

func (c ipuzPlace) square(b *Board, origin int) (i int, inside bool) {
	row, column := c.row-origin, c.column-origin
	return row*b.Columns + column, 0 <= row && row < b.Rows && 0 <= column && column < b.Columns
}

// ipuzOrigin returns the number of the first row and column. Programs differ
// in it, so it is 1 unless 0 puts more of the cells on white squares.
func ipuzOrigin(b *Board, cells []ipuzPlace) int {
	var white [2]int
	for origin := range white {
		for _, cell := range cells {
			if i, inside := cell.square(b, origin); inside && b.White(i) {
				white[origin]++
			}
		}
	}
	if white[0] > white[1] {
		return 0
	}
	return 1
}

// listClues returns the clues, and the cells of each. A clue is its text, a
// pair of a number and its text, or an object. A key of "clues" is a direction,
// and after a colon perhaps a heading to show.
func (f *ipuzFile) listClues() (listed []listedClue, cells [][]ipuzPlace) {
	for key, list := range f.clues.ForEach {
		direction, heading, _ := strings.Cut(key.Str, ":")
		c := listedClue{list: listName(direction)}
		if !c.directed() {
			c.list = cmp.Or(tidy(heading), c.list, "Clues")
		}
		for _, clue := range list.ForEach {
			c, places := c, []ipuzPlace(nil)
			switch {
			case clue.IsObject():
				places = readIpuzClue(&c, clue)
			case clue.IsArray():
				c.number, c.text = strings.Join(scalars(clue.Get("0")), ","), scalar(clue.Get("1"))
			default:
				c.text = clue.Str
			}
			// Jumbled clues, which the solver must place, belong to no entry.
			if c.text = fromHTML(c.text); places != nil || !f.jumbled || !c.directed() {
				listed, cells = append(listed, c), append(cells, places)
			}
		}
	}
	return listed, cells
}

func readIpuzClue(c *listedClue, clue gjson.Result) (places []ipuzPlace) {
	var numbers, continued []string
	for key, value := range clue.ForEach {
		switch key.Str {
		case "number", "numbers":
			numbers = scalars(value)
		case "continued":
			for _, part := range value.ForEach {
				number := scalar(part.Get("number"))
				if list := listName(part.Get("direction").Str); list != c.list &&
					(list == acrossList || list == downList) {
					number += list[:1]
				}
				continued = append(continued, number)
			}
		case "clue":
			c.text = scalar(value)
		case "answer":
			c.answers = []string{fromHTML(scalar(value))}
		case "enumeration":
			c.enumeration = scalar(value)
		case "cells":
			for _, cell := range value.ForEach {
				places = append(places, ipuzPlace{jsonSide(cell.Get("0")), jsonSide(cell.Get("1"))})
			}
		}
	}
	c.number = strings.Join(append(numbers, continued...), ",")
	return places
}
