package partition

import (
	"math"
	"slices"

	"github.com/tourney/tourney/game"
)

// An outcome is what a probe gets from a secret: the bulls, plus commonUnit
// for each symbol in common. A win has a value of its own, since under the
// exact rule "cat" scores the same against "cat" and "cats", yet only one of
// those games is over.
type outcome uint16

const (
	commonUnit = 2 * game.MaxWordLength
	won        = commonUnit - 1
	outcomes   = (game.MaxWordLength + 1) * commonUnit
)

func (o outcome) feedback() game.Feedback {
	bulls := int(o % commonUnit)
	return game.Feedback{Bulls: bulls, Cows: int(o/commonUnit) - bulls}
}

// A splitter scores pairs exactly, one at a time. It is the scratch space of
// one goroutine.
type splitter struct {
	ix *Index

	worth []outcome // by feature: what sharing it with the probe adds

	// These describe the last split.
	each  []outcome       // by candidate
	seen  []outcome       // the distinct ones
	sizes [outcomes]int32 // by outcome
}

func newSplitter(ix *Index) *splitter {
	return &splitter{ix: ix, worth: make([]outcome, ix.features)}
}

// split scores the probe against each candidate.
func (s *splitter) split(probe word, candidates []int32) {
	for _, o := range s.seen {
		s.sizes[o] = 0
	}
	each, seen, worth := slices.Grow(s.each[:0], len(candidates))[:len(candidates)], s.seen[:0], s.worth
	for i, position := range probe.positions() {
		worth[position], worth[probe.copies()[i]] = 1, commonUnit
	}
	for i, id := range candidates {
		secret := s.ix.word(id)
		var o outcome
		for j := 1; j < len(secret); j += 2 {
			o += worth[secret[j-1]] + worth[secret[j]]
		}
		if int(o%commonUnit) == secret.length() && (s.ix.prefixWins || len(secret) == len(probe)) {
			o = won
		}
		each[i] = o
	}
	// Counting in a loop of its own lets the candidates above overlap.
	for _, o := range each {
		if s.sizes[o] == 0 {
			seen = append(seen, o)
		}
		s.sizes[o]++
	}
	for _, feature := range probe {
		worth[feature] = 0
	}
	s.each, s.seen = each, seen
}

// A Class is the candidates that give one feedback to a probe that does not win.
type Class struct {
	Feedback game.Feedback
	Members  []int32
}

// Split returns the classes into which a probe, which may be any folded
// string, splits the candidates. Those that it wins against are in none.
func (ix *Index) Split(probe string, candidates []int32) []Class {
	s := ix.splitters.Get().(*splitter)
	defer ix.splitters.Put(s)
	s.split(ix.encode(probe), candidates)

	left := len(candidates) - int(s.sizes[won])
	if left == 0 {
		return nil
	}
	members, classes := make([]int32, left), make([]Class, 0, len(s.seen))
	// Each size turns into the place of its class's next member.
	next := int32(0)
	for _, o := range s.seen {
		if o != won {
			end := next + s.sizes[o]
			classes = append(classes, Class{o.feedback(), members[next:end:end]})
			s.sizes[o], next = next, end
		}
	}
	for i, o := range s.each {
		if o != won {
			members[s.sizes[o]] = candidates[i]
			s.sizes[o]++
		}
	}
	return classes
}

// Number writes each candidate's class under a word of the list to dst: 0 if
// the word wins against it, and otherwise a number from 1 in the order of
// first appearance. It returns the highest, and whether that fits a byte.
func (ix *Index) Number(dst []uint8, probe int32, candidates []int32) (classes int, ok bool) {
	s := ix.splitters.Get().(*splitter)
	defer ix.splitters.Put(s)
	s.split(ix.word(probe), candidates)

	// Each size turns into its class's number.
	for _, o := range s.seen {
		if o != won {
			classes++
			s.sizes[o] = int32(classes)
		}
	}
	s.sizes[won] = 0
	for i, o := range s.each {
		dst[i] = uint8(s.sizes[o])
	}
	return classes, classes <= math.MaxUint8
}
