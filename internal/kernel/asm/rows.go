package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// These mirror package kernel.
const (
	lanes         = 8 * planeBytes
	termBytes     = 2 * 4
	repeatWeights = 16
)

// rowRoutines defines the twins of rows_portable.go. They fill all lanes,
// however few are used.
func (v vectors) rowRoutines() {
	v.routine("mark", "dst, block []plane, equal []offset, n, used int", v.mark)
	v.byteRoutine("spread", "dst *row, planes []plane, terms []term, start, used int", v.spread)
	v.byteRoutine("repeats", "below *plane, rows []row, weights *[16]byte, limit int", v.repeats)
}

// byteRoutine defines a function that works on a byte for each lane.
func (v vectors) byteRoutine(name, parameters string, body func()) {
	build.TEXT(name+v.name, build.NOSPLIT, "func("+parameters+")")
	build.Pragma("noescape")
	body()
	build.VZEROUPPER()
	build.RET()
}

// mark has code for each length, which keeps the marks in registers.
func (v vectors) mark(p part) {
	dst, block, equal, n := p.planes("dst"), p.planes("block"), base("equal"), integer("n")
	const shortest, longest = 2, 12
	for length := shortest; length <= longest; length++ {
		name := fmt.Sprintf("length%d", length)
		build.CMPQ(n, operand.U8(length))
		build.JNE(p.ref(name + "Not"))
		marked := make([]vector, length)
		for i := range marked {
			marked[i] = v.load(offsetBy(block, at(equal, 4*(i*length+i))))
			v.store(marked[i], at(dst, i*planeBytes))
		}
		// For each letter of the secret, dst and equal move on by one.
		p.times(name, n, func() {
			spent := v.load(at(dst, 0))
			for i := range marked {
				yellow := v.new()
				v.or(spent, marked[i], yellow)
				v.andNot(offsetBy(block, at(equal, 4*i*length)), yellow, yellow)
				v.or(yellow, marked[i], marked[i])
				v.or(yellow, spent, spent)
			}
			advance(dst, planeBytes)
			advance(equal, 4)
		})
		for i := range marked {
			v.store(marked[i], at(dst, i*planeBytes))
		}
		build.JMP(p.ref("done"))
		p.label(name + "Not")
	}
	p.label("done")
}

// spread keeps eight vectors of bytes in registers while it goes through the terms.
func (v vectors) spread() {
	dst, planes, start := integer("dst"), base("planes"), v.everyByte(integer("start"))
	first, end := base("terms"), length("terms")
	build.LEAQ(operand.Mem{Base: first, Index: end, Scale: termBytes}, end)
	subtractWhereSet := v.bitSubtracter()

	var bytes [8]vector
	for lane := 0; lane < lanes; lane += len(bytes) * v.bytes {
		for i := range bytes {
			bytes[i] = v.new()
			v.move(start, bytes[i])
		}
		term := address(at(first, 0))
		part(lane).until("term", term, end, termBytes, func() {
			plane, weight := address(offsetBy(planes, at(term, 0))), v.new()
			build.VPBROADCASTB(at(term, 4), weight)
			for i := range bytes {
				subtractWhereSet(at(plane, (lane+i*v.bytes)/8), weight, bytes[i])
			}
		})
		for i := range bytes {
			v.store(bytes[i], at(dst, lane+i*v.bytes))
		}
	}
}

// repeats emits the twin of repeatsPortable. It takes a few vectors of each row at a time,
// and compares them with those of the rows before it. Each lane starts with the limit, and
// has its weights subtracted in 16 bits, stopping at 0. Since those are twice as wide as a
// row's bytes, the even lanes and the odd lanes are kept in separate vectors.
func (v vectors) repeats() {
	below, first, end := integer("below"), base("rows"), length("rows")
	build.IMUL3Q(operand.U32(lanes), end, end)
	build.ADDQ(first, end)
	weights, lastWeight := v.everyLookup(at(integer("weights"), 0)), v.everyByte(constant(repeatWeights-1))
	limit, countEqual := integer("limit"), v.equalCounter()

	// Working on this many vectors at once keeps the processor busy, and fits its
	// registers.
	group := v.bytes / 16
	var p part
	p.times("group", constant(lanes/(group*v.bytes)), func() {
		even, odd := make([]vector, group), make([]vector, group)
		for i := range group {
			even[i], odd[i] = v.everyWord(limit), v.everyWord(limit)
		}
		row := address(at(first, 0))
		p.until("row", row, end, lanes, func() {
			own, count := make([]vector, group), make([]vector, group)
			for i := range group {
				own[i], count[i] = v.load(at(row, i*v.bytes)), v.zero()
			}
			earlier := address(at(first, 0))
			p.until("earlier", earlier, row, lanes, func() {
				for i := range group {
					countEqual(at(earlier, i*v.bytes), own[i], count[i])
				}
			})
			for i, weight := range count {
				build.VPMINUB(lastWeight, weight, weight)
				build.VPSHUFB(weight, weights, weight)
				build.VPSLLW(operand.U8(8), weight, own[i])
				build.VPSRLW(operand.U8(8), own[i], own[i])
				build.VPSRLW(operand.U8(8), weight, weight)
				build.VPSUBUSW(own[i], even[i], even[i])
				build.VPSUBUSW(weight, odd[i], odd[i])
			}
		})
		for i := range group {
			v.storeNonZero(even[i], odd[i], at(below, i*v.bytes/8))
		}
		advance(below, group*v.bytes/8)
		advance(first, group*v.bytes)
		advance(end, group*v.bytes)
	})
}
