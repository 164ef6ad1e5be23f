package explain

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/solvers"
)

// randomGames returns the games of some entrant, which by chance covers only a
// sample, starts with fixed probes, or varies.
func randomGames(random *rand.Rand, config game.Config) (games []record.Game) {
	anyWord := func() string { return config.Words.Word(random.IntN(config.Words.Len())) }
	sampled, varies := random.IntN(3) == 0, random.IntN(3) == 0
	opening := []string{anyWord(), "zzz", anyWord()}[:random.IntN(4)]
	config.Seed = random.Uint64N(100)
	for i, secret := range config.Words.Words() {
		if varies {
			config.Seed = random.Uint64N(3)
		}
		if !sampled || i == 0 || random.IntN(2) == 0 {
			games = append(games, record.Game{Secret: secret, Probes: playOn(config, secret, opening)})
		}
	}
	return games
}

func TestAccountFollowsItsDefinition(t *testing.T) {
	for name, rules := range allRules() {
		t.Run(name, func(t *testing.T) {
			random, moves := rand.New(rand.NewPCG(1, 2)), 0
			for range 40 {
				config := game.Config{Words: randomList(random, rules), Rules: rules, Seed: 7}
				games := randomGames(random, config)
				reference := must(NewReference(t.Context(), "picker", newPicker, config))
				done := 0
				a := must(reference.Explain(t.Context(), must(NewTree(config.Words, rules, games)), 1+random.IntN(4),
					func(games int) { done = games }))
				checkAccount(t, config, games, a)
				if done != len(games) {
					t.Errorf("progress ends at %d of %d games", done, len(games))
				}
				moves += len(a.Deviations)
			}
			if moves < 100 {
				t.Errorf("only %d moves lost or gained, which tests too little", moves)
			}
		})
	}
}

// checkAccount works out every figure of a by playing game after game.
func checkAccount(t *testing.T, config game.Config, games []record.Game, a *Account) {
	t.Helper()
	total, referenceTotal := 0, 0
	for _, g := range games {
		total += len(g.Probes)
		referenceTotal += len(playOn(config, g.Secret, nil))
	}
	byMove, byDepth := 0, 0
	for _, m := range a.Deviations {
		byMove += m.Lost
		var before []string
		for _, step := range m.Path() {
			before = append(before, step.Probe)
		}
		want := Deviation{Node: m.Node}
		for _, id := range m.Secrets {
			secret := config.Words.Word(int(id))
			better := playOn(config, secret, before)
			want.Better = better[len(before)]
			want.BetterTotal += len(better) - len(before)
			want.Lost += len(playOn(config, secret, append(before, m.Probe))) - len(better)
		}
		if m != want {
			t.Errorf("%s after %v: got %+v, want %+v", m.Probe, m.Path(), m, want)
		}
	}
	for _, d := range a.Depths {
		byDepth += d.Lost - d.Gained
	}
	if got, want := [...]int{a.Tree.Total, a.ReferenceTotal, byMove, byDepth},
		[...]int{total, referenceTotal, total - referenceTotal, total - referenceTotal}; got != want {
		t.Errorf("the two totals and the sums by move and by depth are %v, want %v", got, want)
	}
	if !slices.IsSortedFunc(a.Deviations, func(x, y Deviation) int { return y.Lost - x.Lost }) {
		t.Error("the costliest moves do not come first")
	}
}

func TestCostliestLeavesOutGains(t *testing.T) {
	a := Account{Deviations: []Deviation{{Lost: 5}, {Lost: 1}, {Lost: -2}}}
	for n, want := range map[int]int{1: 1, 3: 2, 9: 2} {
		if got := len(a.Costliest(n)); got != want {
			t.Errorf("Costliest(%d) has %d moves, want %d", n, got, want)
		}
	}
}

func TestOnlookerSaysWhatTheReferenceWouldProbe(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, rules := range allRules() {
		config := game.Config{Words: randomList(random, rules), Rules: rules, Seed: 7}
		reference := must(NewReference(t.Context(), "picker", newPicker, config))
		for _, g := range randomGames(random, config) {
			onlooker := must(reference.Follow(t.Context(), g.Secret))
			for i, probe := range g.Probes {
				if got, want := must(onlooker.Instead(t.Context(), probe)),
					playOn(config, g.Secret, g.Probes[:i])[i]; got != want {
					t.Errorf("%s: after %q against %s it says %s, want %s", name, g.Probes[:i], g.Secret, got, want)
				}
			}
		}
	}
}

func TestExplainEndsWithAReferenceThatDoesNot(t *testing.T) {
	var lines []string
	for i := range 200 {
		lines = append(lines, "x"+strconv.Itoa(i))
	}
	tree := treeOf(t, lines)
	linear := must(solvers.Strategies()[0].Constructor("", tree.Rules))
	reference := must(NewReference(t.Context(), "linear", linear, game.Config{Words: tree.Words, Rules: tree.Rules}))
	if _, err := reference.Explain(t.Context(), tree, 2, nil); err == nil ||
		!strings.Contains(err.Error(), "the reference linear: it has no win in 100 probes") {
		t.Errorf("got %v, want an error that blames the reference", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := reference.Explain(ctx, tree, 2, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interrupt got %v", err)
	}
}
