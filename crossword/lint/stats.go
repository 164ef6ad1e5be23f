package lint

import (
	"cmp"
	"math"
	"slices"

	"github.com/tourney/tourney/crossword"
)

// Stats describe a puzzle.
type Stats struct {
	Rows        int `json:"rows"`
	Columns     int `json:"columns"`
	Entries     int `json:"entries"`
	Blocks      int `json:"blocks"`
	ThreeLetter int `json:"three_letter_entries"`
	// The scores are over the entries that the dictionary has, and nil if it has none.
	MeanScore   *float64 `json:"mean_score"`
	LowestScore *int     `json:"lowest_score"`
	// MeanLength is in squares, and 0 without entries.
	MeanLength float64 `json:"mean_length"`
	// Cheaters are the blocks that could each be white without a change in the
	// number of entries. A variety puzzle has none.
	Cheaters int `json:"cheater_squares"`
	// Unfinished counts the entries that have an unfilled square.
	Unfinished int `json:"unfinished_entries"`
}

// count fills in the puzzle's [Stats], except for the scores.
func (c *check) count() {
	s := &c.stats
	s.Rows, s.Columns = c.grid.Size()
	s.Entries = len(c.entries)
	squares := 0
	for i := range c.entries {
		e := &c.entries[i]
		squares += e.Length
		if e.Length == 3 {
			s.ThreeLetter++
		}
		if !e.Complete {
			s.Unfinished++
		}
	}
	s.MeanLength = float64(squares) / float64(max(s.Entries, 1))
	for row := range s.Rows {
		for column := range s.Columns {
			if c.grid.At(row, column).Kind != crossword.Block {
				continue
			}
			s.Blocks++
			if p := (place{row, column}); !c.grid.Variety() && c.entriesGained(p, 0, 1)+c.entriesGained(p, 1, 0) == 0 {
				s.Cheaters++
			}
		}
	}
}

// entriesGained returns by how much the number of entries along one line would
// grow if a block were white: its neighbours would become one entry.
func (c *check) entriesGained(block place, down, across int) int {
	before, after := 0, 0
	for _, way := range [...]int{-1, 1} {
		next := place{block.row + way*down, block.column + way*across}
		if c.white(next.row, next.column) {
			after = 1
			if c.joined(next, place{next.row + way*down, next.column + way*across}) {
				before++
			}
		}
	}
	return after - before
}

// A ScoredEntry is an entry with its score.
type ScoredEntry struct {
	Row    int    `json:"row"`    // from 1
	Column int    `json:"column"` // from 1
	Entry  string `json:"entry"`
	Answer string `json:"answer"`
	Length int    `json:"length"`
	// Score is nil if the entry is unfinished, or the dictionary lacks it.
	Score      *int `json:"score"`
	Unfinished bool `json:"unfinished,omitempty"`
}

// scoredEntries lists a puzzle's entries, the weakest first: those that the
// dictionary lacks, then the others by score, and the unfinished ones last.
func (l *Linter) scoredEntries(g *crossword.Grid) []ScoredEntry {
	list := []ScoredEntry{}
	for _, e := range g.Entries() {
		s := ScoredEntry{Row: e.Row + 1, Column: e.Column + 1, Entry: e.Name(), Answer: e.Answer, Length: e.Length,
			Unfinished: !e.Complete}
		if word, score, known := l.score(g, &e); known && e.Complete {
			s.Answer, s.Score = word, &score
		}
		list = append(list, s)
	}
	rank := func(s ScoredEntry) int {
		switch {
		case s.Unfinished:
			return math.MaxInt
		case s.Score == nil:
			return math.MinInt
		}
		return *s.Score
	}
	slices.SortStableFunc(list, func(a, b ScoredEntry) int { return cmp.Compare(rank(a), rank(b)) })
	return list
}
