package anneal

import (
	"slices"
	"strings"
)

// filler takes up a position in a probe without giving a bull or a cow, since no word has
// it.
const filler = '.'

// none is the symbol of a position that holds the filler.
const none = -1

// A draft is a probe that is being changed. It keeps track of how the probe splits the candidates into classes, one
// for each reply, and of the score of that split. A lower score is better.
//
// Feedback depends on two things alone: the symbols in the positions that
// secrets reach, which are the head, and how many copies of each symbol the
// probe has. Copies that the head does not use go in a tail, where they give
// cows and no bulls.
type draft struct {
	*Set
	head   []int // by position
	copies []int // by symbol
	inHead []int // by symbol
	length int   // the sum of copies

	class []int32 // by candidate: bulls, plus len(head)+1 for each symbol in common
	sizes []int32 // by class
	score int64   // as if the probe won against no candidate: see value
	loads *loads  // set only if candidates have weights, and then used in place of sizes and score

	undo []change
}

// A change records the old symbol of a position, or the old copies of a symbol.
type change struct {
	isHead     bool
	index, old int
}

func newDraft(set *Set) *draft {
	d := &draft{
		Set: set, head: slices.Repeat([]int{none}, len(set.at)),
		copies: make([]int, len(set.symbols)), inHead: make([]int, len(set.symbols)),
		class: make([]int32, len(set.words)), sizes: make([]int32, (len(set.at)+1)*(len(set.at)+1)),
	}
	d.sizes[0] = int32(len(set.words))
	for _, growth := range set.growth {
		d.score += growth
	}
	return d
}

// shift adds step to the class number of each of some candidates, and updates the score. A step of 1 is one more
// bull, and a step of len(head)+1 is one more symbol in common.
func (d *draft) shift(candidates []int32, step int32) {
	d.work += int64(len(candidates))
	if d.loads != nil {
		d.loads.shift(d.class, candidates, step)
		return
	}
	class, sizes, growth, score := d.class, d.sizes, d.growth, d.score
	for _, i := range candidates {
		from := class[i]
		left, joined := sizes[from]-1, sizes[from+step]
		class[i], sizes[from], sizes[from+step] = from+step, left, joined+1
		score += growth[joined] - growth[left]
	}
	d.score = score
}

func (d *draft) setHead(position, symbol int) {
	old := d.head[position]
	d.undo, d.head[position] = append(d.undo, change{true, position, old}), symbol
	if old != none {
		d.inHead[old]--
		d.shift(d.at[position][old], -1)
	}
	if symbol != none {
		d.inHead[symbol]++
		d.shift(d.at[position][symbol], 1)
	}
}

// setCopies changes a symbol's copies by one.
func (d *draft) setCopies(symbol, copies int) {
	old := d.copies[symbol]
	d.undo, d.copies[symbol] = append(d.undo, change{false, symbol, old}), copies
	d.length += copies - old
	if nth := min(old, copies); nth < len(d.more[symbol]) {
		d.shift(d.more[symbol][nth], int32((copies-old)*(len(d.head)+1)))
	}
}

// place puts a symbol in a position, taking it from the tail if it can.
func (d *draft) place(position, symbol int) {
	d.setHead(position, symbol)
	if symbol != none && d.inHead[symbol] > d.copies[symbol] {
		d.setCopies(symbol, d.copies[symbol]+1)
	}
}

// drop takes out a copy of a symbol, from the tail if it can.
func (d *draft) drop(symbol int) {
	if d.copies[symbol] == 0 {
		return
	}
	if d.inHead[symbol] == d.copies[symbol] {
		d.setHead(slices.Index(d.head, symbol), none)
	}
	d.setCopies(symbol, d.copies[symbol]-1)
}

func (d *draft) keep() { d.undo = d.undo[:0] }

// revert takes back the changes since the last keep.
func (d *draft) revert() {
	for _, c := range slices.Backward(d.undo) {
		if c.isHead {
			d.setHead(c.index, c.old)
		} else {
			d.setCopies(c.index, c.old)
		}
	}
	d.keep()
}

// value returns the draft's score. Under the prefix rule, a probe wins against each candidate that it starts with,
// as "cats" does against "cat". Those games are over, so such candidates are taken out of their classes. Each of
// them has the same first symbol as the probe, so only the candidates with that symbol are checked.
func (d *draft) value() int64 {
	if d.loads != nil { // Weights are used on sets so large that a win or two does not matter.
		d.work += int64(len(d.loads.of) / 4)
		return d.loads.score()
	}
	if !d.prefixWins || d.head[0] == none {
		return d.score
	}
	score := d.score
	for _, i := range d.at[0][d.head[0]] {
		// All symbols of such a candidate are bulls. No two of them have the same length, so no two are in the same
		// class, and each can be taken out by itself.
		if word := d.words[i]; slices.Equal(word, d.head[:len(word)]) {
			score -= d.growth[d.sizes[d.class[i]]-1]
		}
	}
	return score
}

// spell returns the probe with that head and those copies.
func (s *Set) spell(head, copies []int) string {
	var text strings.Builder
	inTail := slices.Clone(copies)
	for _, symbol := range head {
		if symbol == none {
			text.WriteRune(filler)
		} else {
			text.WriteRune(s.symbols[symbol])
			inTail[symbol]--
		}
	}
	for symbol, n := range inTail {
		text.WriteString(strings.Repeat(string(s.symbols[symbol]), n))
	}
	return strings.TrimRight(text.String(), string(filler))
}
