package anneal

import (
	"math/rand/v2"
	"testing"

	"github.com/tourney/tourney/game"
)

// The score that a draft keeps up to date must be that of the probe it spells.
func TestDraftScoreEqualsScore(t *testing.T) {
	words := []string{"a", "an", "and", "ant", "ants", "nana", "tan", "stand", "dad", "sands", "ñandú"}
	costs := make([]int64, len(words)+1)
	for size := range costs {
		costs[size] = int64(size * (size + 3))
	}
	for _, win := range []game.WinRule{game.WinExact, game.WinPrefix} {
		d, random := newDraft(NewSet(words, costs, win == game.WinPrefix)), rand.New(rand.NewPCG(1, 2))
		for range 5000 {
			if d.step(random); random.IntN(3) == 0 {
				d.revert()
			}
			d.keep()

			probe, sizes := d.spell(d.head, d.copies), map[game.Feedback]int{}
			for _, secret := range words {
				if win == game.WinExact || !(game.Rules{Win: win}).Wins(probe, secret) {
					sizes[game.Score(probe, secret)]++
				}
			}
			var want int64
			for _, size := range sizes {
				want += costs[size]
			}
			if got := d.value(); got != want {
				t.Fatalf("%q under the %s rule: got %d, want %d", probe, win, got, want)
			}
		}
	}
}

func TestSearchUsesATail(t *testing.T) {
	// One letter tells three of these apart only as a bull, a cow and neither.
	costs := []int64{0, 1, 4, 9}
	probe, score := NewSet([]string{"a", "b", "c"}, costs, false).Search(t.Context(), 0, 1000, 3,
		rand.New(rand.NewPCG(3, 4)))
	if score != 3 || len(probe) != 2 {
		t.Errorf("got %q with the score %d, want two letters with the score 3", probe, score)
	}
}

func TestSpreadSetsHeavyWordsApart(t *testing.T) {
	// Words of one letter fall in three classes at most: a bull, a cow and neither.
	words := []string{"a", "b", "c", "d", "e", "f"}
	set := NewSet(words, make([]int64, len(words)+1), false)
	for heavy, word := range words {
		weights := []int32{1, 1, 1, 1, 1, 1}
		weights[heavy] = 10
		probe, sizes := set.Spread(t.Context(), weights, 0, 2000, rand.New(rand.NewPCG(3, 4))), map[game.Feedback]int{}
		for _, secret := range words {
			sizes[game.Score(probe, secret)]++
		}
		if len(sizes) != 3 || sizes[game.Score(probe, word)] != 1 {
			t.Errorf("with %q heavy, %q gives the classes %v", word, probe, sizes)
		}
	}
	if first, second := set.TakeWork(), set.TakeWork(); first <= 0 || second != 0 {
		t.Errorf("the work is %d, and then %d", first, second)
	}
}
