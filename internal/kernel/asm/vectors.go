package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// A vectors emits boolean logic on vector registers for one instruction set, AVX2 or
// AVX-512. Operands are in the assembler's order: only the first may be in memory, and the
// last is written.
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
		and:  unmasked(build.VPANDQ), or: unmasked(build.VPORQ), xor: unmasked(build.VPXORQ),
		andNot: unmasked(build.VPANDNQ),
	}
}

// The truth tables of VPTERNLOG's operands, from which any other is made.
const (
	first  = 0b10101010
	second = 0b11001100
	target = 0b11110000
)

// logic sets to, bit by bit, to a function of a, b and itself.
func logic(truth int, a, b, to vector) { build.VPTERNLOGQ(operand.U8(truth&0xff), a, b, to) }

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

// count adds up n planes, and returns the bits of the sum, the lowest first.
func (v vectors) count(n int, plane func(i int) vector) (bits []vector) {
	// A level holds at most two planes of its weight, so few registers are live.
	var levels [5][]vector
	var push func(level int, x vector)
	push = func(level int, x vector) {
		held := append(levels[level], x)
		if levels[level] = held; len(held) == 3 {
			levels[level] = held[:1]
			push(level+1, v.fullAdd(held[0], held[1], held[2]))
		}
	}
	for i := range n {
		push(0, plane(i))
	}
	for level := 0; len(levels[level]) > 0; level++ {
		held := levels[level]
		if len(held) == 2 {
			push(level+1, v.halfAdd(held[0], held[1]))
		}
		bits = append(bits, held[0])
	}
	return bits
}

// decode emits, for each value up to most, the lanes whose bits spell it.
func (v vectors) decode(bits []vector, most int, emit func(value int, lanes vector)) {
	if len(bits) <= 2 {
		for value := range most + 1 {
			emit(value, v.spell(bits, value))
		}
		return
	}
	var low [4]vector
	for value := range low {
		low[value] = v.spell(bits[:2], value)
	}
	var high vector
	for value := range most + 1 {
		if value%4 == 0 {
			high = v.spell(bits[2:], value/4)
		}
		lanes := v.new()
		v.and(low[value%4], high, lanes)
		emit(value, lanes)
	}
}

// spell returns the lanes in which the bits spell value.
func (v vectors) spell(bits []vector, value int) vector {
	// The search starts from a bit that must be set, if there is one.
	start := slices.IndexFunc(bits, func(bit vector) bool { return value>>slices.Index(bits, bit)&1 == 1 })
	var lanes vector
	if start >= 0 {
		lanes = bits[start]
	} else {
		start, lanes = 0, v.not(bits[0])
	}
	for i, bit := range bits {
		if i == start {
			continue
		}
		keep, fewer := v.and, v.new()
		if value>>i&1 == 0 {
			keep = v.andNot
		}
		keep(lanes, bit, fewer)
		lanes = fewer
	}
	return lanes
}

func (v vectors) not(a vector) vector {
	to := v.new()
	if v.ternary {
		v.move(a, to)
		logic(^target, to, to, to)
		return to
	}
	build.VPCMPEQD(a, a, to)
	v.xor(a, to, to)
	return to
}
