package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// routine defines a function that runs body on each vector-sized part of the
// planes in turn. Lanes never affect each other, so the parts are independent.
func (v vectors) routine(name, parameters string, body func(part)) {
	build.TEXT(name+v.name, build.NOSPLIT, "func("+parameters+")")
	build.Pragma("noescape")
	for offset := 0; offset < planeBytes; offset += v.bytes {
		body(part(offset))
	}
	build.VZEROUPPER()
	build.RET()
}

// A part is the offset in bytes of a vector within a plane.
type part int

// planes returns the address of this part of a slice parameter's first plane.
func (p part) planes(name string) reg.Register { return advance(base(name), int(p)) }

// pointer returns the address of this part of the plane that a parameter points to.
func (p part) pointer(name string) reg.Register { return advance(integer(name), int(p)) }

func (p part) ref(name string) operand.LabelRef {
	return operand.LabelRef(fmt.Sprintf("%s_%d", name, p))
}
func (p part) label(name string) { build.Label(string(p.ref(name))) }

// times runs body count times, which is at least once.
func (p part) times(name string, count reg.Register, body func()) {
	p.label(name)
	body()
	build.DECQ(count)
	build.JNE(p.ref(name))
}

// until runs body and adds step to cursor for as long as cursor is not end.
func (p part) until(name string, cursor, end reg.Register, step int, body func()) {
	build.CMPQ(cursor, end)
	build.JEQ(p.ref(name + "Done"))
	p.label(name)
	body()
	advance(cursor, step)
	build.CMPQ(cursor, end)
	build.JNE(p.ref(name))
	p.label(name + "Done")
}

func integer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
func base(name string) reg.Register    { return build.Load(build.Param(name).Base(), build.GP64()) }
func length(name string) reg.Register  { return build.Load(build.Param(name).Len(), build.GP64()) }

func constant(n int) reg.Register {
	r := build.GP64()
	build.MOVQ(operand.I32(n), r)
	return r
}

func advance(r reg.Register, bytes int) reg.Register {
	if bytes != 0 {
		build.ADDQ(operand.I32(bytes), r)
	}
	return r
}

func address(m operand.Mem) reg.Register {
	r := build.GP64()
	build.LEAQ(m, r)
	return r
}

func at(r reg.Register, bytes int) operand.Mem { return operand.Mem{Base: r, Disp: bytes} }
func sum(a, b reg.Register) operand.Mem        { return operand.Mem{Base: a, Index: b, Scale: 1} }
