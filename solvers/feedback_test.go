package solvers

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/kernel"
)

// jotto stands for a user's own kind of feedback. Its replies are far apart,
// as nothing says that they are small.
type jotto struct{}

func (jotto) Name() string { return "jotto" }
func (jotto) Score(probe, secret string) game.Reply {
	f := game.Score(probe, secret)
	return game.Reply(f.Bulls+f.Cows) << 24
}
func (jotto) Format(r game.Reply) string { return strconv.Itoa(int(r >> 24)) }
func (jotto) Parse(text string) (game.Reply, error) {
	n, err := strconv.Atoi(text)
	return game.Reply(n) << 24, err
}

// wordsOfLength returns n words, not all distinct, of one length.
func wordsOfLength(random *rand.Rand, n, length int, alphabet string) []string {
	symbols := []rune(alphabet)
	words := make([]string, n)
	for i := range words {
		for range length {
			words[i] += string(symbols[random.IntN(len(symbols))])
		}
	}
	return words
}

// withProbes returns a game with a probe list.
func withProbes(t testing.TB, kind game.FeedbackKind, secrets, probes []string) game.Config {
	config := configFor(t, secrets)
	config.Rules.Feedback, config.Rules.Probes, config.Rules.ProbeList = kind, game.ProbesList,
		configFor(t, probes).Words
	return config
}

func originalWordle(t testing.TB) game.Config {
	return withProbes(t, game.Wordle{}, corpusWords(t, "wordle/answers.txt"), corpusWords(t, "wordle/guesses.txt"))
}

// otherGames returns small games under each kind of feedback, by name. Their
// probe lists have half of the secrets, in another order.
func otherGames(t testing.TB) map[string]game.Config {
	random := rand.New(rand.NewPCG(5, 5))
	all := map[string]game.Config{}
	add := func(name string, kind game.FeedbackKind, words []string) {
		probes := slices.Clone(words[len(words)/4:])
		slices.Reverse(probes)
		config := withProbes(t, kind, words[:len(words)/2], probes)
		all[name] = config
		if config.Rules.Hard = true; config.Rules.Validate() == nil {
			all[name+", hard"] = config
		}
	}
	add("2 letters", game.Wordle{}, wordsOfLength(random, 100, 2, "abcdefghijkl"))
	add("5 letters", game.Wordle{}, wordsOfLength(random, 240, 5, "aabcdefg"))
	add("7 letters", game.Wordle{}, wordsOfLength(random, 160, 7, "ααααααβγ"))
	add("12 letters", game.Wordle{}, wordsOfLength(random, 160, 12, "一一一一一一一一一一一一二三"))
	add("counts", nil, randomWords(random, 200, 6, "abcde"))
	add("jotto", jotto{}, randomWords(random, 120, 5, "abcdefgh"))
	return all
}

// plainBest returns the probe that a scoring player must choose, by the plain rules.
func plainBest(config game.Config, earlier, candidates []string, cost func(sizes []int) int) string {
	rules, best, least, bestMisses := config.Rules, "", 0, 0
	for _, probe := range rules.ProbeWords(config.Words).Words() {
		if slices.ContainsFunc(earlier,
			func(e string) bool { return rules.CheckHints(probe, e, rules.Kind().Score(e, candidates[0])) != nil }) {
			continue
		}
		classes, misses := map[game.Reply]int{}, 1
		var sizes []int
		for _, secret := range candidates {
			if probe == secret {
				sizes, misses = append(sizes, 1), 0
			} else {
				classes[rules.Kind().Score(probe, secret)]++
			}
		}
		for _, size := range classes {
			sizes = append(sizes, size)
		}
		if c := cost(sizes); best == "" || cmp.Or(c-least, misses-bestMisses) < 0 {
			best, least, bestMisses = probe, c, misses
		}
	}
	return best
}

func TestScoringPlayersFollowTheirRuleUnderAnyFeedback(t *testing.T) {
	t.Parallel()
	costs := map[string]func([]int) int{"minimax": slices.Max[[]int],
		"most-parts": func(sizes []int) int { return -len(sizes) }}
	for name, config := range otherGames(t) {
		for spec, cost := range costs {
			played := play(t, spec, config)
			for _, secret := range config.Words.Words()[:5] {
				candidates, probes := config.Words.Words(), played[secret]
				for turn, probe := range probes {
					if want := plainBest(config, probes[:turn], candidates, cost); probe != want {
						t.Fatalf("%s, %s: got %q after %q, want %q", name, spec, probe, probes[:turn], want)
					}
					score := config.Rules.Kind().Score
					candidates = slices.DeleteFunc(candidates,
						func(c string) bool { return c == probe || score(probe, c) != score(probe, secret) })
				}
			}
		}
	}
}

