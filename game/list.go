package game

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A List is the words that a secret is drawn from: folded, distinct, and in
// the order given. It is immutable, so any number of players can share it.
type List struct {
	words []string
	index map[string]int32
}

// NewList folds words and drops repeats. It fails if there are none, or if
// one is not 1 to [MaxWordLength] letters or digits.
func NewList(words []string) (*List, error) {
	if len(words) == 0 {
		return nil, errors.New("the list has no words")
	}
	l := &List{words: make([]string, 0, len(words)), index: make(map[string]int32, len(words))}
	for _, word := range words {
		word = Fold(word)
		if !isWord(word) {
			return nil, fmt.Errorf("%q is not a word of 1 to %d letters or digits", word, MaxWordLength)
		}
		if !l.Contains(word) {
			l.index[word] = int32(len(l.words))
			l.words = append(l.words, word)
		}
	}
	return l, nil
}

// Len returns the number of words.
func (l *List) Len() int { return len(l.words) }

// Word returns the word at index i.
func (l *List) Word(i int) string { return l.words[i] }

// Words returns the words in a slice that the caller may change.
func (l *List) Words() []string { return slices.Clone(l.words) }

// Index returns the index of a folded word, and whether it is on the list.
func (l *List) Index(word string) (int, bool) {
	i, ok := l.index[word]
	return int(i), ok
}

// Contains reports whether a folded word is on the list.
func (l *List) Contains(word string) bool {
	_, ok := l.index[word]
	return ok
}

// SHA256 identifies the list: it is the hexadecimal digest of the words, each
// followed by a line feed.
func (l *List) SHA256() string {
	sum := sha256.Sum256([]byte(strings.Join(l.words, "\n") + "\n"))
	return hex.EncodeToString(sum[:])
}

// Fold returns s as words and probes are compared: in lower case and NFC.
func Fold(s string) string {
	return norm.NFC.String(strings.ToLower(s))
}

func isWord(s string) bool {
	for _, c := range s {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c) {
			return false
		}
	}
	return s != "" && utf8.RuneCountInString(s) <= MaxWordLength
}
