package lint

import (
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword"
)

// noFill reports the unfinished entries that no word fits. Each is judged
// alone: the words that fit two crossing entries may still clash.
func (c *check) noFill() {
	for i := range c.entries {
		e := &c.entries[i]
		fits := func(pattern string) bool {
			pattern = c.config.Dictionary.Fold(pattern)
			return slices.ContainsFunc(c.fills, func(x fillIndex) bool { return x.fits(pattern) })
		}
		if !e.Complete && !slices.ContainsFunc(c.grid.Readings(*e), fits) {
			c.reportEntry(NoFill, e, "fits no word of the dictionary")
		}
	}
}

// A fillIndex says whether any word of a dictionary fits a pattern like "c?t".
type fillIndex struct {
	byLength func(length int) wordsByLetter
}

// wordsByLetter files the words of one length under each of their letters.
type wordsByLetter map[placedLetter][]string

type placedLetter struct {
	at     int
	letter rune
}

func newFillIndex(d *crossword.Dictionary) fillIndex {
	return fillIndex{fileByLength(d, func(words []string, _ int) wordsByLetter {
		filed := make(wordsByLetter)
		for _, word := range words {
			for at, letter := range []rune(word) {
				filed[placedLetter{at, letter}] = append(filed[placedLetter{at, letter}], word)
			}
		}
		return filed
	})}
}

// fits reports whether any word fits the pattern. It tries only the words that have the pattern's rarest letter in
// its place.
func (x fillIndex) fits(pattern string) bool {
	letters := []rune(pattern)
	filed := x.byLength(len(letters))
	var fewest []string
	for at, letter := range letters {
		words := filed[placedLetter{at, letter}]
		switch {
		case letter == '?':
		case len(words) == 0:
			return false
		case fewest == nil || len(words) < len(fewest):
			fewest = words
		}
	}
	if fewest == nil {
		return len(filed) > 0
	}
	return slices.ContainsFunc(fewest, func(word string) bool {
		at := 0
		for _, letter := range word {
			if letters[at] != '?' && letters[at] != letter {
				return false
			}
			at++
		}
		return true
	})
}

// fileByLength groups the words by length, and has the function file build an index of each group. It returns a
// function that gives the index for a length, or the zero value if no word has that length. Each index is built
// when it is first needed, so puzzles that need none pay nothing.
func fileByLength[Filed any](
	d *crossword.Dictionary, file func(words []string, length int) Filed,
) func(length int) Filed {
	byLength := sync.OnceValue(func() map[int]func() Filed {
		words := make(map[int][]string)
		for word := range d.Words() {
			n := utf8.RuneCountInString(word)
			words[n] = append(words[n], word)
		}
		byLength := make(map[int]func() Filed, len(words))
		for n := range words {
			byLength[n] = sync.OnceValue(func() Filed { return file(words[n], n) })
		}
		return byLength
	})
	return func(length int) (filed Filed) {
		if file := byLength()[length]; file != nil {
			filed = file()
		}
		return filed
	}
}
