package lint

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword"
)

func randomWord(alphabet []rune, shortest, longest int, random *rand.Rand) string {
	word := make([]rune, shortest+random.IntN(longest-shortest+1))
	for i := range word {
		word[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(word)
}

// edits returns every string that one edit makes of a word.
func edits(word string, alphabet []rune) (all []string) {
	w := []rune(word)
	for i := range len(w) + 1 {
		head, tail := string(w[:i]), w[i:]
		for _, c := range alphabet {
			all = append(all, head+string(c)+string(tail), head+string(c)+string(tail[min(1, len(tail)):]))
		}
		if len(tail) > 0 {
			all = append(all, head+string(tail[1:]))
		}
		if len(tail) > 1 {
			all = append(all, head+string(tail[1])+string(tail[0])+string(tail[2:]))
		}
	}
	return all
}

func TestNearMissesAreTheBestOfAllEdits(t *testing.T) {
	alphabet, random := []rune("abéèж"), rand.New(rand.NewPCG(1, 2))
	d := dictionary("")
	for range 1500 {
		d.Add(randomWord(alphabet, 2, 6, random), random.IntN(3))
	}
	index, found := newNearIndex(d), 0
	for range 3000 {
		answer := randomWord(alphabet, 2, 7, random)
		if d.Contains(answer) {
			continue
		}
		want := slices.DeleteFunc(edits(answer, alphabet), func(w string) bool { return !d.Contains(w) })
		misfit := func(w string) int { return (utf8.RuneCountInString(w) - utf8.RuneCountInString(answer) + 3) % 3 }
		slices.SortFunc(want, func(a, b string) int {
			x, _ := d.Score(a)
			y, _ := d.Score(b)
			return cmp.Or(misfit(a)-misfit(b), y-x, strings.Compare(a, b))
		})
		want = slices.Compact(want)
		want = want[:min(len(want), maxNearMisses)]
		if got := index.misses(answer); !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", answer, got, want)
		}
		found += len(want)
	}
	if found < 1000 {
		t.Errorf("only %d near misses were compared", found)
	}
}

// BenchmarkNearMisses searches 500,000 words of the twelve commonest letters,
// which have more neighbours than real words do.
func BenchmarkNearMisses(b *testing.B) {
	alphabet, random := []rune("etaoinshrdlu"), rand.New(rand.NewPCG(1, 2))
	d := crossword.NewDictionary(crossword.Options{})
	for d.Len() < 500_000 {
		d.Add(randomWord(alphabet, 3, 15, random), crossword.DefaultScore)
	}
	index := newNearIndex(d)
	for b.Loop() {
		index.misses(randomWord(alphabet, 3, 15, random) + "z")
	}
}
