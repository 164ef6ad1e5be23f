package main

// The routines for rows fill all lanes, however few are used.

// mark emits the twin of markPortable, which works out Wordle's marks. It emits separate
// code for each length of word, so that the marks can stay in registers.
func (a *assembler) mark() {
	dst, block, equal := a.planes("dst_base"), a.planes("block_base"), a.argument("equal_base")
	n, step, green := a.argument("n"), a.constant(planeBytes), a.newScalar()
	a.emit("MOVD %v, %v", dst, green)
	done := a.newLabel("done")
	a.forEach(n, minMarks, maxMarks, done, func(length int) {
		marked := make([]vector, length)
		for i := range marked {
			marked[i] = a.load(a.find(block, equal, i*length+i))
			a.storeAndStep(marked[i], dst, step)
		}
		a.times("letter", n, func() {
			spent := a.loadAndStep(green, step)
			for i := range marked {
				// Where the probe's letter is marked already, it does not count as equal.
				same := a.load(a.find(block, equal, i*length))
				a.each("VORR", marked[i], same, same)
				a.each("VEOR", marked[i], same, same)
				a.each("VORR", a.addNew(spent, same), marked[i], marked[i])
				a.free(same)
			}
			a.free(spent)
			a.advance(equal, 4)
		})
		for i := range marked {
			a.storeAndStep(marked[i], dst, step)
		}
		a.free(marked...)
	})
	a.place(done)
}

// spread works on 256 lanes at a time. It keeps the bytes for bit 0 of every
// byte of a plane together, those for bit 1, and so on, so that a term needs no
// shuffle. They are put in the order of the lanes only when they are stored.
func (a *assembler) spread() {
	dst, planes, start := a.argument("dst"), a.argument("planes_base"), a.argument("start")
	term, terms := a.newScalar(), a.newScalar()
	masks, weight := a.take(8), a.take(1)
	for bit := range masks {
		a.fill(1<<bit, masks[bit:bit+1])
	}

	a.times("half", a.constant(2), func() {
		sums := [2]vector{a.take(8), a.take(8)}
		for _, sum := range sums {
			for _, r := range sum {
				a.emit("VDUP %v, %v", start, r)
			}
		}
		a.emit("MOVD %s, %v", a.arguments["terms_base"], term)
		a.emit("MOVD %s, %v", a.arguments["terms_len"], terms)
		a.times("term", terms, func() {
			set, lost := a.loadPair(a.find(planes, term, 0), 0), a.take(4)
			a.emit("ADD $4, %v, %v", term, spareScalar)
			a.emit("VLD1R (%v), %v", spareScalar, weight)
			for i, sum := range sums {
				for bit := 0; bit < len(masks); bit += len(lost) {
					some := sum[bit:][:len(lost)]
					a.each("VCMTST", masks[bit:], set[i:i+1], lost)
					a.each("VAND", weight, lost, lost)
					a.each("VSUB", lost, some, some)
				}
			}
			a.free(set, lost)
			a.advance(term, termBytes)
		})

		// A zip makes pairs of neighbouring lanes, and the store deals out four such.
		pairs := a.take(4)
		for _, sum := range sums {
			for _, zip := range []string{"VZIP1", "VZIP2"} {
				for i, r := range pairs {
					a.emit("%s %v, %v, %v", zip, sum[2*i+1], sum[2*i], r)
				}
				a.emit("VST4.P [%s, %s, %s, %s], 64(%v)", pairs[0].halves(), pairs[1].halves(), pairs[2].halves(),
					pairs[3].halves(), dst)
			}
		}
		a.advance(planes, planeBytes/2)
	})
}

// repeats compares 64 lanes of each row with those of the rows before it, and
// adds up their weights in 16 bits, which 255 bytes cannot overflow.
func (a *assembler) repeats() {
	below, first, step := a.argument("below"), a.argument("rows_base"), a.constant(lanes)
	row, rows, earlier := a.newScalar(), a.newScalar(), a.newScalar()
	weights, lastWeight, most, ownBit := a.take(1), a.fill(repeatWeights-1, a.take(1)), a.take(1)[0], a.take(1)
	a.emit("VLD1 (%v), %v", a.argument("weights"), weights)
	limit := a.argument("limit")
	a.emit("SUB $1, %v", limit)
	a.emit("VDUP %v, %s", limit, most.halves())
	a.emit("MOVD $0x8040201008040201, %v", spareScalar)
	a.emit("VDUP %v, V%d.D2", spareScalar, int(ownBit[0]))

	a.times("group", a.constant(lanes/64), func() {
		sums := a.fill(0, a.take(8))
		a.emit("MOVD %v, %v", first, row)
		a.emit("MOVD %s, %v", a.arguments["rows_len"], rows)
		a.times("row", rows, func() {
			own, count := a.load(row), a.fill(0, a.newVector())
			compare, test := a.newLabel("compare"), a.newLabel("test")
			a.emit("MOVD %v, %v", first, earlier)
			a.emit("B %s", test)
			a.place(compare)
			other := a.loadAndStep(earlier, step)
			a.each("VSUB", a.each("VCMEQ", own, other, other), count, count) // equal is -1
			a.place(test)
			a.emit("CMP %v, %v", row, earlier)
			a.emit("BNE %s", compare)

			for i, r := range a.each("VUMIN", lastWeight, count, count) {
				a.emit("VTBL %v, %v, %[1]v", r, weights)
				a.emit("VUADDW V%d.B8, %s, %[2]s", int(r), sums[2*i].halves())
				a.emit("VUADDW2 %v, %s, %[2]s", r, sums[2*i+1].halves())
			}
			a.free(own, count, other)
			a.emit("ADD %v, %v", step, row)
		})

		for _, sum := range sums {
			a.emit("VUMAX %s, %s, %[2]s", most.halves(), sum.halves())
			a.emit("VCMEQ %s, %s, %[2]s", most.halves(), sum.halves())
		}
		// Each lane becomes a byte with its own bit, and neighbours are added up
		// until eight bytes hold all 64.
		v := a.fold("VUZP1", sums)
		v = a.fold("VADDP", a.fold("VADDP", a.each("VAND", ownBit, v, v)))
		a.each("VADDP", v, v, v)
		a.emit("FMOVD.P F%d, 8(%v)", int(v[0]), below)
		a.advance(first, 64)
	})
}

// fold joins each two registers of v into one, and returns the half that is left.
func (a *assembler) fold(instruction string, v vector) vector {
	half := v[:len(v)/2]
	for i, r := range half {
		a.emit("%s %v, %v, %v", instruction, v[2*i+1], v[2*i], r)
	}
	return half
}
