package lint

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword"
)

// maxNearMisses is the most words that a finding suggests.
const maxNearMisses = 5

// A nearIndex finds the words that are one edit away from an answer: a letter
// changed, added or dropped, or two neighbours swapped.
//
// Any such edit but a swap across the middle leaves one half of the word
// intact. So the words are filed under their halves, and a search compares the
// answer with the few that share one, however large the dictionary is.
type nearIndex struct {
	dictionary *crossword.Dictionary
	byLength   func(length int) halves
}

// halves indexes the words of one length by their first halves, and by their second halves.
type halves struct {
	byHead, byTail map[string][]scoredWord
}

type scoredWord struct {
	word    string
	score   int
	letters uint64 // see letterSet
}

// letterSet has a bit for each letter of a word. One edit changes two bits at
// most, which rules out most words without a look at their text.
func letterSet(word string) (set uint64) {
	for _, c := range word {
		set |= 1 << (c % 64)
	}
	return set
}

func newNearIndex(d *crossword.Dictionary) *nearIndex {
	return &nearIndex{d,
		fileByLength(d, func(words []string, length int) halves { return fileByHalves(d, words, length) })}
}

func fileByHalves(d *crossword.Dictionary, words []string, length int) halves {
	h := halves{make(map[string][]scoredWord), make(map[string][]scoredWord)}
	for _, word := range words {
		score, _ := d.Score(word)
		middle, w := offset(word, length/2), scoredWord{word, score, letterSet(word)}
		h.byHead[word[:middle]] = append(h.byHead[word[:middle]], w)
		h.byTail[word[middle:]] = append(h.byTail[word[middle:]], w)
	}
	return h
}

// misses returns the best near misses of a non-word: first those that fit its
// squares, and among equals those with the higher score.
func (x *nearIndex) misses(answer string) []string {
	answer = x.dictionary.Fold(answer)
	n := utf8.RuneCountInString(answer)
	var best []string
	var scratch [32]scoredWord
	for _, length := range []int{n, n + 1, n - 1} {
		found := x.ofLength(answer, n, length, scratch[:0])
		slices.SortFunc(found, func(a, b scoredWord) int {
			return cmp.Or(cmp.Compare(b.score, a.score), strings.Compare(a.word, b.word))
		})
		for _, w := range slices.Compact(found) {
			best = slices.Grow(best, maxNearMisses-len(best))
			if best = append(best, w.word); len(best) == maxNearMisses {
				return best
			}
		}
	}
	return best
}

// ofLength appends the near misses of one length, for an answer of n letters.
func (x *nearIndex) ofLength(answer string, n, length int, found []scoredWord) []scoredWord {
	h := x.byLength(length)
	if h.byHead == nil || length < 2 {
		return found
	}
	middle, letters := length/2, letterSet(answer)
	head, tail := answer[:offset(answer, middle)], answer[offset(answer, n-(length-middle)):]
	for _, sharers := range [][]scoredWord{h.byHead[head], h.byTail[tail]} {
		for i := range sharers {
			if w := &sharers[i]; bits.OnesCount64(w.letters^letters) <= 2 && oneEditApart(answer, w.word) {
				found = append(found, *w)
			}
		}
	}
	if length == n {
		from, to := offset(answer, middle-1), offset(answer, middle+1)
		swapped := answer[:from] + answer[len(head):to] + answer[from:len(head)] + answer[to:]
		if score, ok := x.dictionary.Score(swapped); ok {
			found = append(found, scoredWord{swapped, score, letters})
		}
	}
	return found
}

// offset returns where the letter with index n starts, or the end of s.
func offset(s string, n int) int {
	for i := range s {
		if n--; n < 0 {
			return i
		}
	}
	return len(s)
}

// oneEditApart reports whether one edit turns a into b.
func oneEditApart(a, b string) bool {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	for same < len(a) && same > 0 && !utf8.RuneStart(a[same]) {
		same--
	}
	a, b = a[same:], b[same:]
	_, i := utf8.DecodeRuneInString(a)
	_, j := utf8.DecodeRuneInString(b)
	if a[i:] == b[j:] || a[i:] == b || a == b[j:] {
		return a != b
	}
	return len(a) == len(b) && i+j <= len(a) && a[:i] == b[j:i+j] && a[i:i+j] == b[:j] && a[i+j:] == b[i+j:]
}
