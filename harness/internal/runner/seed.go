package runner

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

// Seed derives a seed for one purpose from the run's. It is one-way, so that
// an entrant cannot work out the sample from the seed that it is given.
func Seed(seed uint64, purpose string) uint64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(purpose), seed))
	return binary.BigEndian.Uint64(sum[:])
}

// Shuffled returns the numbers below n in an order that depends on the run's
// seed and the purpose alone.
func Shuffled(seed uint64, purpose string, n int) []int {
	return rand.New(rand.NewPCG(Seed(seed, purpose), 0)).Perm(n)
}

// Sample returns size of the numbers below n, ascending; or all of them if
// size is 0 or too large. A sample holds every smaller one of the same seed.
func Sample(seed uint64, size, n int) []int {
	if 0 < size && size < n {
		return slices.Sorted(slices.Values(Shuffled(seed, "sample", n)[:size]))
	}
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
