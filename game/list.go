package game

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxWords is the most words that a list may be made from.
const MaxWords = 5_000_000

// A List is the words that a secret is drawn from. They are distinct, in the order given, and folded, which means
// spelled as [Rules.Fold] returns them: usually in lower case. A List is immutable, so any number of players can
// share it.
type List struct {
	words []string

	// slots is a hash table with linear probing, at most half full. It takes
	// far less time and memory than a map, and holds no pointers to scan.
	slots []uint32
	seed  maphash.Seed
}

// A slot is 0 while it is empty. Otherwise its low bits, those of indexMask, hold the index of
// a word plus one. Its high bits hold a tag, which is a part of the word's hash. A lookup
// compares the tags first, and so seldom has to compare strings.
const (
	indexMask = 1<<23 - 1
	_         = uint(indexMask - MaxWords) // does not compile unless every index fits
)

// NewList folds words and drops repeats. It fails if there are none or more
// than [MaxWords], or if one is not 1 to [MaxWordLength] letters or digits.
func NewList(words []string) (*List, error) { return Rules{}.NewList(words) }

// NewList is like the function [NewList], but under Verbatim it keeps the words
// as they are spelled, and they may hold any printable symbols but the space.
func (r Rules) NewList(words []string) (*List, error) {
	if len(words) == 0 {
		return nil, errors.New("the list has no words")
	}
	if len(words) > MaxWords {
		return nil, fmt.Errorf("the list has %d words, and the limit is %d", len(words), MaxWords)
	}
	l := emptyList(make([]string, 0, len(words)))
	for _, word := range words {
		folded, ok := r.word(word)
		if !ok {
			return nil, fmt.Errorf("%q is not a word of 1 to %d letters or digits", word, MaxWordLength)
		}
		l.add(folded)
	}
	return l, nil
}

// emptyList returns a list that can grow to the capacity of storage.
func emptyList(storage []string) *List {
	return &List{
		words: storage[:0],
		slots: make([]uint32, 2<<bits.Len(uint(cap(storage)))),
		seed:  maphash.MakeSeed(),
	}
}

// add appends a folded word, unless the list has it already.
func (l *List) add(word string) {
	if slot, tag := l.slot(word); *slot == 0 {
		l.words = append(l.words, word)
		*slot = tag | uint32(len(l.words))
	}
}

// slot returns the slot that holds word, or else the empty one that would.
func (l *List) slot(word string) (slot *uint32, tag uint32) {
	h := maphash.String(l.seed, word)
	tag = uint32(h>>32) &^ indexMask
	for mask := uint64(len(l.slots) - 1); ; h++ {
		slot = &l.slots[h&mask]
		if *slot == 0 || *slot&^indexMask == tag && l.words[*slot&indexMask-1] == word {
			return slot, tag
		}
	}
}

// OfLength returns the list of the words that have n symbols, or nil if there are none.
func (l *List) OfLength(n int) *List {
	words := slices.DeleteFunc(l.Words(), func(word string) bool { return utf8.RuneCountInString(word) != n })
	if len(words) == 0 {
		return nil
	}
	kept := emptyList(make([]string, 0, len(words)))
	for _, word := range words {
		kept.add(word)
	}
	return kept
}

// Len returns the number of words.
func (l *List) Len() int { return len(l.words) }

// Word returns the word at index i.
func (l *List) Word(i int) string { return l.words[i] }

// Words returns the words in a slice that the caller may change.
func (l *List) Words() []string { return slices.Clone(l.words) }

// Index returns the index of a folded word, and whether it is on the list.
func (l *List) Index(word string) (int, bool) {
	if len(l.words) == 0 {
		return 0, false
	}
	slot, _ := l.slot(word)
	return max(int(*slot&indexMask)-1, 0), *slot != 0
}

// Contains reports whether a folded word is on the list.
func (l *List) Contains(word string) bool {
	_, ok := l.Index(word)
	return ok
}

// SHA256 identifies the list: it is the hexadecimal digest of the words, each
// followed by a line feed.
func (l *List) SHA256() string {
	const block = 16 << 10
	h := sha256.New()
	buf := make([]byte, 0, 2*block)
	for _, word := range l.words {
		if buf = append(append(buf, word...), '\n'); len(buf) >= block {
			h.Write(buf)
			buf = buf[:0]
		}
	}
	h.Write(buf)
	return hex.EncodeToString(h.Sum(nil))
}

// word folds s as the rules do, and reports whether a list can hold it.
func (r Rules) word(s string) (string, bool) {
	if isPlain(s) {
		return s, s != "" && len(s) <= MaxWordLength
	}
	s = r.Fold(s)
	return s, (isSpelled(s) || r.Verbatim && isPrintable(s)) && utf8.RuneCountInString(s) <= MaxWordLength
}

// isPrintable reports whether s is all printable symbols, without a space.
func isPrintable(s string) bool {
	return s != "" && utf8.ValidString(s) &&
		!strings.ContainsFunc(s, func(c rune) bool { return c == ' ' || !unicode.IsPrint(c) })
}

// isSpelled reports whether s is all letters and digits, with any marks that
// NFC cannot join to them.
func isSpelled(s string) bool {
	for i, c := range s {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && (i == 0 || !unicode.IsMark(c)) {
			return false
		}
	}
	return s != ""
}

// checkLength returns an error if the game wants words of one length, and word has another.
// The length is that of the probe list if there is one, and otherwise that of first, the first
// word of the list.
func (r Rules) checkLength(word, first string) error {
	if r.ProbeList != nil && r.ProbeList.Len() > 0 {
		first = r.ProbeList.Word(0)
	}
	return r.traits().checkLength(word, first)
}
