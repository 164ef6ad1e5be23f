package tournament

import (
	"math"

	"github.com/tourney/tourney/harness/internal/runner"
)

// falseAlarms sets the risk of a false accusation: an honest player is accused in at most one of
// this many runs.
const falseAlarms = 1000

// An evidence counts the trials of a [memoryTest], which asks whether a player remembers the
// secrets of earlier games. A win is early if another word was still a candidate. For counts the
// early wins on words that were new to the player, and Against those on words that it had played
// before.
//
// For an honest player, a fair coin decides in which of the two counts an early win falls. Think
// of a gambler who starts with 1, and bets each time that it will be For. The game is fair, so the
// chance that the gambler's wealth ever reaches x is at most 1/x (Ville's inequality). That holds
// however the words are chosen, whenever the test stops, and however often it is interrupted and
// resumed.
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

// wealth returns what the gambler owns after the trials so far. The gambler splits the money into
// two equal purses. The whole first purse is staked on every bet, which catches a perfect memory
// in 11 early wins. Only half of the second is staked, so that it survives a lost bet, and also
// grows against a player that remembers only some secrets.
func (e evidence) wealth() float64 {
	after := func(stake float64) float64 {
		return math.Pow(1+stake, float64(e.For)) * math.Pow(1-stake, float64(e.Against))
	}
	return (after(1) + after(0.5)) / 2
}

// convicts reports whether the evidence shows that the player remembers. Each shard of a run may
// make the test, and one conviction decides for the merged run. So the threshold grows with the
// number of shards.
func (e evidence) convicts(shards int) bool { return e.wealth() >= float64(falseAlarms*shards) }

// acquits reports whether the gambler has lost so much that the test can stop. A run with more
// secrets can afford a longer test, so its threshold is lower, and it is less likely to miss a
// player that remembers only some secrets.
func (e evidence) acquits(secrets int) bool {
	return e.wealth() < 1/float64(min(max(secrets, 20), 1000))
}
