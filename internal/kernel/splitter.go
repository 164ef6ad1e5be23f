package kernel

import (
	"slices"

	"github.com/tourney/tourney/game"
)

// An outcome numbers what a probe gets from a secret.
//
//   - For counts it is 1, plus the bulls, plus commonUnit for each symbol in common.
//   - For marks it has a digit in base 3 for each letter: 0 for green, 1 for
//     yellow and 2 for black.
//   - A custom kind's replies are numbered from 1 as they appear in a split.
//
// A win has a value of its own, since under the exact rule "cat" scores the
// same against "cat" and "cats", yet only one of those games is over.
type outcome uint32

const (
	won        = 0
	commonUnit = 2 * game.MaxWordLength
)

// maxMarks is the length of the longest word that Wordle is played with.
const maxMarks = 12

// threeTo returns 3 to the power of n.
func threeTo(n int) int {
	power := 1
	for range n {
		power *= 3
	}
	return power
}

// A splitter scores pairs exactly, one at a time. It is the scratch space of
// one goroutine.
type splitter struct {
	ix *Index

	// worth is indexed by feature, and is set up for the probe at hand. For bulls and
	// cows, it is what a candidate with that feature adds to its outcome. For Wordle, it
	// is a bit for each position in which the probe has the feature's symbol.
	worth []outcome
	// ternary turns a set of positions, given as bits, into the number in base 3 that has
	// the digit 1 in each of them.
	ternary []outcome
	// These number the replies of a custom kind.
	replies []game.Reply
	numbers map[game.Reply]outcome

	// These describe the last split.
	each  []outcome // by candidate
	seen  []outcome // the distinct ones
	sizes []int32   // by outcome
	list  []int32   // room for the result of classSizes
}

func newSplitter(ix *Index) *splitter {
	s := &splitter{ix: ix, worth: make([]outcome, ix.features)}
	switch ix.style {
	case counts:
		s.sizes = make([]int32, (game.MaxWordLength+1)*commonUnit)
	case marks:
		s.sizes, s.ternary = make([]int32, threeTo(ix.Length(0))), []outcome{0}
		for i := range ix.Length(0) {
			unit := outcome(threeTo(ix.Length(0) - 1 - i))
			for _, lower := range s.ternary {
				s.ternary = append(s.ternary, lower+unit)
			}
		}
	case custom:
		s.sizes, s.numbers = make([]int32, ix.list.Len()+1), map[game.Reply]outcome{}
	}
	return s
}

// reply returns the reply that an outcome of the last split stands for.
func (s *splitter) reply(o outcome) game.Reply {
	switch s.ix.style {
	case counts:
		bulls := int(o%commonUnit) - 1
		return game.Feedback{Bulls: bulls, Cows: int(o/commonUnit) - bulls}.Reply()
	case marks: // a game.Reply has a leading 1, and its digits run the other way: 0 is black
		return game.Reply(2*len(s.sizes) - 1 - int(o))
	}
	return s.replies[o-1]
}

// split scores a probe, given as text and as features, against each candidate.
func (s *splitter) split(text string, probe word, candidates []int32) {
	for _, o := range s.seen {
		s.sizes[o] = 0
	}
	s.each = slices.Grow(s.each[:0], len(candidates))[:len(candidates)]
	switch s.ix.style {
	case counts:
		s.count(probe, candidates)
	case marks:
		s.mark(text, candidates)
	case custom:
		s.ask(text, candidates)
	}
	// The classes are counted in a separate loop, so that in the loops above no candidate
	// has to wait for the one before it.
	seen, sizes := s.seen[:0], s.sizes
	for _, o := range s.each {
		if sizes[o] == 0 {
			seen = append(seen, o)
		}
		sizes[o]++
	}
	s.seen = seen
}

// classSizes returns the sizes of the last split's classes, and whether the
// probe won against a candidate.
func (s *splitter) classSizes() (sizes []int32, wins bool) {
	sizes = s.list[:0]
	for _, o := range s.seen {
		if o != won {
			sizes = append(sizes, s.sizes[o])
		}
	}
	s.list = sizes
	return sizes, s.sizes[won] > 0
}

// count works out the bulls and cows of each candidate.
func (s *splitter) count(probe word, candidates []int32) {
	each, worth := s.each, s.worth
	for i, position := range probe.positions() {
		worth[position], worth[probe.copies()[i]] = 1, commonUnit
	}
	for i, id := range candidates {
		secret := s.ix.word(id)
		var o outcome
		for j := 1; j < len(secret); j += 2 {
			o += worth[secret[j-1]] + worth[secret[j]]
		}
		each[i] = o + 1
		if int(o%commonUnit) == secret.length() && (s.ix.prefixWins || len(secret) == len(probe)) {
			each[i] = won
		}
	}
	for _, feature := range probe {
		worth[feature] = 0
	}
}

// mark works out the Wordle marks that the probe gets from each candidate. First it finds
// the greens. Then each letter of the candidate that is not green turns the probe's first
// unmarked copy of that letter yellow.
func (s *splitter) mark(probe string, candidates []int32) {
	var room [maxMarks]*symbol
	letters, worth := s.ix.spell(room[:0], probe), s.worth
	for i, letter := range letters {
		for _, feature := range letter.at[:len(letters)] {
			worth[feature] |= 1 << i
		}
	}
	allBlack := outcome(len(s.sizes) - 1)
	for i, id := range candidates {
		secret := s.ix.word(id).positions()
		var green outcome
		for j, feature := range secret {
			green |= worth[feature] & (1 << (j & 31))
		}
		marked := green
		for j, feature := range secret {
			unlessGreen := green>>(j&31)&1 - 1
			unmarked := worth[feature] &^ marked & unlessGreen
			marked |= unmarked & -unmarked
		}
		s.each[i] = allBlack - s.ternary[green] - s.ternary[marked]
	}
	for _, letter := range letters {
		for _, feature := range letter.at[:len(letters)] {
			worth[feature] = 0
		}
	}
}

// ask gets the reply of each candidate from the rules.
func (s *splitter) ask(probe string, candidates []int32) {
	clear(s.numbers)
	s.replies = s.replies[:0]
	for i, id := range candidates {
		secret := s.ix.text(id)
		if s.ix.rules.Wins(probe, secret) {
			s.each[i] = won
			continue
		}
		reply := s.ix.rules.Feedback.Score(probe, secret)
		number, known := s.numbers[reply]
		if !known {
			s.replies = append(s.replies, reply)
			number = outcome(len(s.replies))
			s.numbers[reply] = number
		}
		s.each[i] = number
	}
}
