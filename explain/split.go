package explain

import (
	"slices"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
)

// A board is a word list together with the rules. Its methods name words by their index in the
// list.
type board struct {
	Words *game.List
	Rules game.Rules
}

// A class is the words that give one reply to a probe, in list order.
type class struct {
	reply   game.Reply
	members []int32
}

// split returns the words that probe wins against, and the classes of the
// others in the order of their replies.
func (b board) split(probe string, words []int32) (won []int32, classes []class) {
	var others []int32
	for _, id := range words {
		if b.Rules.Wins(probe, b.Words.Word(int(id))) {
			won = append(won, id)
		} else {
			others = append(others, id)
		}
	}
	return won, b.classesOf(probe, others)
}

// classesOf groups words by their reply to probe, in the order of the replies.
func (b board) classesOf(probe string, words []int32) (classes []class) {
	kind := b.Rules.Kind()
	// A key has the reply in its high half and the word in its low half. So sorting the
	// keys groups the words by reply, and keeps each group in list order.
	keys := make([]uint64, len(words))
	for i, id := range words {
		keys[i] = uint64(kind.Score(probe, b.Words.Word(int(id))))<<32 | uint64(id)
	}
	slices.Sort(keys)
	sorted, start := make([]int32, len(keys)), 0
	for i, key := range keys {
		sorted[i] = int32(key)
		if end := i + 1; end == len(keys) || keys[end]>>32 != key>>32 {
			classes = append(classes, class{game.Reply(key >> 32), sorted[start:end]})
			start = end
		}
	}
	return classes
}

// told returns what a player is told of a secret before its first probe: the
// length, or 0 for nothing.
func (b board) told(secret string) int {
	if !b.Rules.TellLength {
		return 0
	}
	return utf8.RuneCountInString(secret)
}

// A Split is how a probe divides the candidates of a position.
type Split struct {
	Wins  int   // the candidates that it wins against
	Sizes []int // of the classes of the others, largest first
}

// Split returns how probe would divide the candidates of n.
func (t *Tree) Split(n *Node, probe string) Split {
	won, classes := t.split(probe, n.Candidates)
	s := Split{Wins: len(won), Sizes: make([]int, len(classes))}
	for i, c := range classes {
		s.Sizes[i] = len(c.members)
	}
	slices.SortFunc(s.Sizes, func(a, b int) int { return b - a })
	return s
}
