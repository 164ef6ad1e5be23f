package kernel

import (
	"math"
	"slices"
)

// A trie spells the probes of a block, for the ceiling on counts. Neighbours in
// a list mostly start alike, and share the nodes of those symbols, so there are
// about a third as many nodes as symbols.
//
// The nodes are numbered from 1, level by level, and 0 is the empty prefix. So
// a loop over the symbols of one node after another nearly always runs as many
// times as it last did, which a processor predicts.
type trie struct {
	levels []int // the number of nodes with 1 symbol, with 2, and so on
	nodes  []trieNode
	places []uint8       // for each node in turn, those of all its copy features
	ends   [lanes]uint16 // by lane: the node of the whole probe
}

// A trieNode is a prefix: that of its parent, and a position feature.
type trieNode struct{ parent, position uint16 }

// placeCopies gives the copy features their places, if a byte can number them.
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

// trie returns that of block b, which may be in spare. The index must have places.
func (p *Pool) trie(ix *Index, b int, spare *trie) *trie {
	if p.tries == nil {
		spare.spell(ix, p.block(b))
		return spare
	}
	if p.tries[b].Load() == nil {
		spare.spell(ix, p.block(b))
		p.tries[b].Store(&trie{slices.Clone(spare.levels), slices.Clone(spare.nodes), slices.Clone(spare.places), spare.ends})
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
