package main

import (
	"bytes"
	"fmt"
	"strings"
)

// An assembler collects routines in the syntax of Go's assembler, in which the
// result is an instruction's last operand.
type assembler struct {
	text, stubs bytes.Buffer

	// The rest is of the routine at hand.
	arguments map[string]string // operands, by the names that go vet gives them
	labels    int
	span      int // the registers in a vector
	part      int // the offset in bytes of a vector within a plane
	scalars   int // general registers in use
	taken     [32]bool
}

// A scalar is a general register.
type scalar int

func (r scalar) String() string { return fmt.Sprint("R", int(r)) }

// spareScalar holds an address for the next instruction alone. The registers
// above it belong to the linker and the system.
const spareScalar scalar = 15

// routine defines a function that runs body for each vector of a plane in turn,
// where a vector is span registers. Lanes never affect each other, so the parts
// are independent.
func (a *assembler) routine(name, parameters string, span int, body func()) {
	a.arguments, a.labels, a.span = make(map[string]string), 0, span
	size := 0
	for parameter := range strings.SplitSeq(parameters, ", ") {
		name, kind, _ := strings.Cut(parameter, " ")
		words := []string{name}
		if kind == "sheet" || strings.HasPrefix(kind, "[]") {
			words = []string{name + "_base", name + "_len", name + "_cap"}
		}
		for _, word := range words {
			a.arguments[word] = fmt.Sprintf("%s+%d(FP)", word, size)
			size += 8
		}
	}
	fmt.Fprintf(&a.stubs, "\n//go:noescape\nfunc %sNEON(%s)\n", name, parameters)
	fmt.Fprintf(&a.text, "\n// func %[1]sNEON(%s)\nTEXT ·%[1]sNEON(SB), NOSPLIT, $0-%[3]d\n", name, parameters, size)
	for a.part = 0; a.part < planeBytes; a.part += 16 * span {
		a.scalars, a.taken = 0, [32]bool{}
		body()
	}
	a.emit("RET")
}

func (a *assembler) emit(format string, operands ...any) {
	fmt.Fprintf(&a.text, "\t"+format+"\n", operands...)
}

func (a *assembler) newLabel(name string) string {
	a.labels++
	return fmt.Sprint(name, a.labels)
}

func (a *assembler) place(label string) { fmt.Fprintf(&a.text, "\n%s:\n", label) }

func (a *assembler) newScalar() scalar {
	if a.scalars++; a.scalars > int(spareScalar) {
		panic("out of general registers")
	}
	return scalar(a.scalars - 1)
}

// argument loads an argument, such as "rows" or "features_len".
func (a *assembler) argument(name string) scalar {
	r := a.newScalar()
	a.emit("MOVD %s, %v", a.arguments[name], r)
	return r
}

// planes loads an argument that points to planes, and moves it on to this part.
func (a *assembler) planes(name string) scalar {
	r := a.argument(name)
	if a.part > 0 {
		a.advance(r, a.part)
	}
	return r
}

func (a *assembler) constant(n int) scalar {
	r := a.newScalar()
	a.emit("MOVD $%d, %v", n, r)
	return r
}

func (a *assembler) advance(r scalar, bytes int) { a.emit("ADD $%d, %v", bytes, r) }

// times runs body count times, which may be none, and counts down to 0.
func (a *assembler) times(name string, count scalar, body func()) {
	top, end := a.newLabel(name), a.newLabel("end")
	a.emit("CBZ %v, %s", count, end)
	a.place(top)
	body()
	a.emit("SUB $1, %v", count)
	a.emit("CBNZ %v, %s", count, top)
	a.place(end)
}

// forEach runs body with each number from least to most that r holds, and then
// jumps to done. With any other number it goes on.
func (a *assembler) forEach(r scalar, least, most int, done string, body func(n int)) {
	for n := least; n <= most; n++ {
		other := a.newLabel("other")
		a.emit("CMP $%d, %v", n, r)
		a.emit("BNE %s", other)
		body(n)
		a.emit("B %s", done)
		a.place(other)
	}
}
