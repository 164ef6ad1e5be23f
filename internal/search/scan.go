package search

// candidatesFirstTo is the size up to which a scan tries the candidates before
// all other probes. In a set this small, one of them is often the best.
const candidatesFirstTo = 16

// scanMargin is how far above the limit a scan still looks for the best trial,
// since the next limit for the same set is often a little higher.
const scanMargin = 2

// glance solves a node if one of its candidates leaves at most one pair. No
// other probe can beat that, as it needs two probes in every game.
func (s *search) glance(n *node) {
	if !s.plain {
		return
	}
	best := s.bestCandidate(n)
	n.bound = max(n.bound, min(best.bound, int32(2*len(n.set))))
	if best.bound == n.bound && s.isExact(int(best.largest)) {
		n.level = solved
	}
}

// bestCandidate returns the best trial whose probe is a candidate.
func (s *search) bestCandidate(n *node) trial {
	best := trial{probe: noProbe, bound: impossible}
	for _, secret := range n.set {
		if m := s.rate(n, int(s.column[secret])); m.bound < best.bound {
			if best = m; int(m.bound) == s.leastBound(n, true) {
				break
			}
		}
	}
	return best
}

// scan raises a node's bound to that of its best trial, and returns that trial.
// If that is well above limit, it finds none, and leaves the node's level as it is.
func (s *search) scan(n *node, limit int) trial {
	best := trial{probe: noProbe, bound: int32(min(limit+scanMargin, impossible))}
	candidatesFirst := len(n.set) <= candidatesFirstTo
	if candidatesFirst {
		if m := s.bestCandidate(n); m.bound < best.bound {
			best = m
		}
	}
	if int(best.bound) > s.leastBound(n, !candidatesFirst) {
		s.eachTrial(n, int(best.bound), !candidatesFirst, func(m trial) int {
			best = m
			return int(m.bound)
		})
	}

	n.bound = max(n.bound, best.bound)
	switch {
	case best.probe == noProbe:
	case s.isExact(int(best.largest)):
		n.level = solved
	default:
		n.level = max(n.level, scanned)
	}
	return best
}
