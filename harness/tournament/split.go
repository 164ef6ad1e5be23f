package tournament

import "github.com/tourney/tourney/game"

// A key names a class of secrets. Below a probe it stands for the feedback,
// and before the first probe it is the told length, or 0.
//
// Classes are walked in the order of their keys. That order is the same for
// any subset of the secrets, so a walk that is divided or taken up again meets
// the games in the order of an unbroken one.
type key uint16

const (
	// won is the class of the secrets that a probe wins against. They cannot
	// go by their feedback: under the exact rule, "cat" scores the same
	// against "cat" and "cats", yet only one of those games is over.
	won key = 0

	counts  = game.MaxWordLength + 1 // of bulls or cows that there can be
	maxKeys = 1 + counts*counts
)

func keyOf(rules *game.Rules, probe, secret string) key {
	if rules.Wins(probe, secret) {
		return won
	}
	f := game.Score(probe, secret)
	return key(1 + f.Bulls*counts + f.Cows)
}

func (k key) feedback() game.Feedback {
	return game.Feedback{Bulls: int(k-1) / counts, Cows: int(k-1) % counts}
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

func newOrder(slots []slot) order { return order{slots, make([]slot, len(slots))} }

func (o order) all() span { return span{0, len(o.slots)} }

// sort sorts a span by key, and keeps the order within each class.
func (o order) sort(s span) {
	slots := o.slots[s.lo:s.hi]
	if len(slots) > 24 {
		countingSort(slots, o.scratch[s.lo:s.hi])
		return
	}
	for i, moved := range slots {
		for ; i > 0 && slots[i-1].key > moved.key; i-- {
			slots[i] = slots[i-1]
		}
		slots[i] = moved
	}
}

func countingSort(slots, scratch []slot) {
	var starts [maxKeys + 1]int32
	var top key
	for _, s := range slots {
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
