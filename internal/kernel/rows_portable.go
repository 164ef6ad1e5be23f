package kernel

// This file has the three routines on rows in plain Go, which define what the assembly
// versions do. They work on 512 words at once, each of which has a lane: one bit of a
// plane, and one byte of a row.

import "encoding/binary"

// markPortable marks a probe against a secret in each of the first used lanes.
// For words of n letters, equal[i*n+j] is the plane of the block in which letter
// i of the probe is letter j of the secret. Plane i of dst becomes the lanes
// where letter i is green, and plane n+i those where it is green or yellow. A
// kernel may write further lanes.
//
// Each letter of the secret that is not green turns the probe's first unmarked
// copy of it yellow.
func markPortable(dst, block []plane, equal []offset, n, used int) {
	for w := range min((used+63)/64, len(plane{})) {
		var room [maxMarks]uint64
		marked := room[:n]
		for i := range marked {
			marked[i] = equal[i*n+i].in(block)[w]
			dst[i][w] = marked[i]
		}
		for j := range marked {
			spent := dst[j][w]
			for i := range marked {
				yellow := equal[i*n+j].in(block)[w] &^ (marked[i] | spent)
				marked[i], spent = marked[i]|yellow, spent|yellow
			}
		}
		for i := range marked {
			dst[n+i][w] = marked[i]
		}
	}
}

// bitsAsBytes[b] has the byte 1 in place of each set bit of b.
var bitsAsBytes = func() (bytes [256]uint64) {
	for b := range bytes {
		bytes[b] = bytes[b/2]<<8 | uint64(b%2)
	}
	return bytes
}()

// spreadPortable turns planes into a row. The byte of each of the first used
// lanes becomes start, less the weight of each term whose plane has that lane
// set; it must not fall below 0. A kernel may write further lanes.
func spreadPortable(dst *row, planes []plane, terms []term, start, used int) {
	for w := range min((used+63)/64, len(plane{})) {
		var a, b, c, d, e, f, g, h uint64 // eight bytes each
		for _, t := range terms {
			set, weight := t.plane.in(planes)[w], uint64(t.weight)
			a += bitsAsBytes[uint8(set)] * weight
			b += bitsAsBytes[uint8(set>>8)] * weight
			c += bitsAsBytes[uint8(set>>16)] * weight
			d += bitsAsBytes[uint8(set>>24)] * weight
			e += bitsAsBytes[uint8(set>>32)] * weight
			f += bitsAsBytes[uint8(set>>40)] * weight
			g += bitsAsBytes[uint8(set>>48)] * weight
			h += bitsAsBytes[uint8(set>>56)] * weight
		}
		out := (*[64]byte)(dst[64*w:])
		for i, sum := range [...]uint64{a, b, c, d, e, f, g, h} {
			binary.LittleEndian.PutUint64(out[8*i:], uint64(start)*0x0101010101010101-sum)
		}
	}
}

// repeatsPortable adds up, in each lane, a weight for the byte of each of 1 to 255 rows.
// If k earlier rows have the same byte in that lane, the weight is weights[k], or the last
// weight for a larger k. It sets below to the lanes whose sum is less than limit, which
// must be from 1 to 65,535.
func repeatsPortable(below *plane, rows []row, weights *[repeatWeights]byte, limit int) {
	var byCount [256]byte
	for k := range byCount {
		byCount[k] = weights[min(k, repeatWeights-1)]
	}
	*below = plane{}
	var earlier [256]uint8
	for lane := range lanes {
		total := 0
		for i := 0; i < len(rows) && total < limit; i++ {
			k := &earlier[rows[i][lane]]
			total += int(byCount[*k])
			*k++
		}
		if total < limit {
			below.set(lane)
		}
		clear(earlier[:])
	}
}
