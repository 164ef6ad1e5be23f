package kernel

import "slices"

// A Histogram counts how often each value of a byte occurs. Each value has four counters
// that take turns. With only one, a run of equal bytes would be slow, as the processor
// must finish one addition to a counter before it starts the next.
type Histogram [256][4]int32

// Add counts some more bytes.
func (h *Histogram) Add(bytes []byte) {
	for ; len(bytes) >= 8; bytes = bytes[8:] {
		h[bytes[0]][0]++
		h[bytes[1]][1]++
		h[bytes[2]][2]++
		h[bytes[3]][3]++
		h[bytes[4]][0]++
		h[bytes[5]][1]++
		h[bytes[6]][2]++
		h[bytes[7]][3]++
	}
	for i, b := range bytes {
		h[b][i&3]++
	}
}

// Drain returns the counts of the values below n, and resets them to 0. The result reuses
// the memory of room if that is large enough.
func (h *Histogram) Drain(room []int32, n int) []int32 {
	counts, counters := slices.Grow(room[:0], n)[:n], h[:n]
	for i := range counters {
		c := &counters[i]
		counts[i] = c[0] + c[1] + c[2] + c[3]
	}
	clear(counters)
	return counts
}
