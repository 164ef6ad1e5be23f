package tournament

import (
	"math"

	"github.com/tourney/tourney/harness/internal/runner"
)

// falseAlarms is the number of runs in which an honest player is accused at most once.
const falseAlarms = 1000

// An evidence counts the trials of a [memoryTest]. Early wins on new words are For
// the charge that the player remembers, and those on repeated words are Against it.
//
// For an honest player, each early win is one or the other by a fair coin. Think of a
// gambler who starts with 1, and bets each time that it will be For. The game is fair,
// so the chance that the gambler's wealth ever reaches x is at most 1/x (Ville's
// inequality). That holds however the words are chosen, whenever the test stops, and
// however often it is interrupted and resumed.
type evidence runner.Inquiry

// add counts a trial.
func (e *evidence) add(wonEarly, repeated bool) {
	e.Trials++
	switch {
	case wonEarly && repeated:
		e.Against++
	case wonEarly:
		e.For++
	}
}

// wealth is that of a gambler with two equal purses. The whole of the first is staked
// on every bet, which catches a perfect memory in 11 early wins. Only half of the
// second is, so that it also grows against a memory with gaps.
func (e evidence) wealth() float64 {
	after := func(stake float64) float64 {
		return math.Pow(1+stake, float64(e.For)) * math.Pow(1-stake, float64(e.Against))
	}
	return (after(1) + after(0.5)) / 2
}

// convicts reports whether the player remembers. Each of several shards may test it,
// and any one decides for the merged run, so they share the risk of a false alarm.
func (e evidence) convicts(shards int) bool { return e.wealth() >= float64(falseAlarms*shards) }

// acquits reports whether further trials are not worth their games. A run of more
// secrets can afford more, and so is less likely to miss a memory with gaps.
func (e evidence) acquits(secrets int) bool {
	return e.wealth() < 1/float64(min(max(secrets, 20), 1000))
}
