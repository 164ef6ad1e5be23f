package kernel

import (
	"math"
	"math/bits"
	"slices"
)

// repeatWeights is the size of the table that one vector instruction looks up.
const repeatWeights = 16

// A rowSieve rules out the probes of a block that cannot beat a limit, for
// marks that fit a byte and probes that cannot win. It is the scratch space of
// one goroutine.
//
// It makes a row for each candidate, and compares it with the rows before it.
// A candidate whose byte occurs k times among them makes a class grow from k to
// k+1, and those steps add up to the score. The work grows with the square of
// the candidates, so this is for small sets, of which a game has most.
type rowSieve struct {
	rowMaker
	rows  []row
	spare spareBlock

	// The kernel reads and writes these, which as locals would be allocated.
	weights [repeatWeights]byte
	below   plane
}

// sift returns the lanes of a pool's block b whose probes may score below
// limit, which is above the floor.
func (s *rowSieve) sift(score *Score, candidates []int32, pool *Pool, b int, floor, limit int64) plane {
	block := s.spare.borrow(s.ix, pool, b)
	defer s.spare.giveBack(s.ix, pool, b)

	s.rows = slices.Grow(s.rows[:0], len(candidates))[:len(candidates)]
	for i, id := range candidates {
		s.setSecret(id, byteMarks)
		s.fillByte(&s.rows[i], block, lanes)
	}
	units := (limit-floor-1)>>score.repeats.shift + 1
	s.weights = score.repeats.weights
	if score.costs == nil { // only the step to a class of limit counts
		units = 1
		for k := min(limit-1, repeatWeights); k < repeatWeights; k++ {
			s.weights[k] = 1
		}
	}
	s.kernel.repeats(&s.below, s.rows, &s.weights, int(min(units, math.MaxUint16)))
	s.below.and(&block[always])
	return s.below
}

// repeatCosts are what a score's excess rises by as a class grows from k to
// k+1, rounded down to units of 1<<shift. The last is the least of all further steps.
type repeatCosts struct {
	weights [repeatWeights]byte
	shift   int
}

func newRepeatCosts(excess []int64) (c repeatCosts) {
	var steps [repeatWeights]int64
	for k := range len(excess) - 1 {
		if step := excess[k+1] - excess[k]; k < repeatWeights {
			steps[k] = step
		} else {
			steps[repeatWeights-1] = min(steps[repeatWeights-1], step)
		}
	}
	c.shift = max(bits.Len64(uint64(slices.Max(steps[:])))-8, 0)
	for k, step := range steps {
		c.weights[k] = byte(step >> c.shift)
	}
	return c
}
