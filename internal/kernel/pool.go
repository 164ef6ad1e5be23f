package kernel

import "sync/atomic"

// maxPoolPlanes caps a pool at 256 MiB, which only alphabets of thousands of
// symbols reach.
const maxPoolPlanes = 256 << 20 / planeBytes

// A Pool is a set of probes, laid out for the sieve.
type Pool struct {
	ids []int32

	// planes has a block for each 512 probes, and a block has a plane for each
	// feature. If it is nil, the sieve lays out each block as it gets there.
	planes []plane
	// tries keeps that of each block once it is made, unless it is nil.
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

// borrow returns the planes of a pool's block b, until giveBack.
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

// wipe empties a block that holds these probes.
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
