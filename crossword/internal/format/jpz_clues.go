package format

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
)

// A jpzClues collects what follows the grid of a .jpz file: the words, which
// list their squares, and the clues, which name their words.
type jpzClues struct {
	board *Board
	room  int // how many more squares the words may list

	words  map[string][]int // by id
	ids    []string         // of the words, in order
	listed []listedClue
	wordOf []string // for each clue

	heading string
	text    strings.Builder // since the last title or clue began
}

// start takes an opening tag, and returns what is wrong with it, or "".
func (j *jpzClues) start(e xml.StartElement) (fault string) {
	switch e.Name.Local {
	case "word":
		j.ids = append(j.ids, attribute(e, "id"))
		return j.addSquares(e)
	case "cells":
		return j.addSquares(e)
	case "clues":
		j.heading = ""
	case "title":
		j.text.Reset()
	case "clue":
		j.text.Reset()
		j.wordOf = append(j.wordOf, attribute(e, "word"))
		j.listed = append(j.listed, listedClue{list: cmp.Or(j.heading, "Clues"), number: attribute(e, "number"),
			enumeration: attribute(e, "format")})
	case "br":
		j.text.WriteByte(' ')
	}
	return ""
}

func (j *jpzClues) end(e xml.EndElement) {
	switch {
	case e.Name.Local == "title":
		j.heading = listName(fromHTML(j.text.String()))
	case e.Name.Local == "clue" && len(j.listed) > 0:
		j.listed[len(j.listed)-1].text = fromHTML(j.text.String())
	default:
		return
	}
	j.text.Reset()
}

// addSquares extends the last word by an element's x and y, if it has them.
func (j *jpzClues) addSquares(e xml.StartElement) (fault string) {
	x, y := attribute(e, "x"), attribute(e, "y")
	if x == "" && y == "" || len(j.ids) == 0 {
		return ""
	}
	columns, rows := jpzRange(x, j.board.Columns), jpzRange(y, j.board.Rows)
	if columns == nil || rows == nil {
		return "this word has squares outside the grid"
	}
	if j.room -= len(columns) * len(rows); j.room < 0 {
		return "the words are longer than the limit of " + strconv.Itoa(j.board.pathRoom()) + " squares in all"
	}
	id := j.ids[len(j.ids)-1]
	for _, row := range rows {
		for _, column := range columns {
			j.words[id] = append(j.words[id], row*j.board.Columns+column)
		}
	}
	return ""
}

// jpzRange returns the places from 0 that "3", "1-4" or "4-1" stands for, or
// nil unless all lie within a side.
func jpzRange(text string, side int) (places []int) {
	first, last, _ := strings.Cut(text, "-")
	from, _ := strconv.Atoi(strings.TrimSpace(first))
	to, _ := strconv.Atoi(strings.TrimSpace(cmp.Or(last, first)))
	if min(from, to) < 1 || max(from, to) > side {
		return nil
	}
	for n := min(from, to); n <= max(from, to); n++ {
		places = append(places, n-1)
	}
	if from > to {
		slices.Reverse(places)
	}
	return places
}

// list returns the clues with their paths, and an empty clue for each word
// that has none. A word's later clues, such as "See 1" for its second part,
// go by their numbers.
func (j *jpzClues) list() []listedClue {
	for i, id := range j.wordOf {
		j.listed[i].path = j.words[id]
		delete(j.words, id)
	}
	for _, id := range j.ids {
		if path := j.words[id]; path != nil {
			j.listed = append(j.listed, listedClue{number: "word " + id, path: path})
			delete(j.words, id)
		}
	}
	return j.listed
}
