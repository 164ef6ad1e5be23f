package main

import (
	"fmt"
	"slices"
	"strings"
)

// A vector is one or more neighbouring registers of 16 bytes, which are loaded
// and stored together. An operation on it is an instruction for each.
type vector []register

type register int

func (r register) String() string { return fmt.Sprintf("V%d.B16", int(r)) }

// halves names the register as eight numbers of 16 bits.
func (r register) halves() string { return fmt.Sprintf("V%d.H8", int(r)) }

func (v vector) String() string {
	names := make([]string, len(v))
	for i, r := range v {
		names[i] = r.String()
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// take returns n neighbouring registers that are not in use.
func (a *assembler) take(n int) (v vector) {
	for first := 0; first+n <= len(a.taken); first += n {
		if !slices.Contains(a.taken[first:first+n], true) {
			for r := first; r < first+n; r++ {
				v, a.taken[r] = append(v, register(r)), true
			}
			return v
		}
	}
	panic("out of vector registers")
}

func (a *assembler) newVector() vector { return a.take(a.span) }

func (a *assembler) free(vectors ...vector) {
	for _, r := range slices.Concat(vectors...) {
		a.taken[r] = false
	}
}

// each emits an instruction with three operands for each register of to. An
// operand of one register serves for all.
func (a *assembler) each(instruction string, x, y, to vector) vector {
	for i := range to {
		a.emit("%s %v, %v, %v", instruction, x[i%len(x)], y[i%len(y)], to[i])
	}
	return to
}

// fill sets every byte of v.
func (a *assembler) fill(value int, v vector) vector {
	for _, r := range v {
		a.emit("VMOVI $%d, %v", value, r)
	}
	return v
}

// load returns the vector at an address.
func (a *assembler) load(at scalar) vector {
	v := a.newVector()
	a.emit("VLD1 (%v), %v", at, v)
	return v
}

// loadAndStep loads as load does, and then adds step to the address.
func (a *assembler) loadAndStep(at, step scalar) vector {
	v := a.newVector()
	a.emit("VLD1.P (%v)(%v), %v", at, step, v)
	return v
}

// loadPair returns the two registers' worth that is up to 1,008 bytes past an address.
func (a *assembler) loadPair(at scalar, bytes int) vector {
	v := a.take(2)
	a.emit("FLDPQ %d(%v), (F%d, F%d)", bytes, at, int(v[0]), int(v[1]))
	return v
}

func (a *assembler) store(v vector, at scalar) { a.emit("VST1 %v, (%v)", v, at) }

func (a *assembler) storeAndStep(v vector, at, step scalar) {
	a.emit("VST1.P %v, (%v)(%v)", v, at, step)
}

// find returns the address of the plane whose 32-bit offset is the index-th at
// an address. It holds until the next call.
func (a *assembler) find(planes, offsets scalar, index int) scalar {
	a.emit("MOVWU %d(%v), %v", 4*index, offsets, spareScalar)
	a.emit("ADD %v, %v", planes, spareScalar)
	return spareScalar
}

// fullAdd adds x and y to sum, uses them up, and returns the carry. Where sum and
// x differ the carry is y, and elsewhere it is x, so a bitwise select gives it.
func (a *assembler) fullAdd(sum, x, y vector) (carry vector) {
	a.each("VEOR", x, sum, sum)
	a.each("VBIT", sum, y, x)
	a.each("VEOR", y, sum, sum)
	a.free(y)
	return x
}

// halfAdd adds x to sum, uses it up, and returns the carry.
func (a *assembler) halfAdd(sum, x vector) (carry vector) {
	carry = a.each("VAND", x, sum, a.newVector())
	a.each("VEOR", x, sum, sum)
	a.free(x)
	return carry
}
