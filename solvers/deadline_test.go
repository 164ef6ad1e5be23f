package solvers

import (
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
)

func TestGoalWorstLeavesFewerLongGames(t *testing.T) {
	if testing.Short() {
		t.Skip("it mostly computes, which is slow under the race detector")
	}
	t.Parallel()
	var words []string
	for _, word := range game.Builtin().Words() {
		if len(word) <= 4 && word < "e" {
			words = append(words, word)
		}
	}
	config := configFor(t, words)
	plain, worst := play(t, "inventor:effort=1", config), play(t, "inventor:effort=1,goal=worst", config)
	_, longest := plain.total()
	long := func(all games) (n int) {
		for _, probes := range all {
			if len(probes) >= longest {
				n++
			}
		}
		return n
	}
	t.Log(len(words), longest, long(plain), long(worst))
	if len(worst) != len(words) || long(worst) >= long(plain) {
		t.Errorf("%d games are won; %d take %d probes or more, against %d with goal=total", len(worst), long(worst),
			longest, long(plain))
	}
}

func TestGoalWorstPlaysUnderEveryRule(t *testing.T) {
	t.Parallel()
	config := configFor(t, strings.Fields("a an and ant ants ñandú tan stand dad sands b c d e f g h i"))
	for _, config.Rules = range everyRule() {
		if config.Rules.Probes == game.ProbesList {
			continue
		}
		first := play(t, "inventor:effort=1,goal=worst", config)
		if len(first) != config.Words.Len() || !sameGames(first, play(t, "inventor:effort=1,goal=worst", config)) {
			t.Errorf("under %+v, want every game won, and the same games twice", config.Rules)
		}
	}
}
