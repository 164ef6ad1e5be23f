// Asm generates the vector kernels of package partition. Each routine is
// written once, for any vector width; its twin in kernel_portable.go says what
// it computes.
//
// It is a module of its own, so that users of tourney never download avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror package partition, whose tests hold each kernel against its twin.
const (
	planeShift = 6
	planeBytes = 1 << planeShift
	rowBytes   = 273 * planeBytes
	batch      = 16
	tallyDepth = 4
	maxMatch   = 16
	gateBytes  = 5 * 4
)

func main() {
	build.Package("github.com/tourney/tourney/solvers/internal/partition/asm/signature")
	build.ConstraintExpr("!purego")
	for _, v := range []vectors{avx512(), avx2()} {
		v.routine("match", "dst sheet, rows int, block []plane, features []uint32", v.match)
		v.routine("tally", "counters sheet, depth int, x, ys sheet, rows int", v.tally)
		v.routine("lead", "tops, counters sheet, low, depth, columns int, high *plane", v.lead)
		v.routine("add", "planes []plane, gates []gate", v.add)
	}
	build.Generate()
}

func (v vectors) match(p part) {
	dst, block, features := p.planes("dst"), p.planes("block"), base("features")
	rows, wordBytes := integer("rows"), length("features")
	build.SHRQ(operand.U8(2), wordBytes) // 4 bytes a feature, 16 words a batch

	p.times("word", constant(batch), func() {
		ones, twos, fours, eights, more := v.zero(), v.zero(), v.zero(), v.zero(), v.zero()
		end := build.GP64()
		build.LEAQ(operand.Mem{Base: features, Index: wordBytes, Scale: 1}, end)
		p.until("feature", features, end, 4*4, func() {
			next := func(i int) vector { return v.load(indexed(block, at(features, 4*i))) }
			twoA := v.fullAdd(ones, next(0), next(1))
			twoB := v.fullAdd(ones, next(2), next(3))
			eight := v.halfAdd(fours, v.fullAdd(twos, twoA, twoB))
			v.orAnd(more, eights, eight)
			v.xor(eight, eights, eights)
		})

		low := v.decode(ones, twos, more)
		v.decodeInto(low, fours, eights, func(count int, lanes vector) {
			v.store(lanes, at(dst, count*rowBytes))
			if count+1 < maxMatch {
				build.CMPQ(rows, operand.U8(count+1))
				build.JEQ(p.ref("stored"))
			}
		})
		p.label("stored")
		advance(dst, planeBytes)
	})
}

func (v vectors) tally(p part) {
	counter, x, y := p.planes("counters"), p.planes("x"), p.planes("ys")
	overflowRow := rowOffset("depth")

	// With 32 registers, x is loaded once for all rows.
	var xs [batch]vector
	if v.ternary {
		for i := range xs {
			xs[i] = v.load(at(x, i*planeBytes))
		}
	}
	product := func(i int) vector {
		factor, out := xs[i], v.new()
		if factor == nil {
			factor = v.load(at(x, i*planeBytes))
		}
		v.and(at(y, i*planeBytes), factor, out)
		return out
	}

	p.times("row", integer("rows"), func() {
		var bits [tallyDepth]vector
		for i := range bits {
			bits[i] = v.load(at(counter, i*rowBytes))
		}
		// count adds 2^level products to the bits below level, and returns the carry.
		var count func(level, first int) vector
		count = func(level, first int) vector {
			if level == 0 {
				return product(first)
			}
			return v.fullAdd(bits[level-1], count(level-1, first), count(level-1, first+1<<(level-1)))
		}
		carry := count(tallyDepth, 0)
		for i, bit := range bits {
			v.store(bit, at(counter, i*rowBytes))
		}

		row, overflow := address(at(counter, tallyDepth*rowBytes)), address(sum(counter, overflowRow))
		p.until("ripple", row, overflow, rowBytes, func() {
			bit, toggled := v.load(at(row, 0)), v.new()
			v.xor(carry, bit, toggled)
			v.store(toggled, at(row, 0))
			v.and(bit, carry, carry)
		})
		v.or(at(row, 0), carry, carry)
		v.store(carry, at(row, 0))

		advance(counter, planeBytes)
		advance(y, rowBytes)
	})
}

func (v vectors) lead(p part) {
	top, counter, highPlane := p.planes("tops"), p.planes("counters"), p.pointer("high")
	lowRow, endRow := rowOffset("low"), rowOffset("depth")
	advance(endRow, rowBytes)

	high := v.load(at(highPlane, 0))
	p.times("column", integer("columns"), func() {
		row := address(at(lowRow, 0))
		p.until("high", row, endRow, rowBytes, func() { v.or(sum(counter, row), high, high) })

		above := v.zero()
		build.LEAQ(at(lowRow, -rowBytes), row)
		p.until("low", row, constant(-rowBytes), -rowBytes, func() {
			bit, leading := v.load(sum(counter, row)), v.new()
			v.andNot(bit, above, leading)
			v.store(leading, sum(top, row))
			v.or(bit, above, above)
		})
		advance(top, planeBytes)
		advance(counter, planeBytes)
	})
	v.store(high, at(highPlane, 0))
}

func (v vectors) add(p part) {
	planes, gate, end := p.planes("planes"), base("gates"), length("gates")
	build.IMUL3Q(operand.U8(gateBytes), end, end)
	build.ADDQ(gate, end)
	p.until("gate", gate, end, gateBytes, func() {
		field := func(i int) operand.Mem { return indexed(planes, at(gate, 4*i)) }
		total := v.load(field(0))
		carry := v.fullAdd(total, v.load(field(1)), v.load(field(2)))
		v.store(total, field(3))
		v.store(carry, field(4))
	})
}

// indexed returns the plane whose 32-bit index is stored at index.
func indexed(planes reg.Register, index operand.Mem) operand.Mem {
	offset := build.GP64()
	build.MOVL(index, offset.As32())
	build.SHLQ(operand.U8(planeShift), offset)
	return sum(planes, offset)
}

// rowOffset returns the offset in bytes of the row that a parameter numbers.
func rowOffset(name string) reg.Register {
	row := integer(name)
	build.IMUL3Q(operand.U32(rowBytes), row, row)
	return row
}
