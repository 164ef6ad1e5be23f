package search

import (
	"math/bits"
	"sync/atomic"

	"github.com/tourney/tourney/internal/kernel/census"
	"github.com/tourney/tourney/internal/search/symmetry"
)

// A past holds the symmetries of the list that the probes so far have left intact. For
// example, after the probe 1122 the colours 3 to 6 can still trade names. A nil past has
// none left. It is safe for concurrent use.
type past struct {
	group *symmetry.Group
	key   key // identifies the probes so far, in the cache

	// Probes that the symmetries turn into each other are equally good. The least of them
	// is their leader, which alone is tried, and the others are followers. For each block
	// of 64 probes, these bits remember the ones that have been sorted so far.
	blocks []struct{ leaders, followers atomic.Uint64 }
}

// newPast returns nil for a nil group.
func (s *Solver) newPast(group *symmetry.Group, k key) *past {
	if group == nil {
		return nil
	}
	return &past{group, k, make([]struct{ leaders, followers atomic.Uint64 }, s.blocks())}
}

func (s *Solver) pastAfter(p *past, probe int) *past {
	if p == nil {
		return nil
	}
	return s.newPast(p.group.After(int(s.probes[probe])), p.key.plus(keyOf(aProbe, probe)))
}

func (p *past) symmetry() *symmetry.Group {
	if p == nil {
		return nil
	}
	return p.group
}

// leaders is given some probes of a block of 64, as one bit each. It returns them without the followers, which need
// not be tried.
func (s *Solver) leaders(p *past, block int, probes uint64) uint64 {
	if p == nil {
		return probes
	}
	known := &p.blocks[block]
	unknown := probes &^ known.leaders.Load() &^ known.followers.Load()
	if unknown != 0 {
		var leaders uint64
		for rest := unknown; rest != 0; rest &= rest - 1 {
			if lane := bits.TrailingZeros64(rest); p.group.Leads(int(s.probes[block*census.Block+lane])) {
				leaders |= 1 << lane
			}
		}
		known.leaders.Or(leaders)
		known.followers.Or(unknown &^ leaders)
	}
	return probes & known.leaders.Load()
}
