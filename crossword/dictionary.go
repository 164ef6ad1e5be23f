package crossword

import (
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword/internal/format"
)

// DefaultScore is the score of a word whose list gives it none. Crossword constructors score words by how good they
// are as answers, and higher is better.
const DefaultScore = 50

// A Dictionary is a set of words, each with a score. Once it is filled, any
// number of goroutines may consult it.
type Dictionary struct {
	options Options
	scores  map[string]int
	words   []string
}

// NewDictionary returns a dictionary of the given words, each with [DefaultScore].
func NewDictionary(o Options, words ...string) *Dictionary {
	d := &Dictionary{options: o}
	d.reserve(len(words))
	for _, word := range words {
		d.Add(word, DefaultScore)
	}
	return d
}

// reserve makes room in a dictionary that is still empty.
func (d *Dictionary) reserve(words int) {
	d.scores, d.words = make(map[string]int, words), make([]string, 0, words)
}

// merge adds the words of a dictionary with the same options, whose scores win. That
// dictionary must not be used afterwards, since d may take over its memory.
func (d *Dictionary) merge(later *Dictionary) {
	if d.Len() == 0 {
		*d = *later
		return
	}
	for _, word := range later.words {
		d.Add(word, later.scores[word])
	}
}

// Add adds a word, or changes its score.
func (d *Dictionary) Add(word string, score int) {
	word = d.Fold(word)
	if d.scores[word] = score; len(d.scores) > len(d.words) {
		d.words = append(d.words, word)
	}
}

// Len returns the number of words.
func (d *Dictionary) Len() int { return len(d.words) }

// Words yields the words as [Dictionary.Fold] spells them, in the order in which they were first added.
func (d *Dictionary) Words() iter.Seq[string] { return slices.Values(d.words) }

// Score returns the score of a word, and whether the dictionary has it.
func (d *Dictionary) Score(word string) (int, bool) {
	score, ok := d.scores[d.Fold(word)]
	return score, ok
}

// Contains reports whether the dictionary has a word.
func (d *Dictionary) Contains(word string) bool {
	_, ok := d.Score(word)
	return ok
}

// Fold returns a word as the dictionary compares it: in lower case and NFC,
// and with [Options].FoldAccents, without accents or ligatures.
func (d *Dictionary) Fold(word string) string {
	if isFoldedASCII(word) {
		return word
	}
	word = format.Fold(word)
	if !d.options.FoldAccents {
		return word
	}
	return format.WithoutAccents(word)
}

func isFoldedASCII(s string) bool {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || 'A' <= c && c <= 'Z' {
			return false
		}
	}
	return true
}
