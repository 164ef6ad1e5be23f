package tournament

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
)

// A key names a class of secrets. Below a probe it stands for the reply,
// and before the first probe it is the one of [match.opening].
//
// Classes are walked in the order of their keys. That order is the same for
// any subset of the secrets, so a walk that is divided or taken up again meets
// the games in the order of an unbroken one.
type key uint64

// won is the class of the secrets that a probe wins against. They cannot go by
// their reply: under the exact rule, "cat" scores the same against "cat" and
// "cats", yet only one of those games is over.
const won key = 0

// classOf returns the class that a probe puts a secret in.
func (r *referee) classOf(probe, secret string) key {
	if r.Rules.Wins(probe, secret) {
		return won
	}
	return 1 + key(r.kind.Score(probe, secret))
}

func (k key) reply() game.Reply { return game.Reply(k - 1) }

// told returns the length that a player is told of a secret before its game, or 0.
func (r *referee) told(secret int) key { return r.toldOf(r.secrets[secret]) }

// toldOf is told for any word.
func (r *referee) toldOf(word string) key {
	if !r.Rules.TellLength {
		return 0
	}
	return key(utf8.RuneCountInString(word))
}

// A slot is a secret's place in the order of play.
type slot struct {
	secret int32 // an index into the run's secrets
	key    key   // its class at the last split that it took part in
}

// A span is the slots from lo up to hi.
type span struct{ lo, hi int }

func (s span) len() int { return s.hi - s.lo }

// An order holds the secrets of one walk. Splitting a span sorts it in place,
// so the classes of a position are spans too, and a secret's final index is its
// rank. Walkers share an order, each with spans of its own.
type order struct {
	slots, scratch []slot
}

func emptyOrder(n int) order { return order{make([]slot, n), make([]slot, n)} }

func (o order) all() span { return span{0, len(o.slots)} }

// secrets returns the secrets of a span.
func (o order) secrets(s span) []int {
	secrets := make([]int, s.len())
	for i := range secrets {
		secrets[i] = int(o.slots[s.lo+i].secret)
	}
	return secrets
}

// sort sorts a span by key, and keeps the order within each class.
func (o order) sort(s span) {
	slots := o.slots[s.lo:s.hi]
	if len(slots) <= 24 || !countingSort(slots, o.scratch[s.lo:s.hi]) {
		slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.key, b.key) })
	}
}

// countingSort sorts slots if their keys are small, as those of bulls and cows
// and of five marks are, and reports whether they were.
func countingSort(slots, scratch []slot) bool {
	const keys = 1 + (game.MaxWordLength+1)*(game.MaxWordLength+1)
	var starts [keys + 1]int32
	var top key
	for _, s := range slots {
		if s.key >= keys {
			return false
		}
		starts[s.key+1]++
		top = max(top, s.key)
	}
	for k := range top {
		starts[k+1] += starts[k]
	}
	for _, s := range slots {
		scratch[starts[s.key]] = s
		starts[s.key]++
	}
	copy(slots, scratch)
	return true
}

// firstClass returns the first class of a sorted span that is not empty.
func (o order) firstClass(s span) span {
	hi := s.lo + 1
	for hi < s.hi && o.slots[hi].key == o.slots[s.lo].key {
		hi++
	}
	return span{s.lo, hi}
}

// secondHalf returns the last classes of a sorted span that is not empty:
// about half of its secrets, or all if they are one class.
func (o order) secondHalf(s span) span {
	middle := s.lo + s.len()/2
	lo := middle
	for lo > s.lo && o.slots[lo-1].key == o.slots[middle].key {
		lo--
	}
	if after := o.firstClass(span{middle, s.hi}).hi; lo == s.lo && after < s.hi {
		lo = after
	}
	return span{lo, s.hi}
}
