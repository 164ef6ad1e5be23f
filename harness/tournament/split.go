package tournament

// This file keeps the secrets of a walk in order, and splits them into classes: the secrets that
// give the same reply to a probe.

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
)

// A key names a class of secrets. After a probe, it is [won], or else the reply plus 1. Before the
// first probe, it is the secret's key in [match.opening].
//
// Classes are walked in the order of their keys. Two secrets therefore come in the same order
// whichever others are played with them. So a walk that is divided among workers, or resumed, has
// the order of an unbroken one.
type key uint64

// won is the key of the secrets that a probe wins against. They need a key of their own, since the
// reply does not show a win: under the exact rule, "cat" gets the same reply from "cat" and from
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

// An order holds the secrets of one walk. Splitting a span sorts it in place, so the classes of a
// position are spans too. When the walk is over, a secret's index is its rank: its place in the
// order in which one worker would play. Several walkers can share an order, since each touches
// only its own spans.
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

// countingSort sorts slots by counting their keys, and reports whether it could. It can if all
// keys are small, as those of bulls and cows and of five-letter Wordle are.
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
