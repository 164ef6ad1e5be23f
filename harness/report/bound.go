package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// lowerBound says how few probes the best possible strategy could need.
func (v view) lowerBound() document.Document {
	if !v.complete() {
		return nil
	}
	secrets, total := v.Tournament.Secrets, v.bound
	// Rounding down keeps it a bound.
	bound := float64(int64(total)*1e4/int64(len(secrets))) / 1e4

	claim := fmt.Sprintf("Under these rules, no strategy can have a mean below %s on these secrets (a total of %d).", formatMean(bound), total)
	// A sample says little of the optimum, and a player that varies follows no one strategy.
	if best := v.ranked[0]; best.rank > 0 && !best.Varies && v.Coverage.Extent == record.Whole {
		if *best.Total == total {
			claim += fmt.Sprintf(" So %s is optimal.", best.Name)
		} else {
			claim += fmt.Sprintf(" So %s is at most %s from the optimum.", best.Name, formatMean(*best.Mean-bound))
		}
	}
	method := boundMethod(v.Tournament.Rules)
	if v.Coverage.Extent == record.Sample {
		method += " The bound is for the sample; a run on the whole list gives the list's."
	}
	return document.Document{document.Heading("Lower bound"), document.Paragraph(claim), document.Caption(method)}
}

// boundMethod says how [leastTotal] comes by its bound.
func boundMethod(rules record.Rules) string {
	limit := "Secrets of up to L symbols can give only (L+1)(L+2)/2 feedbacks"
	switch {
	case isWordle(rules):
		limit = "A probe of L letters that does not win can get only 3^L-L-1 rows of marks"
	case rules.Feedback != "":
		return "Method: counting. The record does not say how many replies this feedback has, so the bound only counts the secrets " +
			"that the first probe cannot win. The true optimum is usually well above it."
	}
	return "Method: counting. " + limit + ", which limits the positions that a strategy " +
		"can reach with each probe, and so the secrets that it can have won by then. The true optimum is usually well above this bound."
}

// leastTotal returns a lower bound on the total probes that any strategy needs
// for the secrets, which may be the whole list or part of it.
func leastTotal(secrets []string, rules record.Rules, wholeList bool) int {
	byLength := make(map[int][]string)
	for _, s := range secrets {
		n := utf8.RuneCountInString(s)
		byLength[n] = append(byLength[n], s)
	}
	// feedbacks bounds the feedbacks that a probe gets from the secrets of up
	// to n symbols that it does not win against.
	feedbacks := func(n int) int {
		all := (n + 1) * (n + 2) / 2 // bulls plus cows are at most n
		switch {
		case isWordle(rules):
			// All green wins, and a lone letter that is not green cannot be yellow.
			return int(min(math.Pow(3, float64(n))-float64(n+1), float64(len(secrets))))
		case rules.Feedback != "":
			return len(secrets) // for all we know, each has a reply of its own
		case rules.Probes == "list" && rules.ProbeList == "" && wholeList && len(byLength) == 1:
			// With equal lengths, n bulls win, and n-1 leave no room for a cow.
			return all - 2
		case rules.Win == "prefix":
			return all - 1 // n bulls win
		}
		return all
	}
	if !rules.TellLength {
		return leastInTree(byLength, feedbacks, mostWon(secrets, rules))
	}
	total := 0
	for n, words := range byLength {
		total += leastInTree(map[int][]string{n: words}, feedbacks, mostWon(words, rules))
	}
	return total
}

// leastInTree bounds the total for secrets that share one decision tree, in
// which m probes win against at most won[m] of them.
//
// The secrets of up to n symbols pass through at most 1 + f + ... + f^(d-1)
// positions in their first d probes, where f is feedbacks(n). So all of them
// but won[that many] need a further probe. Each n gives such a count, and the
// largest holds. The total is the sum, over d, of the games longer than d.
func leastInTree(byLength map[int][]string, feedbacks func(n int) int, won []int) int {
	all := len(won) - 1
	longerThan := make([]int, all) // games, by d
	secrets := 0
	for _, n := range slices.Sorted(maps.Keys(byLength)) {
		secrets += len(byLength[n])
		positions, level := 0, 1
		for d := 0; won[positions] < secrets; d++ {
			longerThan[d] = max(longerThan[d], secrets-won[positions])
			positions = min(positions+level, all)
			level = min(level*min(feedbacks(n), all), all)
		}
	}
	total := 0
	for _, games := range longerThan {
		total += games
	}
	return total
}

// mostWon returns, for each m up to the number of secrets, the most that m
// probes can win against.
//
// Under the prefix rule, a probe wins against a chain of secrets of which each
// begins the next. The best m chains of a forest are the m longest of those
// that remain when every word goes to the longest chain that passes through it.
func mostWon(secrets []string, rules record.Rules) []int {
	chains := slices.Repeat([]int{1}, len(secrets))
	if rules.Win == "prefix" {
		chains = prefixChains(secrets)
	}
	won := make([]int, len(secrets)+1)
	for m, chain := range chains {
		won[m+1] = won[m] + chain
	}
	return won
}

// prefixChains returns the lengths of those chains, the longest first, and
// then zeros up to the number of secrets.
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
	// chains[i] is the chain that starts at i, until i's parent takes it over
	// and leaves in its place the shorter one that it had.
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