func TestPlayersWinUnderAnyFeedback(t *testing.T) {
	t.Parallel()
	for name, config := range otherGames(t) {
		config.Rules.MaxProbes = config.Words.Len()
		played := map[string]games{}
		for _, spec := range []string{
			"linear", "greedy", "random", "entropy", "entropy:pool=consistent", "entropy:sample=9", "table",
			"table:memory=0", "lookahead:effort=1",
		} {
			if played[spec] = play(t, spec, config); len(played[spec]) != config.Words.Len() {
				t.Errorf("%s, %s: won %d games of %d", name, spec, len(played[spec]), config.Words.Len())
			}
		}
		if !sameGames(played["table"], played["table:memory=0"]) {
			t.Errorf("%s: the memory changes the games of table", name)
		}
		if first := config.Words.Word(0); len(played["greedy"][first]) != 1 {
			t.Errorf("%s: greedy does not start with the first secret, %q", name, first)
		}
	}
}

// The totals are those of an independent program in plain C++.
func TestWordleTotals(t *testing.T) {
	t.Parallel()
	config := originalWordle(t)
	for hard, totals := range map[bool]map[string]result{
		false: {"greedy": {10069, 9}, "minimax": {8272, 6}, "expected-size": {8059, 5}, "most-parts": {7949, 6},
			"entropy": {8020, 6}},
		true: {"greedy": {10069, 9}, "minimax": {8509, 8}, "expected-size": {8328, 8}, "most-parts": {8173, 8},
			"entropy": {8339, 8}},
	} {
		for _, kernel := range kernel.Available() {
			config.Rules.Hard, config.Kernel = hard, kernel.Name
			for spec, want := range totals {
				if total, longest := play(t, spec, config).total(); (result{total, longest}) != want {
					t.Errorf("%s on %s, hard %t: got %d (%d), want %v", spec, kernel.Name, hard, total, longest, want)
				}
			}
		}
	}
}

// On one length, table ranks as entropy does. Hundreds of candidates take
// another way through its tables than few.
func TestTablePlaysWordleAsEntropy(t *testing.T) {
	t.Parallel()
	words := wordsOfLength(rand.New(rand.NewPCG(7, 7)), 1300, 5, "aabcdefghij")
	config := withProbes(t, game.Wordle{}, words[:400], words[200:])
	if !sameGames(play(t, "table", config), play(t, "entropy", config)) {
		t.Error("table plays other games than entropy")
	}
}

func TestFirstFixesTheOpener(t *testing.T) {
	t.Parallel()
	all := otherGames(t)
	for _, config := range []game.Config{all["5 letters, hard"], all["counts"], all["jotto"]} {
		opener := config.Rules.ProbeList.Word(3)
		for _, name := range []string{"minimax", "table", "lookahead"} {
			for _, probes := range play(t, name+":first="+strings.ToUpper(opener), config) {
				if probes[0] != opener {
					t.Fatalf("%s starts with %q, want %q", name, probes[0], opener)
				}
			}
		}
	}
}

func TestWordleOnMixedLengthsIsAnError(t *testing.T) {
	config := configFor(t, []string{"cat", "horse"})
	config.Rules.Feedback = game.Wordle{}
	for _, name := range []string{"greedy", "random", "entropy", "table", "lookahead"} {
		if _, err := constructor(t, name, config.Rules)(t.Context(), config); err == nil ||
			!strings.Contains(err.Error(), "one length") {
			t.Errorf("%s: got %v, want the rule that the list breaks", name, err)
		}
	}
}

func TestInventorRefusesOtherFeedback(t *testing.T) {
	rules := game.DefaultRules()
	rules.Feedback = game.Wordle{}
	if _, err := strategyNamed("inventor").Constructor("", rules); err == nil ||
		!strings.Contains(err.Error(), `"feedback" = wordle; use lookahead`) {
		t.Errorf("got %v, want advice", err)
	}
}
