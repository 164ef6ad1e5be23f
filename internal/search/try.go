package search

import "slices"

// try bounds a node's total under one probe, at a level or by limit at least,
// and reports whether the bound is exact. Unless it is nil, watch is told of
// the lower bounds on the way.
//
// Most probes are refuted: the bounds of their classes add up to the limit. So
// cheap bounds on all classes come before dear ones on any, and small classes,
// which give most for their work, before large ones.
func (s *search) try(n *node, probe int, to level, limit int, watch func(int)) (total int, exact bool) {
	members, nodes := len(s.members), len(s.nodes)
	s.countProbe(probe, 1)
	defer func() {
		s.members, s.nodes = s.members[:members], s.nodes[:nodes]
		s.countProbe(probe, -1)
	}()

	classes, total := s.split(n, probe)
	past := s.pastAfter(n.past, probe)
	for i := len(classes) - 1; i >= 0 && total < limit; i-- {
		class := &classes[i]
		total -= int(class.bound)
		class.past = past
		s.recall(class)
		total += int(class.bound)
	}

	// round raises each class, by as much as its part of the gap up to the limit.
	round := func(to level, part func(class *node, gap int) int) {
		for i := 0; i < len(classes) && total < limit; i++ {
			if class := &classes[i]; class.level != solved {
				before := int(class.bound)
				s.raise(class, to, before+part(class, limit-total))
				if total += int(class.bound) - before; watch != nil {
					watch(total)
				}
			}
		}
	}
	whole := func(_ *node, gap int) int { return gap }
	round(scanned, whole)
	if to.next() > scanned && total < limit {
		if limit < impossible && s.width == 0 {
			// To prove a bound a little below a class's total is far cheaper than to
			// solve it. So each class is first asked only for a share, by its size.
			unasked := openMembers(classes)
			round(to.next(), func(class *node, gap int) int {
				share := (gap*len(class.set) + unasked - 1) / unasked
				unasked -= len(class.set)
				return share
			})
		}
		round(to.next(), whole)
	}
	return total, total < limit && openMembers(classes) == 0
}

// openMembers returns the number of candidates in the classes that are not solved.
func openMembers(classes []node) (members int) {
	for i := range classes {
		if classes[i].level != solved {
			members += len(classes[i].set)
		}
	}
	return members
}

// split pushes onto the stacks those classes of a probe whose size does not
// settle them, the smallest first. It also returns the probe's bound.
func (s *search) split(n *node, probe int) (classes []node, bound int) {
	each, sizes := s.gather(s.scratchClasses, n.set, probe), s.sizes
	for _, class := range each {
		sizes[class]++
	}
	sizes[won] = 0
	occurring := each
	if len(each) > s.classes {
		occurring = s.everyClass
	}

	// An open class is its size and its number in one integer, for sorting.
	open, costs := s.scratchSet[:0], s.costsAt(n.depth-1)
	bound = len(n.set)
	for _, class := range occurring {
		size := sizes[class]
		sizes[class] = 0
		if bound += int(costs[size].floor); !s.isExact(int(size)) {
			open = append(open, (size-1)<<16|int32(class))
		}
	}
	slices.Sort(open)

	// For now, sizes holds where a class's next member goes. Those of settled
	// classes go to the start, and are never read.
	start, first, end := len(s.members), len(s.nodes), int32(len(n.set))
	s.members = slices.Grow(s.members, 2*len(n.set))[:start+2*len(n.set)]
	members := s.members[start:]
	for _, o := range open {
		size := o>>16 + 1
		sizes[uint16(o)] = end
		s.nodes = append(s.nodes, node{set: members[end : end+size], depth: n.depth - 1})
		end += size
	}
	for i, class := range each {
		members[sizes[class]] = n.set[i]
		sizes[class]++
	}
	clear(sizes)
	classes = s.nodes[first:]
	for i := range classes {
		s.size(&classes[i])
	}
	s.work += len(n.set)
	return classes, bound
}
