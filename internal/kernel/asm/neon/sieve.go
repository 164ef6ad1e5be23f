package main

import "math/bits"

// match emits the routine that counts the features which each probe shares with each word
// of a batch. For each number of features below maxMatch it emits code without a loop,
// since the count cannot overflow. Longer words share one version with a loop.
func (a *assembler) match() {
	dst, block, features := a.planes("dst_base"), a.planes("block_base"), a.argument("features_base")
	rows, shift, width := a.argument("rows"), a.argument("shift"), a.argument("features_len")
	a.emit("LSR $4, %v", width)
	words, step, row, extra := a.constant(batch), a.constant(rowBytes), a.newScalar(), a.newScalar()
	next := func() vector {
		a.emit("MOVWU.P 4(%v), %v", features, spareScalar)
		a.emit("ADD %v, %v", block, spareScalar)
		return a.load(spareScalar)
	}

	// eachWord stores the rows of what count returns: the bits of a count of at
	// most most, and the lanes that it fits in, or nil for all.
	eachWord := func(most int, count func() (sum []vector, fits vector)) {
		a.times("word", words, func() {
			whole, stored := a.newLabel("whole"), a.newLabel("stored")
			sum, fits := count()
			before := a.taken
			store := func(sum []vector, most int) {
				a.decode(sum, fits, most, func(value int, lanes vector) {
					a.storeAndStep(lanes, row, step)
					// The code stops early once it has stored the rows that were asked
					// for. Callers ask for either a few rows or all, so it checks only
					// after the rows 1 to 5.
					if 1 <= value && value <= 5 && value < most {
						a.emit("CMP $%d, %v", value+1, rows)
						a.emit("BLE %s", stored)
					}
				})
			}
			a.emit("MOVD %v, %v", dst, row)
			a.emit("CBZ %v, %s", shift, whole)
			store(sum[1:], most/2)
			a.emit("B %s", stored)

			a.place(whole)
			a.taken = before
			store(sum, most)
			a.place(stored)
			a.advance(dst, planeBytes)
		})
	}

	done := a.newLabel("done")
	a.forEach(width, minWidth, maxMatch-1, done, func(n int) {
		eachWord(n, func() ([]vector, vector) { return a.count(n, next), nil })
	})
	eachWord(maxMatch-1, func() ([]vector, vector) {
		sum := a.count(maxMatch-1, next)
		overflow := a.fill(0, a.newVector())
		a.emit("SUB $%d, %v, %v", maxMatch-1, width, extra)
		a.times("feature", extra, func() {
			carry := next()
			for _, bit := range sum {
				carry = a.halfAdd(bit, carry)
			}
			a.each("VORR", carry, overflow, overflow)
			a.free(carry)
		})
		all := a.fill(255, a.newVector())
		defer a.free(all)
		return sum, a.each("VEOR", all, overflow, overflow)
	})
	a.place(done)
}

// count adds up n vectors of single bits, and returns the bits of the sum, the
// lowest first. It adds two smaller sums and one more vector, which takes the
// fewest adders if the first sum fills all its bits.
func (a *assembler) count(n int, next func() vector) []vector {
	if n == 0 {
		return nil
	}
	first := 1<<(bits.Len(uint(n))-1) - 1
	sum := a.count(first, next)
	other := a.count(n-1-first, next)
	carry := next()
	for i, bit := range sum {
		if i < len(other) {
			carry = a.fullAdd(bit, carry, other[i])
		} else {
			carry = a.halfAdd(bit, carry)
		}
	}
	return append(sum, carry)
}

// decode calls put for each value from 0 to most, with those of some lanes
// (nil for all) whose sum has that value. It uses up the sum and the lanes.
func (a *assembler) decode(sum []vector, lanes vector, most int, put func(value int, lanes vector)) {
	// split sorts lanes by the bits below level, given that the others make base.
	var split func(lanes vector, level, base int)
	split = func(lanes vector, level, base int) {
		if level == 0 {
			put(base, lanes)
			a.free(lanes)
			return
		}
		withBit := base + 1<<(level-1)
		if withBit > most {
			split(lanes, level-1, base)
			return
		}
		set := a.each("VAND", sum[level-1], lanes, a.newVector())
		split(a.each("VEOR", set, lanes, lanes), level-1, base)
		split(set, level-1, withBit)
	}

	// The top bit is needed only once, so its registers can hold its lanes.
	top := len(sum) - 1
	if lanes == nil {
		lanes = a.fill(255, a.newVector())
	} else {
		a.each("VAND", lanes, sum[top], sum[top])
	}
	split(a.each("VEOR", sum[top], lanes, lanes), top, 0)
	split(sum[top], top, 1<<top)
	a.free(sum...)
}

