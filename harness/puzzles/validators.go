package puzzles

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tourney/tourney/crossword"
)

// A validator is a built-in entrant. They all read a puzzle alike, and differ
// in how they hold the dictionary.
type validator struct {
	name string
	// load may keep and reorder words, which are folded and distinct.
	load func(words []string) crossword.Lexicon
}

func validators() []validator {
	return []validator{
		{"linear", func(words []string) crossword.Lexicon { return linearScan(words) }},
		{"binary", newBinarySearch},
		{"hash", newHashSet},
		{"trie", newTrie},
	}
}

// Validators returns the names of the built-in validators.
func Validators() []string {
	var names []string
	for _, v := range validators() {
		names = append(names, v.name)
	}
	return names
}

// ownCopy returns words in memory of their own, as reading a file would give
// them, so that a validator is charged for the text that it keeps.
func ownCopy(words []string) []string {
	text, copies := strings.Clone(strings.Join(words, "")), make([]string, len(words))
	for i, word := range words {
		copies[i], text = text[:len(word)], text[len(word):]
	}
	return copies
}

type linearScan []string

func (l linearScan) Contains(answer string) bool { return slices.Contains(l, answer) }

type binarySearch []string

func newBinarySearch(words []string) crossword.Lexicon {
	slices.Sort(words)
	return binarySearch(words)
}

func (b binarySearch) Contains(answer string) bool {
	_, found := slices.BinarySearch(b, answer)
	return found
}

type hashSet map[string]struct{}

func newHashSet(words []string) crossword.Lexicon {
	set := make(hashSet, len(words))
	for _, word := range words {
		set[word] = struct{}{}
	}
	return set
}

func (h hashSet) Contains(answer string) bool {
	_, found := h[answer]
	return found
}

// A trie has a node for each prefix of a word. Nodes are numbered breadth
// first, so the children of node n are those from children[n] to before
// children[n+1], and a node needs no pointers.
type trie struct {
	labels   []byte // the last byte of each node's prefix
	children []int32
	isWord   []bool
}

func newTrie(words []string) crossword.Lexicon {
	slices.Sort(words)
	t := &trie{labels: []byte{0}}
	// A level has, for each of its nodes, the words that start with its prefix.
	for depth, level := 0, [][]string{words}; len(level) > 0; depth++ {
		var next [][]string
		for _, below := range level {
			ends := len(below) > 0 && len(below[0]) == depth
			if ends {
				below = below[1:]
			}
			t.isWord, t.children = append(t.isWord, ends), append(t.children, int32(len(t.labels)))
			for len(below) > 0 {
				label, n := below[0][depth], 1
				for n < len(below) && below[n][depth] == label {
					n++
				}
				t.labels, next, below = append(t.labels, label), append(next, below[:n]), below[n:]
			}
		}
		level = next
	}
	t.children = append(t.children, int32(len(t.labels)))
	return t
}

func (t *trie) Contains(answer string) bool {
	node := 0
	for i := range len(answer) {
		first := int(t.children[node])
		child := bytes.IndexByte(t.labels[first:t.children[node+1]], answer[i])
		if child < 0 {
			return false
		}
		node = first + child
	}
	return t.isWord[node]
}
