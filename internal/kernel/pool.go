package kernel

import "sync/atomic"

// maxPoolPlanes caps a pool at 256 MiB, which only alphabets of thousands of
// symbols reach.
const maxPoolPlanes = 256 << 20 / planeBytes

// A Pool is a set of probes, laid out so that 512 of them can be rated at once. Each 512
// probes make a block. A block has one plane for each feature, such as "has an a at
// position 2", with a bit for each probe that has the feature.
type Pool struct {
	ids []int32

	// planes holds all blocks, end to end. If it is nil, each block is laid out when it is
	// needed, in a spareBlock.
	planes []plane
	// tries caches the [trie] of each block. If it is nil, they are made anew each time.
	tries []atomic.Pointer[trie]
}

// NewPool lays out a set of probes that many rankings will use.
func (ix *Index) NewPool(ids []int32) *Pool {
	p := &Pool{ids: ids}
	p.tries = make([]atomic.Pointer[trie], p.blocks())
	if blocks := p.blocks(); blocks <= maxPoolPlanes/ix.features {
		p.planes = make([]plane, blocks*ix.features)
		for b := range blocks {
			ix.layOut(p.planes[b*ix.features:], p.block(b))
		}
	}
	return p
}

// Words returns the ids of the pool's words. The caller must not change them.
func (p *Pool) Words() []int32 { return p.ids }

func (p *Pool) blocks() int { return (len(p.ids) + lanes - 1) / lanes }

// block returns the probes of a block.
func (p *Pool) block(b int) []int32 { return p.ids[b*lanes : min((b+1)*lanes, len(p.ids))] }

// A spareBlock is room to lay out one block of a pool that has no planes.
type spareBlock []plane

// borrow returns the planes of a pool's block b, and lays them out in s if the pool has
// none. They are valid until giveBack is called with the same arguments.
func (s *spareBlock) borrow(ix *Index, pool *Pool, b int) []plane {
	if pool.planes != nil {
		return pool.planes[b*ix.features:][:ix.features]
	}
	if *s == nil {
		*s = make(spareBlock, ix.features)
	}
	ix.layOut(*s, pool.block(b))
	return *s
}

func (s *spareBlock) giveBack(ix *Index, pool *Pool, b int) {
	if pool.planes == nil {
		ix.wipe(*s, pool.block(b))
	}
}

// layOut writes probes to an empty block.
func (ix *Index) layOut(block []plane, probes []int32) {
	for lane, id := range probes {
		w, bit := uint(lane)/64%uint(len(plane{})), uint64(1)<<(uint(lane)%64)
		block[always][w] |= bit
		for _, feature := range ix.word(id) {
			block[feature][w] |= bit
		}
	}
}

// wipe empties a block that holds these probes. If the block is large, it clears only the
// planes that they have set.
func (ix *Index) wipe(block []plane, probes []int32) {
	if len(block) < 32*len(probes) {
		clear(block)
		return
	}
	block[always] = plane{}
	for _, id := range probes {
		for _, feature := range ix.word(id) {
			block[feature] = plane{}
		}
	}
}
