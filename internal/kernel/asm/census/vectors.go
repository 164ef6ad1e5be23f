package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// An instruction takes two sources and a destination.
type instruction = func(...operand.Op)

// vectors is what differs between two instruction sets. Arithmetic on bytes has
// the same names in both.
type vectors struct {
	name  string
	bytes int

	new                func() vector
	move, and, or, xor instruction

	// equal returns a bit for each lane in which a and b are equal.
	equal func(a operand.Op, b vector) reg.Register
	// countEqual adds 1 to those lanes of a signed count, up to 127.
	countEqual func(a operand.Op, b, one, count vector)
}

func avx2() vectors {
	v := vectors{name: "AVX2", bytes: 32, new: build.YMM}
	v.move = func(ops ...operand.Op) { build.VMOVDQU(ops[0], ops[1]) }
	v.and, v.or, v.xor = variadic(build.VPAND), variadic(build.VPOR), variadic(build.VPXOR)
	v.equal = func(a operand.Op, b vector) reg.Register {
		bits := build.GP64()
		build.VPMOVMSKB(v.apply(build.VPCMPEQB, a, b), bits.As32())
		return bits
	}
	v.countEqual = func(a operand.Op, b, _, count vector) { build.VPSUBSB(v.apply(build.VPCMPEQB, a, b), count, count) }
	return v
}

func avx512() vectors {
	v := vectors{name: "AVX512", bytes: 64, new: build.ZMM, move: build.VMOVDQU64, and: build.VPANDQ,
		or: build.VPORQ, xor: build.VPXORQ}
	mask := func(a operand.Op, b vector) reg.Register {
		k := build.K()
		build.VPCMPEQB(a, b, k)
		return k
	}
	v.equal = func(a operand.Op, b vector) reg.Register {
		bits := build.GP64()
		build.KMOVQ(mask(a, b), bits)
		return bits
	}
	v.countEqual = func(a operand.Op, b, one, count vector) { build.VPADDSB(one, count, mask(a, b), count) }
	return v
}

func variadic(op func(a, b, to operand.Op)) instruction {
	return func(ops ...operand.Op) { op(ops[0], ops[1], ops[2]) }
}

// parts returns the number of vectors that make up a block.
func (v vectors) parts() int { return blockBytes / v.bytes }

// apply returns the result of an instruction in a new register.
func (v vectors) apply(op instruction, a, b operand.Op) vector {
	result := v.new()
	op(a, b, result)
	return result
}

func (v vectors) zero() vector {
	result := v.new()
	v.xor(result, result, result)
	return result
}

func (v vectors) load(from operand.Op) vector {
	result := v.new()
	v.move(from, result)
	return result
}

// spread returns the low byte of r in every lane.
func (v vectors) spread(r reg.Register) vector {
	result := v.new()
	build.VMOVQ(r, result.AsX())
	build.VPBROADCASTB(result.AsX(), result)
	return result
}

// unchanged returns a bit for each lane that clamping to limit leaves as it is.
func (v vectors) unchanged(clamp instruction, x, limit vector) reg.Register {
	return v.equal(v.apply(clamp, limit, x), x)
}

// within is unchanged for all parts of a block.
func (v vectors) within(clamp instruction, parts []vector, limit reg.Register) reg.Register {
	limits, result := v.spread(limit), build.GP64()
	build.XORQ(result, result)
	for part, x := range parts {
		v.join(result, v.unchanged(clamp, x, limits), part)
	}
	return result
}

// join puts the bits of one part of a block into result.
func (v vectors) join(result, bits reg.Register, part int) {
	if part > 0 {
		build.SHLQ(operand.Imm(uint64(part*v.bytes)), bits)
	}
	build.ORQ(bits, result)
}

func integer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func copyOf(r reg.Register) reg.Register {
	c := build.GP64()
	build.MOVQ(r, c)
	return c
}

// lookup defines 16 bytes to look up in, repeated to fill a block.
func lookup(name string, low, high uint64) operand.Mem {
	m := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := 0; i < blockBytes; i += 16 {
		build.DATA(i, operand.U64(low))
		build.DATA(i+8, operand.U64(high))
	}
	return m
}

// constant defines a vector with one byte in every lane.
func constant(b uint64) operand.Mem {
	return lookup(fmt.Sprint("all", b), b*0x0101010101010101, b*0x0101010101010101)
}

func finish(results ...reg.Register) {
	for i, r := range results {
		build.Store(r, build.ReturnIndex(i))
	}
	build.VZEROUPPER()
	build.RET()
}
