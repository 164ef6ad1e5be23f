package solvers

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
)

const unsolvable = 1 << 20

// bruteForce returns the least total for the secrets with at most depth probes
// a game, by trying every word at every turn.
func bruteForce(rules game.Rules, words, secrets []string, depth int, known map[string]int) int {
	if depth == 0 {
		return unsolvable
	}
	depth = min(depth, len(secrets)) // no game needs more, as each probe can rule out a secret
	key := string(rune(depth)) + strings.Join(secrets, " ")
	if total, ok := known[key]; ok {
		return total
	}
	best := unsolvable
	for _, probe := range words {
		classes := map[game.Feedback][]string{}
		for _, secret := range secrets {
			if f := game.Score(probe, secret); !rules.Wins(probe, secret) {
				classes[f] = append(classes[f], secret)
			}
		}
		total := len(secrets)
		for _, class := range classes {
			total += bruteForce(rules, words, class, depth-1, known)
		}
		best = min(best, total)
	}
	known[key] = best
	return best
}

// leastTotal is bruteForce for a whole run.
func leastTotal(config game.Config, depth int) (total int) {
	starts := map[int][]string{}
	for _, word := range config.Words.Words() {
		length := 0
		if config.Rules.TellLength {
			length = len(word)
		}
		starts[length] = append(starts[length], word)
	}
	for _, secrets := range starts {
		total += bruteForce(config.Rules, config.Words.Words(), secrets, depth, map[string]int{})
	}
	return total
}

// smallLists returns random lists, and symmetric ones.
func smallLists() [][]string {
	random := rand.New(rand.NewPCG(3, 3))
	lists := [][]string{
		codes(2, 4), codes(3, 3), codes(1, 6), slices.Concat(codes(1, 3), codes(2, 3)),
		slices.Concat(codes(3, 2), codes(2, 2)),
		strings.Fields("bat cat eat fat hat mat oat pat chef bomb"),
	}
	for i := range 60 {
		lists = append(lists, randomWords(random, 3+i%10, 2+i%3, "abcdefgh"[:2+i%7]))
	}
	return lists
}

func TestOptimalEqualsBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("it mostly computes, which is slow under the race detector")
	}
	t.Parallel()
	for _, words := range smallLists() {
		config := configFor(t, words)
		for _, config.Rules = range everyRule() {
			want := leastTotal(config, config.Words.Len())
			if got, _ := play(t, "optimal", config).total(); got != want {
				t.Fatalf("%q under %+v: got %d, want %d", words, config.Rules, got, want)
			}
			if got, _ := play(t, "lookahead", config).total(); got != want && config.Words.Len() <= smallSet {
				t.Fatalf("%q under %+v: lookahead got %d, want %d", words, config.Rules, got, want)
			}

			depth := 1
			for want = leastTotal(config, depth); want >= unsolvable; want = leastTotal(config, depth) {
				depth++
			}
			if got, longest := play(t, "optimal:goal=worst", config).total(); got != want || longest != depth {
				t.Fatalf("%q under %+v: goal=worst got %d (%d), want %d (%d)", words, config.Rules, got, longest,
					want, depth)
			}
		}
	}
}

func TestOptimalGivesUpWithAdvice(t *testing.T) {
	for advice, config := range map[string]game.Config{
		"--setup-budget": configFor(t, codes(4, 8)),
		"a smaller list": {Words: game.Builtin(), Rules: game.DefaultRules()},
	} {
		config.SetupBudget = time.Millisecond
		_, err := constructor(t, "optimal", config.Rules)(t.Context(), config)
		if !errors.Is(err, game.ErrOverBudget) || !strings.Contains(err.Error(), advice) {
			t.Errorf("got %v, want over budget and the advice %q", err, advice)
		}
	}
}

// The players that search must beat entropy, and make use of each easier rule.
func TestSearchPays(t *testing.T) {
	if testing.Short() {
		t.Skip("it mostly computes, which is slow under the race detector")
	}
	t.Parallel()
	var words []string
	for _, word := range game.Builtin().Words() {
		if strings.HasPrefix(word, "ba") {
			words = append(words, word)
		}
	}
	config := configFor(t, words)
	totals := func() (all []int) {
		for _, spec := range []string{"entropy", "lookahead:effort=1", "inventor:effort=1"} {
			total, _ := play(t, spec, config).total()
			all = append(all, total)
		}
		if all[0] <= all[1] || all[1] <= all[2] {
			t.Errorf("under %+v, got %v; want each total below the one before", config.Rules, all)
		}
		return all
	}
	plain := totals()
	for _, config.Rules = range everyRule()[1:3] {
		if easier := totals(); easier[1] >= plain[1] || easier[2] >= plain[2] {
			t.Errorf("under %+v, got %v; want less than the %v of the default rules", config.Rules, easier, plain)
		}
	}
}

func TestInventorCopesWithAnyScript(t *testing.T) {
	t.Parallel()
	var wide []rune
	for c := range rune(3000) {
		wide = append(wide, '一'+c)
	}
	random := rand.New(rand.NewPCG(4, 4))
	// The first could overrun a probe's length, and the second has symbols that fold into one.
	for _, words := range [][]string{
		randomWords(random, 100, 40, string(wide)), randomWords(random, 60, 4, "ab\u1100\u1102\u1161\u1165"),
	} {
		config := configFor(t, words)
		config.Rules.Win = game.WinPrefix
		first := play(t, "inventor:effort=1", config)
		if len(first) != config.Words.Len() || !sameGames(first, play(t, "inventor:effort=1", config)) {
			t.Errorf("want every game won, and the same games twice")
		}
	}
}
