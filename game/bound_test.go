package game

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// everyString returns every string of the symbols that has the given length.
func everyString(symbols string, length int) []string {
	words := []string{""}
	for range length {
		var longer []string
		for _, w := range words {
			for _, c := range symbols {
				longer = append(longer, w+string(c))
			}
		}
		words = longer
	}
	return words
}

func TestBoundIsBelowPublishedOptima(t *testing.T) {
	distinct := slices.DeleteFunc(everyString("0123456789", 4), func(w string) bool {
		return len(slices.Compact(slices.Sorted(strings.SplitSeq(w, "")))) < 4
	})
	for _, c := range []struct {
		secrets       []string
		want, optimum int
	}{
		// With 13 feedbacks, 1, 13, 169 and 2197 secrets can fall to probes 1 to 4.
		{everyString("123456", 4), 1 + 2*13 + 3*169 + 4*1113, 5625},
		{everyString("1234567", 4), 1 + 2*13 + 3*169 + 4*2197 + 5*21, 11228},
		{distinct, 1 + 2*13 + 3*169 + 4*2197 + 5*2660, 26274},
	} {
		got := Rules{Win: WinExact, Probes: ProbesList}.LeastTotal(c.secrets, true)
		if got != c.want || got > c.optimum {
			t.Errorf("%d secrets: the bound is %d, want %d, below the optimum of %d", len(c.secrets), got, c.want,
				c.optimum)
		}
	}
}

// optimum returns the least total for the secrets by trying every probe.
func optimum(secrets, probes []string, rules Rules, known map[string]int) int {
	key := strings.Join(secrets, " ")
	if total, ok := known[key]; ok {
		return total
	}
	best := math.MaxInt
	for _, probe := range probes {
		classes := make(map[Reply][]string)
		for _, s := range secrets {
			if !rules.Wins(probe, s) {
				f := rules.Kind().Score(probe, s)
				classes[f] = append(classes[f], s)
			}
		}
		total := len(secrets)
		for _, class := range classes {
			if len(class) == len(secrets) {
				total = math.MaxInt
				break
			}
			total += optimum(class, probes, rules, known)
		}
		best = min(best, total)
	}
	known[key] = best
	return best
}

func TestBoundNeverExceedsBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var anyProbe []string // also longer than every word
	for length := 1; length <= 4; length++ {
		anyProbe = append(anyProbe, everyString("abc", length)...)
	}
	pools := [][]string{anyProbe[:3+9+27], anyProbe[:3+9], everyString("abc", 2), everyString("abc", 1)}
	tight := 0
	for range 200 {
		list := slices.Clone(pools[rng.IntN(len(pools))])
		rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		list = list[:1+rng.IntN(min(len(list), 9))]
		secrets := list
		if rng.IntN(3) == 0 {
			secrets = list[:1+rng.IntN(len(list))]
		}
		rules := Rules{Win: []WinRule{WinExact, WinPrefix}[rng.IntN(2)], Probes: "any", TellLength: rng.IntN(2) == 0}
		probes := anyProbe
		if rng.IntN(2) == 0 {
			rules.Probes, probes = "list", list
		}

		trees := make(map[int][]string)
		for _, s := range secrets {
			told := 0
			if rules.TellLength {
				told = len(s)
			}
			trees[told] = append(trees[told], s)
		}
		least := 0
		for _, tree := range trees {
			least += optimum(tree, probes, rules, make(map[string]int))
		}
		bound := rules.LeastTotal(secrets, len(secrets) == len(list))
		if bound > least {
			t.Fatalf("secrets %v of %v under %+v: the bound is %d, but %d is possible", secrets, list, rules, bound,
				least)
		}
		if bound == least {
			tight++
		}
	}
	if tight < 100 {
		t.Errorf("the bound is the optimum for only %d of 200 tiny lists", tight)
	}
}

// telltale is a kind of feedback that gives the secret away.
type telltale struct{ FeedbackKind }

func (telltale) Name() string { return "telltale" }

func (telltale) Score(_, secret string) Reply {
	return Reply(crc32.ChecksumIEEE([]byte(secret)))
}

func TestBoundHoldsForEveryGame(t *testing.T) {
	longer, err := NewList(everyString("abcd", 2))
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for name, c := range map[string]struct {
		rules Rules
		pool  []string
	}{
		"wordle":            {Rules{Feedback: Wordle{}}, everyString("abc", 2)},
		"a user's feedback": {Rules{Feedback: telltale{}}, everyString("abcdefghi", 1)},
		"a probe list":      {Rules{ProbeList: longer}, everyString("abcd", 1)},
		"verbatim":          {Rules{Verbatim: true}, everyString("aAb", 2)},
	} {
		c.rules.Win, c.rules.Probes = WinExact, ProbesList
		tight := false
		for range 30 {
			rng.Shuffle(len(c.pool), func(i, j int) { c.pool[i], c.pool[j] = c.pool[j], c.pool[i] })
			list, err := c.rules.NewList(c.pool[:2+rng.IntN(len(c.pool)-1)])
			if err != nil {
				t.Fatal(err)
			}
			least := optimum(list.Words(), c.rules.ProbeWords(list).Words(), c.rules, make(map[string]int))
			bound := c.rules.LeastTotal(list.Words(), true)
			if tight = tight || bound == least; bound > least {
				t.Fatalf("%s on %v: the bound is %d, but %d is possible", name, list.Words(), bound, least)
			}
		}
		if !tight {
			t.Errorf("%s: the bound never is the optimum", name)
		}
	}
	// With 237 rows of marks, 1 and 237 secrets can fall to the first two probes.
	wordle := Rules{Feedback: Wordle{}}
	if got, want := wordle.LeastTotal(everyString("abcd", 5), true), 1+2*237+3*786; got != want {
		t.Errorf("the bound for 1024 words of Wordle is %d, want %d", got, want)
	}
}

func TestMostWonTakesTheLongestChainsFirst(t *testing.T) {
	secrets := strings.Fields("dog cats a car cat ca carts cart")
	// "carts" wins four, "cats" two more, and the rest one each.
	if got, want := fmt.Sprint(Rules{Win: WinPrefix}.mostWon(secrets)), "[0 4 6 7 8 8 8 8 8]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
