package kernel

import (
	"math"
	"slices"
)

// A trie is the prefix tree of the probes of one block, which [countsCeiling] uses to do
// the work for a shared prefix only once. Neighbours in a list mostly start alike, so
// there are about a third as many nodes as symbols.
//
// The nodes are numbered from 1, level by level, and 0 is the empty prefix. In that order,
// one node after another has the same number of symbols, so the processor can predict the
// loop over them.
type trie struct {
	levels []int // the number of nodes with 1 symbol, with 2, and so on
	nodes  []trieNode
	places []uint8       // for each node in turn, the numbers that placeCopies gave to its symbols' copy features
	ends   [lanes]uint16 // by lane: the node of the whole probe
}

// A trieNode is a prefix of a probe. It is its parent's prefix with one more symbol, which
// is given as its position feature.
type trieNode struct{ parent, position uint16 }

// placeCopies sets ix.copies and ix.places, which number the copy features, such as "has a
// second a", with a byte each. If there are more than 256, it leaves both nil.
func (ix *Index) placeCopies() {
	var copies []uint32
	places := make([]uint8, ix.features)
	for feature := uint32(firstFeature); int(feature) < ix.features; feature++ {
		if slices.Contains(ix.owners[feature].copies[:], feature) {
			if len(copies) > math.MaxUint8 {
				return
			}
			places[feature], copies = uint8(len(copies)), append(copies, feature)
		}
	}
	ix.copies, ix.places = copies, places
}

// trie returns the trie of block b. If the pool caches no tries, it is built in spare, and is valid until spare is
// used again. It must not be called if ix.places is nil.
func (p *Pool) trie(ix *Index, b int, spare *trie) *trie {
	if p.tries == nil {
		spare.spell(ix, p.block(b))
		return spare
	}
	if p.tries[b].Load() == nil {
		spare.spell(ix, p.block(b))
		p.tries[b].Store(&trie{slices.Clone(spare.levels), slices.Clone(spare.nodes), slices.Clone(spare.places),
			spare.ends})
	}
	return p.tries[b].Load()
}

// spell makes t the trie of some probes.
func (t *trie) spell(ix *Index, probes []int32) {
	*t = trie{levels: t.levels[:0], nodes: t.nodes[:0], places: t.places[:0]}
	for depth := 0; ; depth++ {
		above := len(t.nodes)
		for lane, id := range probes {
			if w := ix.word(id); depth < w.length() {
				node := trieNode{t.ends[lane], uint16(w[depth])}
				if len(t.nodes) == above || node != t.nodes[len(t.nodes)-1] {
					t.nodes = append(t.nodes, node)
					for _, feature := range w.copies()[:depth+1] {
						t.places = append(t.places, ix.places[feature])
					}
				}
				t.ends[lane] = uint16(len(t.nodes))
			}
		}
		if len(t.nodes) == above {
			return
		}
		t.levels = append(t.levels, len(t.nodes)-above)
	}
}
