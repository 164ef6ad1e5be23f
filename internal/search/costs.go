package search

import (
	"math"
	"math/bits"
	"slices"
)

// impossible is the total of a set that cannot be solved in the probes left.
const impossible = math.MaxInt32 / 512

// A cost is what the size of a set says of its total.
type cost struct {
	floor int32 // no set of this size has a lower total
	guess int32 // about size times log size; it only orders the probes
}

// newCosts returns the cost of each size, for each limit on the probes of a
// game. The last row serves every greater limit.
func newCosts(m *matrix) [][]cost {
	n := len(m.secrets)
	row := make([]cost, n+1)
	for size := 1; size <= n; size++ {
		log := bits.Len(uint(size))
		row[size] = cost{impossible, int32(size*(log+2) - 1<<log)}
	}
	// A tree has at most classes^(d-1) probes at depth d, and each ends at most wins games.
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

func (s *Solver) costsAt(depth int) []cost { return s.costs[min(depth, len(s.costs)-1)] }

// isExact reports whether each set of a size has its floor for a total: to
// probe one of two candidates leaves only the other.
func (s *Solver) isExact(size int) bool { return size <= 1 || size == 2 && s.wins == 1 }
