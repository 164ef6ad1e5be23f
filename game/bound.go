package game

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file computes a lower bound on the probes that any strategy needs, by counting.
// A probe can get only so many different replies. That limits the positions that a
// strategy can reach in d probes, and so the secrets that it can have won by then.

// LeastTotal returns a lower bound on the probes that any strategy needs to win against
// all the secrets, summed over their games. The best strategy usually needs well more.
// wholeList says that the secrets are the whole word list, and not just a part of it.
func (r Rules) LeastTotal(secrets []string, wholeList bool) int {
	byLength := make(map[int][]string)
	for _, s := range secrets {
		n := utf8.RuneCountInString(s)
		byLength[n] = append(byLength[n], s)
	}
	// We know that every probe is as long as the secrets only if it must be one of them.
	sameLength := r.Probes == ProbesList && r.ProbeList == nil && wholeList && len(byLength) == 1
	replies := func(n int) int {
		most := float64(len(secrets)) // at worst, each secret gives a reply of its own
		if bound := r.traits().replies; bound != nil {
			most = min(most, bound(n, r.Win, sameLength))
		}
		return int(most)
	}
	if !r.TellLength {
		return leastInTree(byLength, replies, r.mostWon(secrets))
	}
	// A player that is told the length has a separate decision tree for each length.
	total := 0
	for n, words := range byLength {
		total += leastInTree(map[int][]string{n: words}, replies, r.mostWon(words))
	}
	return total
}

// leastInTree returns the bound for secrets that share one decision tree. The secrets of
// up to n symbols give a probe at most replies(n) different replies without a win, and m
// probes win against at most won[m] secrets.
//
// The total of all games is the sum, over d = 0, 1, 2, ..., of the games that are longer
// than d probes. In their first d probes, the secrets of up to n symbols pass through at
// most m = 1 + f + ... + f^(d-1) positions, where f is replies(n). Each position has one
// probe, so all but won[m] of those secrets have a longer game. Every n gives such a
// count, and we take the largest.
func leastInTree(byLength map[int][]string, replies func(n int) int, won []int) int {
	all := len(won) - 1
	longerThan := make([]int, all) // by d: the games that take more than d probes
	secrets := 0
	for _, n := range slices.Sorted(maps.Keys(byLength)) {
		secrets += len(byLength[n])
		positions, level := 0, 1
		for d := 0; won[positions] < secrets; d++ {
			longerThan[d] = max(longerThan[d], secrets-won[positions])
			positions = min(positions+level, all)
			level = min(level*min(replies(n), all), all)
		}
	}
	total := 0
	for _, games := range longerThan {
		total += games
	}
	return total
}

// mostWon returns, for each m from 0 to the number of secrets, the most secrets that m
// probes can win against.
//
// That is m, except under the prefix rule. There one probe wins against a whole chain of
// secrets, each of which begins the next: "cats" wins against "ca", "cat" and "cats". The
// best m probes take the m longest of the chains that [prefixChains] finds.
func (r Rules) mostWon(secrets []string) []int {
	chains := slices.Repeat([]int{1}, len(secrets))
	if r.Win == WinPrefix {
		chains = prefixChains(secrets)
	}
	won := make([]int, len(secrets)+1)
	for m, chain := range chains {
		won[m+1] = won[m] + chain
	}
	return won
}

// prefixChains divides the secrets into chains, in which each secret begins the next.
// A secret that begins several chains joins the longest. The result has the lengths of the
// chains, the longest first, and then zeros up to the number of secrets.
func prefixChains(secrets []string) []int {
	sorted := slices.Sorted(slices.Values(secrets))
	parent := make([]int, len(sorted)) // the longest secret that begins each, or -1
	for i, s := range sorted {
		p := i - 1
		for p >= 0 && !strings.HasPrefix(s, sorted[p]) {
			p = parent[p]
		}
		parent[i] = p
	}
	// Children come after their parents, so we go backwards. chains[i] first becomes the
	// length of the longest chain that starts at i. If that beats what the parent has so far,
	// the parent takes it, and slot i keeps the parent's shorter chain, which is now complete.
	chains := make([]int, len(sorted))
	for i := len(sorted) - 1; i >= 0; i-- {
		chains[i]++
		if p := parent[i]; p >= 0 && chains[i] > chains[p] {
			chains[i], chains[p] = chains[p], chains[i]
		}
	}
	slices.SortFunc(chains, func(a, b int) int { return cmp.Compare(b, a) })
	return chains
}
