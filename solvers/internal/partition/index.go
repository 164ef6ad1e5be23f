package partition

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
)

// Two features stand for no symbol. They pad words and batches.
const (
	never  = iota // no word has it
	always        // every word of a block has it
	firstFeature
)

// A word is a string as features: for each symbol its position, and then for
// each symbol which copy of it this is.
type word []uint32

func (w word) length() int         { return len(w) / 2 }
func (w word) positions() []uint32 { return w[:len(w)/2] }
func (w word) copies() []uint32    { return w[len(w)/2:] }

// A symbol numbers the features of one rune; never marks those that no word has.
type symbol struct {
	at, copies [game.MaxWordLength]uint32
}

// An Index holds a word list as features, under one win rule. Sets of words
// are given to it as ascending indices into the list. It is safe for
// concurrent use.
type Index struct {
	list       *game.List
	prefixWins bool

	ascii    [utf8.RuneSelf]*symbol
	symbols  map[rune]*symbol
	features int

	words []uint32 // word i is words[start[i]:start[i+1]]
	start []uint32

	// Under the prefix rule, sorted is the list in byte order, so that the
	// words which win against word i are a run of it, from rank[i] on.
	sorted, rank []int32
	// maxWins is the most secrets that one list word wins against.
	maxWins int

	splitters sync.Pool
}

// NewIndex indexes a list.
func NewIndex(list *game.List, win game.WinRule) *Index {
	ix := &Index{
		list: list, prefixWins: win == game.WinPrefix, maxWins: 1,
		symbols: map[rune]*symbol{}, features: firstFeature, start: make([]uint32, list.Len()+1),
	}
	for i := range list.Len() {
		ix.start[i+1] = ix.start[i] + 2*uint32(utf8.RuneCountInString(list.Word(i)))
	}
	ix.words = make([]uint32, ix.start[list.Len()])
	for i := range list.Len() {
		ix.learnWord(ix.word(int32(i)), list.Word(i))
	}
	if ix.prefixWins {
		ix.sortWords()
	}
	ix.splitters.New = func() any { return newSplitter(ix) }
	return ix
}

// List returns the list that was indexed.
func (ix *Index) List() *game.List { return ix.list }

// All returns the set of all words.
func (ix *Index) All() []int32 {
	all := make([]int32, ix.list.Len())
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// ByLength returns the set of words of each length, from 0 to [game.MaxWordLength].
func (ix *Index) ByLength() [][]int32 {
	sets := make([][]int32, game.MaxWordLength+1)
	for id := range int32(ix.list.Len()) {
		sets[ix.Length(id)] = append(sets[ix.Length(id)], id)
	}
	return sets
}

// Length returns the number of symbols in a word.
func (ix *Index) Length(id int32) int { return int(ix.start[id+1]-ix.start[id]) / 2 }

func (ix *Index) word(id int32) word { return ix.words[ix.start[id]:ix.start[id+1]] }

func (ix *Index) symbol(c rune) *symbol {
	if c < utf8.RuneSelf {
		return ix.ascii[c]
	}
	return ix.symbols[c]
}

// learnWord writes text's features to w, and numbers those that are new.
func (ix *Index) learnWord(w word, text string) {
	number := func(feature *uint32) uint32 {
		if *feature == never {
			*feature = uint32(ix.features)
			ix.features++
		}
		return *feature
	}
	positions, copies := w.positions(), w.copies()
	i := 0
	for offset, c := range text {
		s := ix.symbol(c)
		if s == nil {
			s = new(symbol)
			ix.symbols[c] = s
			if c < utf8.RuneSelf {
				ix.ascii[c] = s
			}
		}
		positions[i] = number(&s.at[i])
		copies[i] = number(&s.copies[countRune(text[:offset], c)])
		i++
	}
}

// encode returns the features of any probe.
func (ix *Index) encode(probe string) word {
	if id, ok := ix.list.Index(probe); ok {
		return ix.word(int32(id))
	}
	runes := []rune(probe)
	w := make(word, 2*len(runes))
	seen := map[rune]int{}
	for i, c := range runes {
		if s := ix.symbol(c); s != nil {
			if i < len(s.at) {
				w.positions()[i] = s.at[i]
			}
			if seen[c] < len(s.copies) {
				w.copies()[i] = s.copies[seen[c]]
			}
			seen[c]++
		}
	}
	return w
}

func countRune(s string, c rune) (n int) {
	for _, other := range s {
		if other == c {
			n++
		}
	}
	return n
}

func (ix *Index) text(id int32) string { return ix.list.Word(int(id)) }

func (ix *Index) sortWords() {
	ix.sorted, ix.rank = ix.All(), make([]int32, ix.list.Len())
	slices.SortFunc(ix.sorted, func(a, b int32) int { return strings.Compare(ix.text(a), ix.text(b)) })
	var prefixes []string
	for rank, id := range ix.sorted {
		ix.rank[id] = int32(rank)
		for len(prefixes) > 0 && !strings.HasPrefix(ix.text(id), prefixes[len(prefixes)-1]) {
			prefixes = prefixes[:len(prefixes)-1]
		}
		prefixes = append(prefixes, ix.text(id))
		ix.maxWins = max(ix.maxWins, len(prefixes))
	}
}

// Winners returns the words that win against at least one of the candidates.
// The caller must not change the result.
func (ix *Index) Winners(candidates []int32) []int32 {
	if !ix.prefixWins {
		return candidates
	}
	var winners []int32
	for _, id := range candidates {
		for _, longer := range ix.sorted[ix.rank[id]:] {
			if !strings.HasPrefix(ix.text(longer), ix.text(id)) {
				break
			}
			winners = append(winners, longer)
		}
	}
	slices.Sort(winners)
	return slices.Compact(winners)
}

// Nested returns the number of the candidates that are a prefix of another, if
// that matters to the win rule. One probe wins against at most one candidate
// more than that.
func (ix *Index) Nested(candidates []int32) (n int) {
	if ix.maxWins == 1 || len(candidates) < 2 {
		return 0
	}
	ranks := make([]int32, len(candidates))
	for i, id := range candidates {
		ranks[i] = ix.rank[id]
	}
	slices.Sort(ranks)
	for i, rank := range ranks[1:] {
		if strings.HasPrefix(ix.text(ix.sorted[rank]), ix.text(ix.sorted[ranks[i]])) {
			n++
		}
	}
	return n
}

// LeastTotal returns a lower bound on the probes that all games against the
// candidates need together: two for each that the first probe does not win against.
func (ix *Index) LeastTotal(candidates []int32) int {
	return 2*len(candidates) - 1 - ix.Nested(candidates)
}
