package crossword

import (
	"fmt"
	"slices"

	"github.com/tourney/tourney/crossword/internal/format"
)

// A Lexicon says which answers are words. A [Dictionary] is one.
type Lexicon interface {
	Contains(answer string) bool
}

// Check returns the entries that are not words, in the order of
// [Grid.Entries]. It fails if a square is unfilled.
func (g *Grid) Check(words Lexicon) ([]Entry, error) {
	if i := slices.Index(g.board.Squares, format.Unfilled); i >= 0 {
		return nil, fmt.Errorf("%s: the square in row %d, column %d is unfilled", g.name, i/g.board.Columns+1,
			i%g.board.Columns+1)
	}
	return g.appendEntries([]Entry{}, func(e Entry) bool { return g.Accepts(e, words) }), nil
}

// Accepts reports whether one of the grid's entries is made of words. That is so if any of its [Grid.Readings] is a
// word, or is empty. An entry of the direction [Path] whose clue has several parts, as in "Pet / Firm", may also
// spell that many words in a row.
func (g *Grid) Accepts(e Entry, words Lexicon) bool {
	parts := 1
	if e.Direction == Path {
		parts = g.board.Paths[e.Number-1].Parts
	}
	sound := func(reading string) bool {
		return reading == "" || words.Contains(reading) || parts > 1 && splits(reading, parts, words)
	}
	return sound(e.Answer) || slices.ContainsFunc(g.Readings(e)[1:], sound)
}

// splits reports whether s is n words in a row.
func splits(s string, n int, words Lexicon) bool {
	const longestWord = 100 // bytes
	starts := map[int]bool{0: true}
	for ; n > 0 && len(starts) > 0; n-- {
		ends := make(map[int]bool)
		for start := range starts {
			for end := start + 1; end <= min(len(s), start+longestWord); end++ {
				if !ends[end] && words.Contains(s[start:end]) {
					ends[end] = true
				}
			}
		}
		starts = ends
	}
	return starts[len(s)]
}
