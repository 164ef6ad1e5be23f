package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tourney/tourney/harness/report"
	"github.com/tourney/tourney/solvers"
)

// A bench is one published run. It gives NAME.json, NAME.md, and NAME.svg if
// it has a chart.
type bench struct {
	name    string
	args    []string // tourney's arguments, apart from the list, the players and the output file
	codes   string   // the value of --codes, or empty for the built-in list
	players []string
	chart   report.Chart
}

// allBenches lists every run that results/ holds. It takes the players from package solvers, so a
// new player is published without a change here.
func allBenches() []bench {
	run := []string{"run"}
	// linear fails on any real list, and optimal finishes only on small ones.
	all, most := playersBut("linear"), playersBut("linear", "optimal")
	// inventor knows only bulls and cows.
	wordle, marking := []string{"run", "--feedback", "wordle"}, playersBut("linear", "optimal", "inventor")
	benches := []bench{
		{name: "built-in", args: run, players: most, chart: report.Distribution},
		{name: "mastermind-4x6", args: run, players: all, codes: "4x6"},
		{name: "mastermind-4x7", args: run, players: all, codes: "4x7"},
		{name: "mastermind-5x8", args: run, players: most, codes: "5x8"},
		{name: "digits-5040", args: []string{"run", "--setup-budget", "2m"}, players: all, codes: "4x10:distinct"},
		{name: "wordle", args: wordle, players: marking},
		{name: "wordle-hard", args: append(slices.Clip(wordle), "--hard"), players: marking},
		{name: "crossword", args: []string{"crossword", "bench", "--jobs", "1", "--repeat", "5"}},
	}
	if ladder := effortLadder(0.25, 0.5, 1, 2); ladder != nil {
		benches = append(benches, bench{
			name:    "effort",
			args:    []string{"run", "--setup-budget", "5m", "--call-budget", "1m"},
			players: append([]string{"entropy"}, ladder...),
			chart:   report.ProbesAgainstTime,
		})
	}
	return benches
}

func playersBut(left ...string) []string {
	var names []string
	for _, s := range solvers.Strategies() {
		if !slices.Contains(left, s.Name) {
			names = append(names, s.Name)
		}
	}
	return names
}

// effortLadder returns each player that takes an effort, at these multiples of
// its default.
func effortLadder(multiples ...float64) []string {
	var specs []string
	for _, s := range solvers.Strategies() {
		options, _ := s.Options() // it cannot fail for a built-in player
		for _, o := range options {
			if usual, err := strconv.ParseFloat(o.Default, 64); o.Name == "effort" && err == nil {
				for _, m := range multiples {
					specs = append(specs, fmt.Sprintf("%s:effort=%d", s.Name, max(int(m*usual), 1)))
				}
			}
		}
	}
	return slices.Compact(specs)
}
