package symmetry

import (
	"math/rand/v2"
)

// A Canon gives one key to sets of words that a symmetry of the list turns into each
// other, so that a search solves only one of them. Sets with equal keys are symmetric, but
// a few symmetric sets get different keys, which only costs time. A Canon is the scratch
// space of one goroutine.
//
// It brings a set into a standard form, its image. For that it counts each symbol in each
// position. Then it sorts the positions that can trade places by their counts, and
// likewise the symbols.
type Canon struct {
	*spelling
	cellKeys []uint64 // a random number for each cell: a position with a symbol

	counts, imageKeys          []uint64 // by cell
	symbolRanks, positionRanks []uint64
	newSymbol, newPosition     []int32
}

// NewCanon returns a Canon for all the symmetries that [Find] found, whatever probes g has
// seen since. It returns nil for a nil group.
func (g *Group) NewCanon() *Canon {
	if g == nil {
		return nil
	}
	symbols, positions := len(g.peers), len(g.positions)
	c := &Canon{
		spelling: g.spelling, counts: make([]uint64, positions*symbols), imageKeys: make([]uint64, positions*symbols),
		symbolRanks: make([]uint64, symbols), positionRanks: make([]uint64, positions),
		newSymbol: make([]int32, symbols), newPosition: make([]int32, positions),
	}
	random := rand.NewPCG(0, 0)
	for range c.counts {
		c.cellKeys = append(c.cellKeys, random.Uint64())
	}
	return c
}

// Symbols returns the number of different symbols in the list. Each call of [Canon.Key] has a fixed cost, which is
// about that of this many more words in the set.
func (c *Canon) Symbols() int { return len(c.peers) }

// Key returns a 128-bit hash of the standard image of a set.
func (c *Canon) Key(set []int32) (key [2]uint64) {
	symbols := len(c.peers)
	clear(c.counts)
	for _, id := range set {
		for position, symbol := range c.words[id] {
			c.counts[position*symbols+int(symbol)]++
		}
	}

	// A rank is a hash of counts that does not depend on their order.
	clear(c.symbolRanks)
	clear(c.positionRanks)
	for position := range c.positions {
		for symbol, count := range c.counts[position*symbols:][:symbols] {
			c.symbolRanks[symbol] += stir(count)
		}
	}
	for position := range c.positions {
		for symbol, count := range c.counts[position*symbols:][:symbols] {
			c.positionRanks[position] += stir(count + c.symbolRanks[symbol])
		}
	}
	c.arrange(c.newPosition, c.positions, c.positionRanks)
	// Now that the positions have an order, it can tell more symbols apart.
	for position, to := range c.newPosition {
		for symbol, count := range c.counts[position*symbols:][:symbols] {
			c.symbolRanks[symbol] += count * c.cellKeys[to]
		}
	}
	c.arrange(c.newSymbol, c.peers, c.symbolRanks)

	for position, to := range c.newPosition {
		for symbol, name := range c.newSymbol {
			c.imageKeys[position*symbols+symbol] = c.cellKeys[int(to)*symbols+int(name)]
		}
	}
	for _, id := range set {
		var image uint64
		for position, symbol := range c.words[id] {
			image += c.imageKeys[position*symbols+int(symbol)]
		}
		key[0], key[1] = key[0]+mix(image), key[1]+mix(^image)
	}
	return key
}

// arrange sorts the members of each class, which are symbols or positions that can trade
// places, by their ranks. It writes the member that each one turns into to places.
func (c *Canon) arrange(places []int32, classes [][]int32, ranks []uint64) {
	for thing, class := range classes {
		if int(class[0]) != thing {
			continue
		}
		// A thing's place in its class breaks ties, in the low bits of its rank.
		const tieBits = maxSymbols - 1
		// Classes are so small that counting the members of lower rank is faster than
		// sorting.
		for i, member := range class {
			before, rank := 0, ranks[member]&^tieBits|uint64(i)
			for j, other := range class {
				if ranks[other]&^tieBits|uint64(j) < rank {
					before++
				}
			}
			places[member] = class[before]
		}
	}
}

// stir scrambles a number, quickly but weakly. That is enough for ranks: if two are equal by chance, a symmetry may
// be missed, which only costs time.
func stir(x uint64) uint64 { return (x + 0x9e3779b97f4a7c15) * (x ^ x>>32) }

// mix scrambles a number, as the last step of SplitMix64 does.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
