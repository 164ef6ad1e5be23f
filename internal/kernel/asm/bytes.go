package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file has the operations on vectors of bytes in which the instruction
// sets differ. AVX-512 has registers with a bit for each byte; AVX2 makes do
// with bytes of all ones.

// everyByte returns a vector with the register's low byte in each byte.
func (v vectors) everyByte(r reg.Register) vector {
	to := v.new()
	build.VPBROADCASTB(inVector(r), to)
	return to
}

// everyWord returns a vector that is filled with copies of the register's low 16 bits.
func (v vectors) everyWord(r reg.Register) vector {
	to := v.new()
	build.VPBROADCASTW(inVector(r), to)
	return to
}

// inVector moves a register to X0, which every instruction set can name.
func inVector(r reg.Register) reg.Register {
	build.VMOVQ(r, reg.X0)
	return reg.X0
}

// everyLookup loads 16 bytes, and repeats them to fill a vector. VPSHUFB needs them so,
// because it looks up within each 16 bytes separately.
func (v vectors) everyLookup(lookup operand.Mem) vector {
	to := v.new()
	if v.ternary {
		build.VBROADCASTI32X4(lookup, to)
	} else {
		build.VBROADCASTI128(lookup, to)
	}
	return to
}

// bitSubtracter returns an operation that takes weight off those bytes of to
// whose bit is set in memory.
func (v vectors) bitSubtracter() func(bits operand.Mem, weight, to vector) {
	if v.ternary {
		return func(bits operand.Mem, weight, to vector) {
			set := build.K()
			build.KMOVQ(bits, set)
			build.VPSUBB(weight, to, set, to)
		}
	}
	// AVX2 has no masks, so the bits are expanded to bytes. Each byte of the vector copies
	// the byte of memory that holds its bit, and then tests that one bit.
	const everyByte, eachBit = 0x0101010101010101, 0x8040201008040201
	holders := v.load(data("holders", 0, everyByte, 2*everyByte, 3*everyByte))
	ownBit := v.load(data("ownBit", eachBit, eachBit, eachBit, eachBit))
	return func(bits operand.Mem, weight, to vector) {
		set := v.new()
		build.VPBROADCASTD(bits, set)
		build.VPSHUFB(holders, set, set)
		v.and(ownBit, set, set)
		build.VPCMPEQB(ownBit, set, set)
		v.and(weight, set, set)
		build.VPSUBB(set, to, to)
	}
}

// data defines a constant in memory.
func data(name string, words ...uint64) operand.Mem {
	constant := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, word := range words {
		build.DATA(8*i, operand.U64(word))
	}
	return constant
}

// equalCounter returns an operation that adds 1 to the bytes of count where a
// and b are equal.
func (v vectors) equalCounter() func(a operand.Mem, b, count vector) {
	if v.ternary {
		one := v.everyByte(constant(1))
		return func(a operand.Mem, b, count vector) {
			equal := build.K()
			build.VPCMPEQB(a, b, equal)
			build.VPADDB(one, count, equal, count)
		}
	}
	return func(a operand.Mem, b, count vector) {
		minusOne := v.new()
		build.VPCMPEQB(a, b, minusOne)
		build.VPSUBB(minusOne, count, count)
	}
}

// storeNonZero stores a bit for each lane, which is set unless its 16 bits are
// 0. It overwrites the vectors of the even lanes and of the odd ones.
func (v vectors) storeNonZero(even, odd vector, to operand.Mem) {
	one := v.everyWord(constant(1))
	build.VPMINUW(one, even, even)
	build.VPMINUW(one, odd, odd)
	// The bits move to the tops of their lanes' bytes.
	build.VPSLLW(operand.U8(7), even, even)
	build.VPSLLW(operand.U8(15), odd, odd)
	v.or(odd, even, even)
	if v.ternary {
		set := build.K()
		build.VPTESTMB(even, even, set)
		build.KMOVQ(set, to)
		return
	}
	set := build.GP32()
	build.VPMOVMSKB(even, set)
	build.MOVL(set, to)
}
