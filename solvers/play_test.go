package solvers

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
)

// games are the probes that a player made against each secret.
type games map[string][]string

func (g games) total() (total, longest int) {
	for _, probes := range g {
		total, longest = total+len(probes), max(longest, len(probes))
	}
	return total, longest
}

func strategyNamed(name string) Strategy {
	return Strategies()[slices.IndexFunc(Strategies(), func(s Strategy) bool { return s.Name == name })]
}

func constructor(t testing.TB, spec string, rules game.Rules) game.Constructor {
	t.Helper()
	name, options, _ := strings.Cut(spec, ":")
	construct, err := strategyNamed(name).Constructor(options, rules)
	if err != nil {
		t.Fatal(err)
	}
	return construct
}

// play plays a built-in player against every word.
func play(t testing.TB, spec string, config game.Config) games {
	t.Helper()
	return playWith(t, constructor(t, spec, config.Rules), config)
}

// playWith is a referee that knows nothing but the plain rules.
func playWith(t testing.TB, construct game.Constructor, config game.Config) games {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	played := games{}
	var walk func(p game.Player, secrets, probes []string)
	walk = func(p game.Player, secrets, probes []string) {
		probe, err := p.GenerateProbeWord(t.Context())
		must(err)
		_, err = config.Rules.CheckProbe(config.Words, probe)
		must(err)
		for _, earlier := range probes {
			must(config.Rules.CheckHints(probe, earlier, config.Rules.Kind().Score(earlier, secrets[0])))
		}
		if probes = append(slices.Clip(probes), probe); len(probes) > config.Rules.MaxProbes {
			t.Fatalf("no end to the game against %q: %q", secrets[0], probes)
		}
		classes := map[game.Reply][]string{}
		for _, secret := range secrets {
			if config.Rules.Wins(probe, secret) {
				played[secret] = probes
			} else {
				f := config.Rules.Kind().Score(probe, secret)
				classes[f] = append(classes[f], secret)
			}
		}
		for f, class := range classes {
			fork := p.(game.Forker).Fork()
			must(goplayer.Learn(t.Context(), fork, config.Rules, probe, f))
			walk(fork, class, probes)
		}
	}

	p, err := construct(t.Context(), config)
	must(err)
	if !config.Rules.TellLength {
		walk(p, config.Words.Words(), nil)
		return played
	}
	byLength := map[int][]string{}
	for _, word := range config.Words.Words() {
		byLength[len([]rune(word))] = append(byLength[len([]rune(word))], word)
	}
	for length, secrets := range byLength {
		fork := p.(game.Forker).Fork()
		if learner, ok := fork.(game.LengthLearner); ok {
			must(learner.LearnLength(t.Context(), length))
		}
		walk(fork, secrets, nil)
	}
	return played
}

func configFor(t testing.TB, words []string) game.Config {
	t.Helper()
	list, err := game.NewList(words)
	if err != nil {
		t.Fatal(err)
	}
	return game.Config{Words: list, Rules: game.DefaultRules(), Seed: 1}
}

// codes returns every Mastermind code, in order.
func codes(pegs, colours int) []string {
	all := []string{""}
	for range pegs {
		var longer []string
		for _, code := range all {
			for colour := range colours {
				longer = append(longer, code+string(rune('1'+colour)))
			}
		}
		all = longer
	}
	return all
}

// distinctDigits returns the secrets of classic Bulls and Cows.
func distinctDigits() []string {
	var all []string
	for _, code := range codes(4, 10) {
		digits := []byte(strings.Map(func(c rune) rune { return c - 1 }, code))
		if len(slices.Compact(slices.Sorted(slices.Values(digits)))) == 4 {
			all = append(all, string(digits))
		}
	}
	return all
}

// randomWords returns n words, not all distinct, of 1 to longest symbols.
func randomWords(random *rand.Rand, n, longest int, alphabet string) []string {
	symbols := []rune(alphabet)
	words := make([]string, n)
	for i := range words {
		for range 1 + random.IntN(longest) {
			words[i] += string(symbols[random.IntN(len(symbols))])
		}
	}
	return words
}

// everyRule returns the rules with each win rule, with the length told and not.
func everyRule() (all []game.Rules) {
	for _, win := range []game.WinRule{game.WinExact, game.WinPrefix} {
		for _, tell := range []bool{false, true} {
			rules := game.DefaultRules()
			rules.Win, rules.TellLength = win, tell
			all = append(all, rules)
		}
	}
	return all
}

// corpusWords reads a word list from the folder of extra real inputs.
func corpusWords(t testing.TB, name string) []string {
	t.Helper()
	corpus := os.Getenv("TOURNEY_CORPUS")
	if corpus == "" {
		t.Skip("TOURNEY_CORPUS is not set")
	}
	text, err := os.ReadFile(filepath.Join(corpus, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(text))
}
