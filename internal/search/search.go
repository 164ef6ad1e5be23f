package search

import (
	"github.com/tourney/tourney/internal/kernel/census"
	"github.com/tourney/tourney/internal/search/symmetry"
)

// A node is a position: a set of candidates, ascending, with at most depth more
// probes in any game.
type node struct {
	set   []int32
	depth int
	past  *past
	key   key
	fact
}

// A search is the state of one goroutine that works for a team.
type search struct {
	*team

	// width, unless 0, is how many of the best trials to try at each position.
	width    int
	widthKey key
	// canon, unless nil, names mirror images alike.
	canon *symmetry.Canon
	// probed counts, by feature, the probes so far that have it. See [hardMode].
	probed []int32
	// work counts the cells and the blocks of cells that have been read.
	work int

	// Stacks, from which each level of the search takes what it needs.
	members []int32
	nodes   []node
	trials  []trial

	sizes          []int32 // by class; all 0 between uses
	scratchClasses []uint16
	scratchSet     []int32
	scratchBits    []uint64
}

func (t *team) newSearch(width int) *search {
	s := &search{
		team: t, width: width, widthKey: keyOf(aWidth, width),
		sizes: make([]int32, t.classes+1), scratchClasses: make([]uint16, len(t.secrets)),
		scratchSet: make([]int32, len(t.secrets)+census.Spare), scratchBits: make([]uint64, t.blocks()),
	}
	if width == 0 && t.hard == nil {
		s.canon = t.mirrors.NewCanon()
	}
	if t.hard != nil {
		s.probed = make([]int32, len(t.hard.holders))
	}
	return s
}

// size sets what a node's size says of it.
func (s *search) size(n *node) {
	// No game needs more probes than there are candidates.
	n.depth = min(n.depth, len(n.set))
	n.fact = fact{s.costsAt(n.depth)[len(n.set)].floor, sized}
	if s.isExact(len(n.set)) || n.bound == impossible {
		n.level = solved
	}
}

// glanceTo is the size up to which to try the candidates of a set takes less
// time than to look it up.
const glanceTo = 6

// recall names an unsolved node, and adds what the cache knows of it.
func (s *search) recall(n *node) {
	if len(n.set) <= glanceTo {
		if s.glance(n); n.level == solved {
			return
		}
	}
	k := s.depthKeys[n.depth].plus(s.setKey(n.set))
	s.eachHint(n, func(feature uint32) { k = k.plus(s.hard.keys[feature]) })
	if s.width > 0 {
		// What a narrow search finds is no fact for any other. Which trials it tries
		// depends on the symmetry too.
		if k = k.plus(s.widthKey); n.past != nil {
			k = k.plus(n.past.key)
		}
	}
	n.key, n.fact = k, n.with(s.cache.get(k))
}

// setKey returns the key of a set, which its mirror images share where that pays.
func (s *search) setKey(set []int32) (k key) {
	if s.canon != nil && len(set) > max(glanceTo, s.canon.Symbols()) {
		ids := s.scratchSet[:len(set)]
		for i, secret := range set {
			ids[i] = s.secrets[secret]
		}
		return s.canon.Key(ids)
	}
	for _, secret := range set {
		k = k.plus(s.secretKeys[secret])
	}
	return k
}

// remember keeps a node's fact, which took some work to find. What an
// interrupted search returns is no fact.
func (s *search) remember(n *node, work int) {
	if s.stopped.Load() {
		return
	}
	e := slot{n.key, n.bound, uint16(len(n.set)), n.level}
	s.cache.add(e)
	if work >= workWorthKeeping && s.keep != nil {
		s.keep(e.export())
	}
}

// solve is raise for a node of which only the position is set.
func (s *search) solve(n *node, to level, limit int) {
	if s.size(n); n.level != solved {
		s.recall(n)
		s.raise(n, to, limit)
	}
}

// raise brings a node to a level, or its bound to limit, whichever comes first.
func (s *search) raise(n *node, to level, limit int) {
	if limit > impossible/2 {
		// The caller has no limit, and has only taken its other classes' totals from it.
		limit = impossible
	}
	done := func() bool { return n.level >= to || int(n.bound) >= limit || s.stopped.Load() }
	if done() {
		return
	}
	work := s.work
	if n.level == sized {
		s.scan(n, limit)
	}
	if !done() {
		stack := len(s.trials)
		c := &contest{node: *n, level: to, limit: limit, trials: s.pushTrials(n, limit)}
		s.share(len(n.set) >= sizeWorthSharing, c.step)
		s.trials = s.trials[:stack]
		n.fact = n.with(fact{int32(c.limit), c.reached})
	}
	s.remember(n, s.work-work)
}
