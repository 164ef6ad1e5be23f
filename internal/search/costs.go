package search

import (
	"math"
	"math/bits"
	"slices"
)

// impossible is the total of a set that cannot be solved in the probes left.
const impossible = math.MaxInt32 / 512

// A cost is what the size of a set says of its total, which is the least number of probes
// that all its games need together.
type cost struct {
	floor int32 // no set of this size has a lower total
	guess int32 // about size times log size; it only orders the probes
}

// newCosts returns a table with a row for each number of probes that a game may still take, from 0. A row has the
// cost of each size of a set of candidates. The last row serves every greater number of probes too.
func newCosts(m *matrix) [][]cost {
	n := len(m.secrets)
	row := make([]cost, n+1)
	for size := 1; size <= n; size++ {
		log := bits.Len(uint(size))
		row[size] = cost{impossible, int32(size*(log+2) - 1<<log)}
	}
	// The floors come from the fullest possible decision tree. It has branches^(d-1)
	// probes at depth d, and each of them ends at most m.wins games. So with 3 branches
	// and 1 win, one game takes 1 probe, three take 2, nine take 3, and a set of 5 has the
	// floor 1+2+2+2+3. Sizes that do not fit within a row's depth stay impossible.
	costs := [][]cost{row}
	for size, room := 1, m.wins; size <= n; room = min(room*m.branches(), n) {
		row = slices.Clone(row)
		for end := min(size+room-1, n); size <= end; size++ {
			row[size].floor = row[size-1].floor + int32(len(costs))
		}
		costs = append(costs, row)
	}
	return costs
}

// costsAt returns the costs, by size, of sets whose games may take depth more probes.
func (s *Solver) costsAt(depth int) []cost { return s.costs[min(depth, len(s.costs)-1)] }

// isExact reports whether the floor is the true total for every set of this size. That
// holds for one candidate. It holds for two as well, since probing one leaves only the
// other, unless the floor assumes that one probe might win against both.
func (s *Solver) isExact(size int) bool { return size <= 1 || size == 2 && s.wins == 1 }
