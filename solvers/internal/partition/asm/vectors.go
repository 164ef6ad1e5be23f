package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// vectors is boolean logic in one instruction set. Operands are in the
// assembler's order: only the first may be in memory, and the last is written.
type vectors struct {
	name    string
	bytes   int
	ternary bool // VPTERNLOG, and 32 registers

	new                  func() vector
	move                 func(from, to operand.Op)
	and, or, xor, andNot func(a, b, to operand.Op) // andNot is a &^ b
}

func avx2() vectors {
	return vectors{
		name: "AVX2", bytes: 32, new: build.YMM, move: build.VMOVDQU,
		and: build.VPAND, or: build.VPOR, xor: build.VPXOR, andNot: build.VPANDN,
	}
}

func avx512() vectors {
	unmasked := func(op func(...operand.Op)) func(a, b, to operand.Op) {
		return func(a, b, to operand.Op) { op(a, b, to) }
	}
	return vectors{
		name: "AVX512", bytes: 64, ternary: true, new: build.ZMM,
		move: func(from, to operand.Op) { build.VMOVDQU64(from, to) },
		and:  unmasked(build.VPANDQ), or: unmasked(build.VPORQ), xor: unmasked(build.VPXORQ), andNot: unmasked(build.VPANDNQ),
	}
}

// The truth tables of VPTERNLOG's operands, from which any other is made.
const (
	first  = 0b10101010
	second = 0b11001100
	target = 0b11110000
)

// logic sets to, bit by bit, to a function of a, b and itself.
func logic(table int, a, b, to vector) { build.VPTERNLOGQ(operand.U8(table&0xff), a, b, to) }

func (v vectors) load(from operand.Mem) vector {
	to := v.new()
	v.move(from, to)
	return to
}

func (v vectors) store(from vector, to operand.Mem) { v.move(from, to) }

func (v vectors) zero() vector {
	to := v.new()
	v.xor(to, to, to)
	return to
}

// fullAdd adds a and b to sum, and returns the carry. It overwrites a and b.
func (v vectors) fullAdd(sum, a, b vector) (carry vector) {
	if v.ternary {
		logic(first^second^target, a, b, sum)
		// Where a and b differ, the carry is the old sum, which the new one negates.
		logic(target&first|(target^first)&^second, b, sum, a)
		return a
	}
	odd := v.new()
	v.xor(a, b, odd)
	v.and(b, a, a)
	v.and(odd, sum, b)
	v.xor(odd, sum, sum)
	v.or(b, a, a)
	return a
}

// halfAdd adds a to sum, and returns the carry.
func (v vectors) halfAdd(sum, a vector) (carry vector) {
	carry = v.new()
	v.and(a, sum, carry)
	v.xor(a, sum, sum)
	return carry
}

// orAnd adds the lanes of a & b to to.
func (v vectors) orAnd(to, a, b vector) {
	if v.ternary {
		logic(target|first&second, a, b, to)
		return
	}
	both := v.new()
	v.and(a, b, both)
	v.or(both, to, to)
}

// pick returns the lanes of from in which bit has the value of value's lowest bit.
func (v vectors) pick(from, bit vector, value int) vector {
	to := v.new()
	if value&1 == 1 {
		v.and(from, bit, to)
	} else {
		v.andNot(from, bit, to)
	}
	return to
}

// pickPair returns the lanes of from in which two bits spell value.
func (v vectors) pickPair(from, low, high vector, value int) vector {
	if !v.ternary {
		return v.pick(v.pick(from, high, value>>1), low, value)
	}
	to := v.new()
	v.move(from, to)
	logic(target&[]int{^first & ^second, first &^ second, second &^ first, first & second}[value], low, high, to)
	return to
}

// decode returns the lanes outside skip in which two bits spell 0, 1, 2 and 3.
func (v vectors) decode(low, high, skip vector) (lanes [4]vector) {
	keep := v.new()
	if v.ternary {
		v.move(skip, keep)
		logic(^target, keep, keep, keep)
	} else {
		build.VPCMPEQD(skip, skip, keep)
		v.xor(skip, keep, keep)
	}
	for value := range lanes {
		lanes[value] = v.pickPair(keep, low, high, value)
	}
	return lanes
}

// decodeInto emits, for each count from 0 to 15, the lanes that hold it,
// given the decoded lower two bits and the upper two.
func (v vectors) decodeInto(low [4]vector, fours, eights vector, emit func(count int, lanes vector)) {
	for count := range maxMatch {
		emit(count, v.pickPair(low[count%4], fours, eights, count/4))
	}
}
