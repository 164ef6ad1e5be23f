package kernel

// This file answers which words win against which. That takes work only under the prefix
// rule, by which "cats" wins against the secret "cat".

import (
	"slices"
	"strings"
)

// sortWords sets the index's fields sorted, rank, prefix and maxWins. It walks the words
// in byte order, with a stack of those that the current word starts with.
func (ix *Index) sortWords() {
	ix.sorted, ix.rank = ix.Probes(), make([]int32, ix.list.Len())
	slices.SortFunc(ix.sorted, func(a, b int32) int { return strings.Compare(ix.text(a), ix.text(b)) })
	ix.prefix = make([]int32, ix.list.Len())
	prefixes := []int32{-1}
	for rank, id := range ix.sorted {
		ix.rank[id] = int32(rank)
		for len(prefixes) > 1 && !strings.HasPrefix(ix.text(id), ix.text(prefixes[len(prefixes)-1])) {
			prefixes = prefixes[:len(prefixes)-1]
		}
		ix.prefix[id], ix.maxWins = prefixes[len(prefixes)-1], max(ix.maxWins, len(prefixes))
		prefixes = append(prefixes, id)
	}
}

// longestPrefix returns the longest other word that a word wins against, or -1.
func (ix *Index) longestPrefix(id int32) int32 {
	if !ix.prefixWins {
		return -1
	}
	return ix.prefix[id]
}

// Winners returns the words that win against at least one of the candidates.
// The caller must not change the result.
func (ix *Index) Winners(candidates []int32) []int32 {
	if !ix.prefixWins {
		return candidates
	}
	var winners []int32
	for _, id := range candidates {
		for _, longer := range ix.sorted[ix.rank[id]:] {
			if !strings.HasPrefix(ix.text(longer), ix.text(id)) {
				break
			}
			winners = append(winners, longer)
		}
	}
	slices.Sort(winners)
	return slices.Compact(winners)
}

// Nested returns how many of the candidates are a prefix of another one, or 0 unless the
// prefix rule holds. No probe wins against more than Nested+1 of the candidates.
func (ix *Index) Nested(candidates []int32) (n int) {
	if ix.maxWins == 1 || len(candidates) < 2 {
		return 0
	}
	ranks := make([]int32, len(candidates))
	for i, id := range candidates {
		ranks[i] = ix.rank[id]
	}
	slices.Sort(ranks)
	for i, rank := range ranks[1:] {
		if strings.HasPrefix(ix.text(ix.sorted[rank]), ix.text(ix.sorted[ranks[i]])) {
			n++
		}
	}
	return n
}

// LeastTotal returns a lower bound on the probes that all games against the candidates
// need together. The first probe ends at most Nested+1 games, and each other game needs at
// least two probes.
func (ix *Index) LeastTotal(candidates []int32) int {
	return 2*len(candidates) - 1 - ix.Nested(candidates)
}
