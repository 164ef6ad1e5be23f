package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/tourney/tourney/internal/kernel/census"
)

// A move is a probe to try, with what the sizes of its classes say of it.
type move struct {
	probe   int32
	bound   int32 // on the total
	guess   int32
	largest int32 // the size of the largest class
}

// noProbe is the probe of a move that was not found.
const noProbe = -1

// compareMoves puts the more promising move first.
func compareMoves(a, b move) int {
	return cmp.Or(int(a.bound-b.bound), int(a.guess-b.guess), int(a.probe-b.probe))
}

// rate returns the move that a probe makes at a node.
func (s *search) rate(n *node, probe int) move {
	classes, sizes := s.gather(s.scratchClasses, n.set, probe), s.sizes
	for _, class := range classes {
		sizes[class]++
	}
	if len(classes) > s.classes {
		classes = s.everyClass
	}
	return s.moveOf(n, probe, sizes, classes)
}

// rateAll is rate for every probe. It reads the matrix along its rows, which on
// a large set is several times as fast.
func (s *search) rateAll(n *node) []move {
	moves := make([]move, len(s.probes))
	if s.high != nil {
		for probe := range moves {
			moves[probe] = s.rate(n, probe)
		}
		return moves
	}
	sizes := new([census.Block][math.MaxUint8 + 2]int32) // an odd length spreads them over the cache
	rows := make([][census.Block]uint8, len(n.set))
	for first := 0; first < len(moves); first += census.Block {
		// In a loop of their own, the waits for memory overlap.
		for i, secret := range n.set {
			rows[i] = [census.Block]uint8(s.cells[int(secret)*s.stride+first:])
		}
		for lane := 0; lane < census.Block; lane += 4 {
			a, b, c, d := &sizes[lane], &sizes[lane+1], &sizes[lane+2], &sizes[lane+3]
			for i := range rows {
				classes := (*[4]uint8)(rows[i][lane:])
				a[classes[0]]++
				b[classes[1]]++
				c[classes[2]]++
				d[classes[3]]++
			}
		}
		for lane := range min(census.Block, len(moves)-first) {
			moves[first+lane] = s.moveOf(n, first+lane, sizes[lane][:], s.everyClass)
		}
	}
	return moves
}

// moveOf returns the move of a probe from the sizes of its classes, and clears
// those. A class that is named again then adds nothing.
func (s *search) moveOf(n *node, probe int, sizes []int32, classes []uint16) move {
	sizes[won] = 0
	bound, guess, largest, costs := len(n.set), int32(0), int32(0), s.costsAt(n.depth-1)
	for _, class := range classes {
		size := sizes[class]
		sizes[class] = 0
		bound, guess, largest = bound+int(costs[size].floor), guess+costs[size].guess, max(largest, size)
	}
	s.work += len(n.set)
	return move{int32(probe), int32(min(bound, impossible)), guess, largest}
}

// eachMove visits the legal moves whose bound is below limit, one of each that
// the symmetry links. Each visit returns the limit from then on. Unless
// withCandidates, it leaves out the probes that are candidates.
func (s *search) eachMove(n *node, limit int, withCandidates bool, visit func(move) int) {
	size, rest := len(n.set), n.set
	set := append(s.scratchSet[:0], n.set...)
	for block, probes := range s.legal(n) {
		var candidates uint64
		for ; len(rest) > 0 && int(s.column[rest[0]]) < (block+1)*census.Block; rest = rest[1:] {
			candidates |= 1 << (s.column[rest[0]] % census.Block)
		}
		if !withCandidates {
			probes &^= candidates
		}
		if n.past != nil {
			probes &^= n.past.blocks[block].followers.Load()
		}
		if probes != 0 && s.census != nil {
			// A probe counts once in each game, and a class of k needs 2k-1 more at
			// least. So with c classes the total is 3*size-c, less one if it can win.
			need := 3*size - limit + 1
			if n.depth == 2 {
				need = max(need, size)
			}
			enough, nearly := s.census.Sift(block, set, need)
			probes &= enough | nearly&candidates
			s.work += size
		}
		for probes = s.leaders(n.past, block, probes); probes != 0; probes &= probes - 1 {
			probe := block*census.Block + bits.TrailingZeros64(probes)
			if m := s.rate(n, probe); int(m.bound) < limit && int(m.largest) < size {
				if limit = visit(m); limit <= s.leastBound(n, withCandidates) {
					return
				}
			}
		}
	}
}

// leastBound returns a bound that no move is below.
func (s *search) leastBound(n *node, withCandidates bool) int {
	if s.plain && !withCandidates {
		return 2 * len(n.set)
	}
	return int(s.costsAt(n.depth)[len(n.set)].floor)
}

// pushMoves pushes the moves to try at a node onto the stack, the best first.
func (s *search) pushMoves(n *node, limit int) []move {
	// The best few are mostly close to the node's bound, and the closer the limit,
	// the sooner the census is done with the others.
	if near := int(n.bound) + 2 + len(n.set)/8; s.width > 0 && near < limit {
		moves := s.pushMovesBelow(n, near)
		if len(moves) == s.width {
			return moves
		}
		s.moves = s.moves[:len(s.moves)-len(moves)]
	}
	return s.pushMovesBelow(n, limit)
}

func (s *search) pushMovesBelow(n *node, limit int) []move {
	first := len(s.moves)
	keepBest := func() {
		slices.SortFunc(s.moves[first:], compareMoves)
		if s.width > 0 && len(s.moves)-first >= s.width {
			s.moves = s.moves[:first+s.width]
			limit = int(s.moves[len(s.moves)-1].bound) + 1
		}
	}
	s.eachMove(n, limit, true, func(m move) int {
		if s.moves = append(s.moves, m); s.width > 0 && (len(s.moves)-first)/2 >= s.width {
			keepBest()
		}
		return limit
	})
	keepBest()
	return s.moves[first:]
}