func (a *assembler) tally() {
	counter, x, y := a.planes("counters_base"), a.planes("x_base"), a.planes("ys_base")
	depth, step, row, higher := a.argument("depth"), a.constant(rowBytes), a.newScalar(), a.newScalar()

	// The registers have room for these few of x, which then serve all rows.
	var kept [6]vector
	for column := range kept {
		kept[column] = a.loadPair(x, column*planeBytes)
	}
	product := func(column int) vector {
		out := a.loadPair(y, column*planeBytes)
		if column < len(kept) {
			return a.each("VAND", kept[column], out, out)
		}
		factor := a.loadPair(x, column*planeBytes)
		defer a.free(factor)
		return a.each("VAND", factor, out, out)
	}

	a.times("row", a.argument("rows"), func() {
		var sum [tallyDepth]vector
		a.emit("MOVD %v, %v", counter, row)
		for i := range sum {
			sum[i] = a.loadAndStep(row, step)
		}
		// add adds 2^level products to the bits below level, and returns the carry.
		var add func(level, column int) vector
		add = func(level, column int) vector {
			if level == 0 {
				return product(column)
			}
			return a.fullAdd(sum[level-1], add(level-1, column), add(level-1, column+1<<(level-1)))
		}
		carry := add(tallyDepth, 0)
		a.emit("MOVD %v, %v", counter, row)
		for _, bit := range sum {
			a.storeAndStep(bit, row, step)
		}
		a.free(sum[:]...)

		a.emit("SUB $%d, %v, %v", tallyDepth, depth, higher)
		a.times("ripple", higher, func() {
			bit := a.load(row)
			toggled := a.each("VEOR", carry, bit, a.newVector())
			a.storeAndStep(toggled, row, step)
			a.each("VAND", bit, carry, carry)
			a.free(bit, toggled)
		})
		a.store(a.each("VORR", a.load(row), carry, carry), row)

		a.advance(counter, planeBytes)
		a.emit("ADD %v, %v", step, y)
	})
}

// lead goes down the rows of each column, from the overflow to the lowest bit.
func (a *assembler) lead() {
	top, counter, highPlane := a.planes("tops_base"), a.planes("counters_base"), a.planes("high")
	low, depth, down := a.argument("low"), a.argument("depth"), a.constant(-rowBytes)
	a.emit("MSUB %v, %v, %v, %v", down, counter, depth, counter) // to row depth
	a.emit("MSUB %v, %v, %v, %v", down, top, low, top)
	a.emit("ADD %v, %v", down, top) // to row low-1
	a.emit("SUB %v, %v", low, depth)
	from, to, left := a.newScalar(), a.newScalar(), a.newScalar()

	high := a.load(highPlane)
	a.times("column", a.argument("columns"), func() {
		a.emit("MOVD %v, %v", counter, from)
		a.emit("ADD $1, %v, %v", depth, left)
		a.times("high", left, func() { a.each("VORR", a.loadAndStep(from, down), high, high) })

		above := a.fill(0, a.newVector())
		a.emit("MOVD %v, %v", top, to)
		a.emit("MOVD %v, %v", low, left)
		a.times("low", left, func() {
			a.storeAndStep(a.addNew(above, a.loadAndStep(from, down)), to, down)
		})
		a.advance(top, planeBytes)
		a.advance(counter, planeBytes)
	})
	a.store(high, highPlane)
}

// addNew adds the lanes of x to seen, and leaves in x those that were new.
func (a *assembler) addNew(seen, x vector) vector {
	a.each("VORR", seen, x, x)
	a.each("VEOR", seen, x, x) // Go's assembler has no "and not"
	a.each("VORR", x, seen, seen)
	return x
}

func (a *assembler) add() {
	planes, gate := a.planes("planes_base"), a.argument("gates_base")
	a.times("gate", a.argument("gates_len"), func() {
		input := func(i int) vector { return a.load(a.find(planes, gate, i)) }
		sum := input(0)
		carry := a.fullAdd(sum, input(1), input(2))
		a.store(sum, a.find(planes, gate, 3))
		a.store(carry, a.find(planes, gate, 4))
		a.advance(gate, gateBytes)
	})
}
