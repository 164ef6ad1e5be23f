package kernel

// This file is the second half of the sieve (sieve.go), which rules out poor probes by a lower bound on their
// scores. The first half counts the sizes of each probe's classes, and this one turns them into the bound. It works
// on 512 probes at once: a plane has one bit for each of them, and a probe's bit position is its lane. Arithmetic
// is done bit by bit on whole planes, as a circuit would do it.

import (
	"math/bits"
	"slices"
)

// A precision says how many bits a bound keeps of the numbers that it adds. More bits need
// more gates, but give a closer bound, which rules out more probes.
type precision struct {
	sizeBits   int // of a class's size, from its leading bit down
	weightBits int // likewise of a weight
	sumBits    int
}

const maxSumBits = 24

func (s *Score) precision() precision {
	if s.fine {
		return precision{16, maxSumBits, maxSumBits}
	}
	return precision{7, 7, 16}
}

// These are places in bound.planes. Its first nine rows are a sheet of counters, one for
// each term, with 8 bits and an overflow. Then come the circuit's constants, the lanes
// with a class that is too large, the bits of the limit, and the outputs of the gates.
const (
	zeroPlane = 9*stride + iota
	onePlane
	tooLargePlane
	firstLimitPlane
	firstFreePlane = firstLimitPlane + maxSumBits
)

// A bound turns the class sizes of every lane into a lower bound on how far that probe's score is above the least
// possible score (the floor), and compares that with a limit.
//
// The bound has a term for each of the score's weights: the weight times the
// number of classes whose size has leading bit j and has bit i set. Those
// numbers are tallied just as the sizes were, and a circuit of full adders,
// planned once for a set of candidates, multiplies and adds them. So a lane
// with classes of 5 (101 in binary) and 4 (100) has two with leading bit 2, one
// of them with bit 0 set, and its bound is 2*weights[2][2] + 1*weights[2][0].
type bound struct {
	classes int
	// levels is the number of leading bits that have terms. A class whose size has a
	// higher leading bit reaches the limit by itself, and needs no sum.
	levels int
	runs   []termRun
	terms  int
	depth  int // the number of bits in each term's count

	tops   sheet // row j is the lanes in which a class has leading bit j
	planes []plane

	gates        []gate
	result       uint32 // the plane of the lanes that reach the limit
	shift, width int    // the sum counts units of 1<<shift, in width bits
	limit        int64  // what the limit planes hold

	// While the circuit is planned: the planes still to add, by the bit of the
	// sum that they count for, and the first plane that no gate writes.
	pending [maxSumBits + 1][]uint32
	free    uint32
}

// A termRun is the terms for the sizes whose leading bit is lead. There is one for each
// bit from first to lead, and their counters stand side by side from column on.
type termRun struct{ lead, first, column int }

// plan lays out the terms and the circuit for n candidates in so many classes. The circuit
// then serves this limit and any lower one.
func (b *bound) plan(score *Score, n, classes int, limit int64) {
	keep := score.precision()
	b.classes, b.depth = classes, max(bits.Len(uint(min(classes, n))), tallyDepth)
	b.width = min(bits.Len64(uint64(limit)), keep.sumBits)
	b.shift = bits.Len64(uint64(limit)) - b.width
	b.runs, b.gates = b.runs[:0], b.gates[:0]
	b.terms, b.limit, b.free = 0, 0, firstFreePlane

	for b.levels = 0; n>>b.levels > 0 && score.weights[b.levels][b.levels] < limit; b.levels++ {
		lead, weights := b.levels, score.weights[b.levels]
		if slices.Max(weights) == 0 {
			continue
		}
		run := termRun{lead, max(lead+1-keep.sizeBits, 0), b.terms}
		b.runs = append(b.runs, run)
		for _, weight := range weights[run.first:] {
			dropped := max(bits.Len64(uint64(weight))-keep.weightBits, 0)
			b.addTerm(uint64(weight)>>dropped<<dropped>>b.shift, min(classes, n>>lead))
		}
	}
	b.addUp()

	if len(b.tops) < (b.levels+1)*stride {
		b.tops = make(sheet, (b.levels+1)*stride)
	}
	if len(b.planes) < int(b.free) {
		b.planes = make([]plane, 2*b.free)
		sheet(b.planes[onePlane:][:1]).fill(true)
	}
}

// addTerm adds one term to the sum: weight times the count in the next column, which is at
// most most. As in long multiplication, each bit of the count is queued once for each set
// bit of the weight.
func (b *bound) addTerm(weight uint64, most int) {
	for weight = min(weight, 1<<b.width); weight != 0; weight &= weight - 1 {
		for row := range bits.Len(uint(most)) {
			bit := min(row+bits.TrailingZeros64(weight), b.width)
			b.pending[bit] = append(b.pending[bit], uint32(row*stride+b.terms))
		}
	}
	b.terms++
}

// addUp makes the gates that add the pending planes to 2^width minus the limit. That sum
// overflows in just those lanes whose bound reaches the limit, so only the overflow is
// kept.
func (b *bound) addUp() {
	for bit := range b.width {
		queue := append(b.pending[bit], firstLimitPlane+uint32(bit))
		if len(queue)%2 == 0 {
			queue = append(queue, zeroPlane)
		}
		for next := 0; next+1 < len(queue); next += 3 {
			sum, carry := b.newGate(queue[next], queue[next+1], queue[next+2])
			queue, b.pending[bit+1] = append(queue, sum), append(b.pending[bit+1], carry)
		}
		b.pending[bit] = queue[:0]
	}

	// The result is the OR of all overflows. A full adder with one input set to 1 carries
	// if either of the others is set.
	queue := append(b.pending[b.width], tooLargePlane)
	for next := 0; next+1 < len(queue); next += 2 {
		_, either := b.newGate(queue[next], queue[next+1], onePlane)
		queue = append(queue, either)
	}
	b.result, b.pending[b.width] = queue[len(queue)-1], queue[:0]
}

func (b *bound) newGate(x, y, z uint32) (sum, carry uint32) {
	sum, carry = b.free, b.free+1
	b.free += 2
	b.gates = append(b.gates, gate{offsetOf(x), offsetOf(y), offsetOf(z), offsetOf(sum), offsetOf(carry)})
	return sum, carry
}

// measure works out the count of each term in every lane. Sizes has a counter of depth
// bits for each class.
func (b *bound) measure(kernel Routines, sizes sheet, depth int) {
	counts := sheet(b.planes)
	for row := range b.depth {
		clear(counts.at(row, 0)[:b.terms])
	}
	b.planes[tooLargePlane] = plane{}
	for first := 0; first < b.classes; first += batch {
		kernel.lead(b.tops, sizes.at(0, first), b.levels, depth, batch, &b.planes[tooLargePlane])
		for _, run := range b.runs {
			kernel.tally(counts.at(0, run.column), b.depth, b.tops.at(run.lead, 0), sizes.at(run.first, first),
				run.lead+1-run.first)
		}
	}
}

// reaches returns the lanes whose bound, as last measured, is limit or more.
func (b *bound) reaches(kernel Routines, limit int64) *plane {
	if limit != b.limit {
		b.limit = limit
		complement := 1<<b.width - ((limit-1)>>b.shift + 1)
		for bit := range b.width {
			sheet(b.planes[firstLimitPlane+bit:][:1]).fill(complement>>bit&1 == 1)
		}
	}
	kernel.add(b.planes, b.gates)
	return &b.planes[b.result]
}
