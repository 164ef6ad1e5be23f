package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tourney/tourney/game"
)

func TestCeilingKeepsEveryProbeThatBeatsTheLimit(t *testing.T) {
	eachList(t, func(t *testing.T, s shape, ix *Index, rules game.Rules, random *rand.Rand) {
		list, ceiling := ix.List(), newCeiling(ix)
		score := testScores(random, list.Len())["entropy"]
		for _, n := range []int{2, 9, 150} {
			set, probes := randomSet(random, list, n), randomSet(random, list, 100)
			if !ceiling.load(set) {
				continue
			}
			for lane, id := range probes {
				classes, wins := plainSplit(list, rules, ix.text(id), set)
				limit, most := int64(1), 0
				for _, class := range classes {
					limit += score.costs[len(class)]
				}
				if wins {
					most = ix.maxWins
				}
				if kept := ceiling.sift(&Pool{ids: probes}, 0, score.neededBits(n, most, limit)); !kept.has(lane) {
					t.Fatalf("%d candidates: %q is ruled out, though it scores below %d", n, ix.text(id), limit)
				}
			}
		}
	})
}

func TestCeilingRulesOutMostEnglishWords(t *testing.T) {
	ix := NewIndex(game.Builtin(), game.DefaultRules())
	random, ceiling := rand.New(rand.NewPCG(1, 1)), newCeiling(ix)
	ceiling.load(randomSet(random, ix.List(), 1000))
	const bestOpener = 4.5 // bits; the best tell a little more
	kept, n := ceiling.sift(&Pool{ids: randomSet(random, ix.List(), lanes)}, 0, bestOpener), 0
	for kept.pop() >= 0 {
		n++
	}
	if n > lanes/2 {
		t.Errorf("%d of %d probes get through", n, lanes)
	}
}

func TestTrieSpellsEachProbe(t *testing.T) {
	list, err := game.NewList([]string{"cats", "cat", "catch", "cot", "at", "cab"})
	if err != nil {
		t.Fatal(err)
	}
	ix := NewIndex(list, game.DefaultRules())
	got := ix.NewPool(ix.Probes()).trie(ix, 0, new(trie))
	for lane, id := range ix.Probes() {
		var positions []uint32
		for node := got.ends[lane]; node > 0; node = got.nodes[node-1].parent {
			positions = slices.Insert(positions, 0, uint32(got.nodes[node-1].position))
		}
		if want := ix.word(id).positions(); !slices.Equal(positions, want) {
			t.Errorf("%s is spelled %v, want %v", ix.text(id), positions, want)
		}
	}
	if want := []int{3, 4, 3, 2, 1}; !slices.Equal(got.levels, want) {
		t.Errorf("got levels of %v nodes, want %v, as neighbours share their starts", got.levels, want)
	}
}
