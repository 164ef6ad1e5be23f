package partition

// fullAdd adds three bits in each of 64 lanes.
func fullAdd(a, b, c uint64) (sum, carry uint64) {
	odd := a ^ b
	return odd ^ c, a&b | odd&c
}

// matchPortable counts, in every lane, the features that the lane's probe
// shares with each word of a batch. The words follow each other in features,
// all padded to one width, and block has a plane for each feature. For v below
// rows, row v of column i of dst becomes the lanes whose count for word i is
// below maxMatch and, shifted right by 0 or 1 bits, is v. The width must be
// able to reach every row. A kernel may write further rows, up to maxMatch.
func matchPortable(dst sheet, rows, shift int, block []plane, features []offset) {
	width := len(features) / batch
	for i := range batch {
		var ones, twos, fours, eights, more plane
		word := features[i*width:][:width]
		next := func() *plane {
			if len(word) == 0 {
				return &block[never]
			}
			feature := word[0]
			word = word[1:]
			return feature.in(block)
		}

		p0, p1, p2, p3, p4, p5, p6 := next(), next(), next(), next(), next(), next(), next()
		for w := range ones {
			one, twoA := fullAdd(p0[w], p1[w], p2[w])
			one, twoB := fullAdd(one, p3[w], p4[w])
			one, twoC := fullAdd(one, p5[w], p6[w])
			ones[w] = one
			twos[w], fours[w] = fullAdd(twoA, twoB, twoC)
		}
		for len(word) > 0 {
			p0, p1, p2, p3 := next(), next(), next(), next()
			for w := range ones {
				one, twoA := fullAdd(ones[w], p0[w], p1[w])
				one, twoB := fullAdd(one, p2[w], p3[w])
				two, four := fullAdd(twos[w], twoA, twoB)
				eight := fours[w] & four
				ones[w], twos[w] = one, two
				fours[w] ^= four
				more[w] |= eights[w] & eight
				eights[w] ^= eight
			}
		}

		if shift == 1 {
			ones, twos, fours, eights = twos, fours, eights, plane{}
		}
		for v := 0; v < rows; v += 4 {
			// The masks flip the bits that must be clear in these four rows.
			flipFours, flipEights := uint64(v>>2&1)-1, uint64(v>>3&1)-1
			out := dst.at(v, i)[:3*stride+1]
			for w := range ones {
				high := (fours[w] ^ flipFours) & (eights[w] ^ flipEights) &^ more[w]
				upper := high & twos[w]
				lower := high ^ upper
				one, three := lower&ones[w], upper&ones[w]
				out[0][w], out[stride][w], out[2*stride][w], out[3*stride][w] = lower^one, one, upper^three, three
			}
		}
	}
}

// tallyPortable adds to the counter in column v, for v below rows, the number
// of columns of a batch in which a lane is set both in x and in row v of ys.
// A counter has depth bits, at least tallyDepth, and one more row that stays
// set once it has overflowed.
//
// This is Harley and Seal's carry-save count: about one full adder a plane.
func tallyPortable(counters sheet, depth int, xs, ys sheet, rows int) {
	x := (*[batch]plane)(xs)
	for v := range rows {
		y, counter := (*[batch]plane)(ys.at(v, 0)), counters.at(0, v)
		ones, twos, fours, eights := &counter[0], &counter[stride], &counter[2*stride], &counter[3*stride]
		var carry plane
		for w := range carry {
			one, twoA := fullAdd(ones[w], x[0][w]&y[0][w], x[1][w]&y[1][w])
			one, twoB := fullAdd(one, x[2][w]&y[2][w], x[3][w]&y[3][w])
			two, fourA := fullAdd(twos[w], twoA, twoB)
			one, twoA = fullAdd(one, x[4][w]&y[4][w], x[5][w]&y[5][w])
			one, twoB = fullAdd(one, x[6][w]&y[6][w], x[7][w]&y[7][w])
			two, fourB := fullAdd(two, twoA, twoB)
			four, eightA := fullAdd(fours[w], fourA, fourB)

			one, twoA = fullAdd(one, x[8][w]&y[8][w], x[9][w]&y[9][w])
			one, twoB = fullAdd(one, x[10][w]&y[10][w], x[11][w]&y[11][w])
			two, fourA = fullAdd(two, twoA, twoB)
			one, twoA = fullAdd(one, x[12][w]&y[12][w], x[13][w]&y[13][w])
			one, twoB = fullAdd(one, x[14][w]&y[14][w], x[15][w]&y[15][w])
			two, fourB = fullAdd(two, twoA, twoB)
			four, eightB := fullAdd(four, fourA, fourB)

			ones[w], twos[w], fours[w] = one, two, four
			eights[w], carry[w] = fullAdd(eights[w], eightA, eightB)
		}
		for row := tallyDepth; row < depth && !carry.empty(); row++ {
			bit := &counter[row*stride]
			for w := range carry {
				bit[w], carry[w] = bit[w]^carry[w], bit[w]&carry[w]
			}
		}
		counter[depth*stride].or(&carry)
	}
}

// leadPortable finds the leading bit of the counters in the first columns.
// For j below low, row j of tops becomes the lanes whose leading bit is j.
// The lanes in which any counter has a higher bit set, or has overflowed, are
// added to high. Tops means nothing in those lanes.
func leadPortable(tops, counters sheet, low, depth, columns int, high *plane) {
	for column := range columns {
		for row := low; row <= depth; row++ {
			high.or(&counters[row*stride+column])
		}
		var above plane
		for row := low - 1; row >= 0; row-- {
			bit, top := &counters[row*stride+column], &tops[row*stride+column]
			for w := range above {
				top[w] = bit[w] &^ above[w]
				above[w] |= bit[w]
			}
		}
	}
}

// addPortable runs a circuit of full adders.
func addPortable(planes []plane, gates []gate) {
	for _, g := range gates {
		a, b, c, sum, carry := g.a.in(planes), g.b.in(planes), g.c.in(planes), g.sum.in(planes), g.carry.in(planes)
		for w := range sum {
			sum[w], carry[w] = fullAdd(a[w], b[w], c[w])
		}
	}
}
