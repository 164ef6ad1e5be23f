package explain

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// must returns v, and fails the test by a panic if there is an error.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// jotto is a kind of feedback that only a user's program would know: the number
// of the probe's letters that the secret has.
type jotto struct{}

func (jotto) Name() string                     { return "jotto" }
func (jotto) Format(r game.Reply) string       { return strconv.Itoa(int(r)) }
func (jotto) Parse(string) (game.Reply, error) { panic("analysis reads no feedback") }

func (jotto) Score(probe, secret string) game.Reply {
	f := game.Score(probe, secret)
	return game.Reply(f.Bulls + f.Cows)
}

// allRules returns a set of rules for each thing that an analysis must heed.
func allRules() map[string]game.Rules {
	with := func(change func(*game.Rules)) game.Rules {
		rules := game.DefaultRules()
		change(&rules)
		return rules
	}
	return map[string]game.Rules{
		"default":     game.DefaultRules(),
		"prefix":      with(func(r *game.Rules) { r.Win = game.WinPrefix }),
		"tell-length": with(func(r *game.Rules) { r.TellLength = true }),
		"wordle":      with(func(r *game.Rules) { r.Feedback = game.Wordle{} }),
		"jotto":       with(func(r *game.Rules) { r.Feedback = jotto{} }),
	}
}

// randomList returns up to 60 short words, of one length if the rules need it.
func randomList(random *rand.Rand, rules game.Rules) *game.List {
	words := make([]string, 1+random.IntN(60))
	for i := range words {
		length := 3
		if rules.Counts() {
			length = 1 + random.IntN(4)
		}
		for range length {
			words[i] += string([]rune("abcdé")[random.IntN(5)])
		}
	}
	return must(game.NewList(words))
}

// A picker probes a candidate that depends on its whole game so far, so that an
// analysis must not take two ways to the same candidates for one position.
type picker struct {
	rules      game.Rules
	candidates []string
	history    int
}

func newPicker(_ context.Context, config game.Config) (game.Player, error) {
	return &picker{config.Rules, config.Words.Words(), int(config.Seed)}, nil
}

func (p *picker) Fork() game.Player { return &picker{p.rules, p.candidates, p.history} }

func (p *picker) GenerateProbeWord(context.Context) (string, error) {
	return p.candidates[p.history%len(p.candidates)], nil
}

func (p *picker) Learn(ctx context.Context, probe string, f game.Feedback) error {
	return p.LearnReply(ctx, probe, f.Reply())
}

func (p *picker) LearnReply(_ context.Context, probe string, r game.Reply) error {
	p.history += int(probe[0]) + int(r)
	p.drop(func(word string) bool { return p.rules.Wins(probe, word) || p.rules.Kind().Score(probe, word) != r })
	return nil
}

func (p *picker) LearnLength(_ context.Context, n int) error {
	p.drop(func(word string) bool { return len([]rune(word)) != n })
	return nil
}

func (p *picker) drop(unfit func(string) bool) {
	p.candidates = slices.DeleteFunc(slices.Clone(p.candidates), unfit)
}

// playOn returns the game in which a fresh picker takes over after some probes.
// It shares no code with the package.
func playOn(config game.Config, secret string, probes []string) []string {
	ctx, rules := context.Background(), config.Rules
	p := must(newPicker(ctx, config)).(*picker)
	if rules.TellLength {
		p.LearnLength(ctx, len([]rune(secret)))
	}
	probes = slices.Clone(probes)
	for i := 0; ; i++ {
		if i == len(probes) {
			probes = append(probes, must(p.GenerateProbeWord(ctx)))
		}
		if rules.Wins(probes[i], secret) {
			return probes[:i+1]
		}
		p.LearnReply(ctx, probes[i], rules.Kind().Score(probes[i], secret))
	}
}

// treeOf returns the tree of games under the default rules, each written as
// probes that end with the secret. The list is their secrets and the others.
func treeOf(t *testing.T, lines []string, others ...string) *Tree {
	t.Helper()
	var games []record.Game
	var secrets []string
	for _, line := range lines {
		probes := strings.Fields(line)
		secrets = append(secrets, probes[len(probes)-1])
		games = append(games, record.Game{Secret: probes[len(probes)-1], Probes: probes})
	}
	return must(NewTree(must(game.NewList(append(secrets, others...))), game.DefaultRules(), games))
}
