package runner

import (
	"math/rand/v2"
	"slices"

	"github.com/tourney/tourney/game/seed"
)

// Shuffled returns the numbers below n in an order that depends on the run's
// seed and the purpose alone.
func Shuffled(runSeed uint64, purpose string, n int) []int {
	return rand.New(rand.NewPCG(seed.For(runSeed, purpose), 0)).Perm(n)
}

// Sample draws size of the numbers below n, and returns them in ascending order. It returns all of
// them if size is 0 or too large. With the same seed, a larger sample contains every smaller one.
func Sample(seed uint64, size, n int) []int {
	if 0 < size && size < n {
		return slices.Sorted(slices.Values(Shuffled(seed, "sample", n)[:size]))
	}
	return All(n)
}

// All returns the numbers below n.
func All(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
