package search

import (
	"math/bits"
	"sync/atomic"

	"github.com/tourney/tourney/internal/kernel/census"
	"github.com/tourney/tourney/internal/search/symmetry"
)

// A past is the probes that led to a position, as far as they leave the list
// symmetric. It is nil once they do not. It is safe for concurrent use.
type past struct {
	group *symmetry.Group
	key   key // of the probes

	// Of the probes that the group links, one is the leader, and only it is tried.
	// These have a bit for each probe that has been found to be one, or to be none.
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

// leaders returns the leaders among some probes of a block.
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
