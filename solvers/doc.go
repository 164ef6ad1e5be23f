// Package solvers holds the built-in players, each described by a [Strategy]. A program
// can make its own from a cost function with [ByClassCost], and give any player options
// with [WithOptions].
//
// A candidate is a word that fits all feedback so far. A probe splits the candidates into
// classes by feedback, and those that it wins against count as one more class, of size
// one. Ties go to a probe that can win now, and then to the earlier word of
// [game.Rules.ProbeWords].
//
// Every player's games depend on the list, the rules, its options and the seed alone.
// Scores are integers, and effort is counted in steps and not in time, so neither the
// kernel nor the machine changes a probe.
//
// To add a built-in player, write it in a file of its own, and list it with one line in
// [Strategies]. The shortest model is greedy.go, and optimal.go shows an option.
package solvers
