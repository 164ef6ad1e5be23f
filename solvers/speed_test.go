package solvers

import (
	"fmt"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/kernel"
)

// BenchmarkAgainstPlainLoop plays every game of the built-in list on one
// thread, and reports how many times as long a loop over game.Score would take
// to choose the same probes.
func BenchmarkAgainstPlainLoop(b *testing.B) {
	config := game.Config{Words: game.Builtin(), Rules: game.DefaultRules()}
	for _, spec := range []string{"entropy", "minimax", "expected-size", "most-parts"} {
		for _, kernel := range kernel.Available() {
			config.Kernel = kernel.Name
			b.Run(spec+"/"+kernel.Name, func(b *testing.B) {
				rate := plainRate(config.Words)
				var played games
				for b.Loop() {
					played = play(b, spec, config)
				}
				seconds, pairs := b.Elapsed().Seconds()/float64(b.N), plainPairs(played)
				rate = max(rate, plainRate(config.Words))
				b.ReportMetric(pairs/seconds/1e9, "pairs/ns")
				b.ReportMetric(pairs/rate/seconds, "x-plain")
			})
		}
	}
}

// plainRate returns the pairs that a plain loop scores and tallies in a second.
func plainRate(list *game.List) float64 {
	var sizes [game.MaxWordLength + 1][game.MaxWordLength + 1]int
	words, start, pairs := list.Words(), time.Now(), 0
	for ; time.Since(start) < time.Second; pairs += len(words) {
		probe := words[pairs/len(words)*7919%len(words)]
		for _, secret := range words {
			f := game.Score(probe, secret)
			sizes[f.Bulls][f.Cows]++
		}
	}
	return float64(pairs) / time.Since(start).Seconds()
}

// plainPairs returns the pairs that a plain ranking scores for these games:
// the whole list against each position's candidates, but for positions where a
// candidate tells all others apart.
func plainPairs(played games) (pairs float64) {
	type position struct {
		candidates, probesLeft int
	}
	positions := map[string]position{}
	for secret, probes := range played {
		history := ""
		for i, probe := range probes {
			p := positions[history]
			positions[history] = position{p.candidates + 1, p.probesLeft + len(probes) - i}
			history += fmt.Sprint(game.Score(probe, secret))
		}
	}
	for _, p := range positions {
		if p.probesLeft > 2*p.candidates-1 {
			pairs += float64(p.candidates) * float64(len(played))
		}
	}
	return pairs
}
