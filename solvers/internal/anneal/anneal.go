// Package anneal invents probes: it searches all strings, by simulated
// annealing, for one that splits a set of candidates well.
package anneal

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tourney/tourney/game"
)

// Search takes the candidate with the index start as its probe, and tries as many random changes to it as steps
// says. It returns the best probe that it came upon, and its score, of which lower is better. It stops early at a
// score of goal or less.
func (s *Set) Search(ctx context.Context, start, steps int, goal int64, random *rand.Rand) (string, int64) {
	return newDraft(s).anneal(ctx, start, steps, 10, goal, random)
}

// anneal is the search itself. It keeps each change that lowers the score, and by chance
// some that raise it, which get rarer as the temperature falls. The temperature starts at
// the typical loss of a bad step divided by chill, and falls to zero. Tying it to the
// typical loss makes it suit a set of any size.
func (d *draft) anneal(ctx context.Context, start, steps, chill int, goal int64, random *rand.Rand) (string, int64) {
	for position, symbol := range d.words[start] {
		d.place(position, symbol)
	}
	d.keep()
	now := d.value()
	best, head, copies := now, slices.Clone(d.head), slices.Clone(d.copies)

	var typicalLoss int64
	for left := steps; left > 0 && best > goal && (left%256 != 0 || ctx.Err() == nil); left-- {
		d.step(random)
		d.work += stepWork
		loss := d.value() - now
		if loss > 0 {
			typicalLoss += (loss - typicalLoss) / 64
		}
		tooLong := d.length+len(d.head) > game.MaxProbeLength
		if tooLong || loss > 0 && loss > exponential(typicalLoss*int64(left)/int64(chill*steps), random) {
			d.revert()
			continue
		}
		d.keep()
		if now += loss; now < best {
			best = now
			copy(head, d.head)
			copy(copies, d.copies)
		}
	}
	return d.spell(head, copies), best
}

// exponential draws from about the exponential distribution whose median is given.
func exponential(median int64, random *rand.Rand) int64 {
	r := random.Uint64()
	return median*int64(bits.LeadingZeros64(r)) + median*int64(r&255)>>8
}

// step makes a small random change to the probe. Half the time it changes the symbol in
// one position, and otherwise the number of copies of a symbol. Symbols are mostly taken
// from random candidates, so common ones are tried most.
func (d *draft) step(random *rand.Rand) {
	word := d.words[random.IntN(len(d.words))]
	position := random.IntN(len(word))
	symbol, old := word[position], d.head[position]
	switch kind := random.IntN(16); {
	case kind < 8 && symbol == old:
		d.place(position, none)
	case kind < 8:
		d.place(position, symbol)
		if kind < 3 && old != none {
			d.drop(old) // without this, the old symbol would stay in the probe, at its end
		}
	default:
		if kind < 12 {
			symbol = random.IntN(len(d.symbols)) // rare symbols get a turn too
		}
		if d.copies[symbol] > count(word[:position], symbol) {
			d.drop(symbol)
		} else {
			d.setCopies(symbol, d.copies[symbol]+1)
		}
	}
}
