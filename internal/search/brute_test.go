package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/codes"
	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
)

// A bruteForce tries every probe at every turn, by the plain rules of package game.
type bruteForce struct {
	rules game.Rules
	known map[string]int
}

func (b bruteForce) least(secrets, probes []string, depth int) int {
	if depth == 0 {
		return impossible
	}
	if len(secrets) == 1 {
		return 1
	}
	depth = min(depth, len(secrets))
	key := string(rune(depth)) + strings.Join(secrets, " ")
	if b.rules.Hard {
		key += "/" + strings.Join(probes, " ")
	}
	best, ok := b.known[key]
	if !ok {
		best = impossible
		for _, probe := range probes {
			// A probe that wins no game and gives every secret one reply is only a wasted turn.
			first := b.rules.Kind().Score(probe, secrets[0])
			tells := func(secret string) bool {
				return b.rules.Wins(probe, secret) || b.rules.Kind().Score(probe, secret) != first
			}
			if slices.ContainsFunc(secrets, tells) {
				best = min(best, b.after(probe, secrets, probes, depth))
			}
		}
		b.known[key] = best
	}
	return best
}

func (b bruteForce) after(probe string, secrets, probes []string, depth int) int {
	total := len(secrets)
	for reply, class := range classesOf(b.rules, probe, secrets) {
		legal := probes
		if b.rules.Hard {
			legal = slices.DeleteFunc(slices.Clone(probes),
				func(next string) bool { return b.rules.CheckHints(next, probe, reply) != nil })
		}
		total += b.least(class, legal, depth-1)
	}
	return min(total, impossible)
}

func classesOf(rules game.Rules, probe string, secrets []string) map[game.Reply][]string {
	classes := map[game.Reply][]string{}
	for _, secret := range secrets {
		if reply := rules.Kind().Score(probe, secret); !rules.Wins(probe, secret) {
			classes[reply] = append(classes[reply], secret)
		}
	}
	return classes
}

// replay plays a plan by the plain rules, and returns its total.
func replay(t *testing.T, rules game.Rules, p *plan.Plan, secrets []string) (total int) {
	t.Helper()
	for _, secret := range secrets {
		var earlier []string
		for at := p; ; at = at.After(rules.Kind().Score(at.Probe, secret)) {
			for _, probe := range earlier {
				if err := rules.CheckHints(at.Probe, probe, rules.Kind().Score(probe, secret)); err != nil {
					t.Fatal(err)
				}
			}
			if earlier = append(earlier, at.Probe); rules.Wins(at.Probe, secret) {
				break
			}
		}
		if total += len(earlier); len(earlier) > rules.MaxProbes {
			t.Fatalf("%q takes %q, and the limit is %d", secret, earlier, rules.MaxProbes)
		}
	}
	return total
}

// higherOrLower is a user's own feedback, which no symmetry of a list keeps.
type higherOrLower struct{ game.BullsAndCows }

func (higherOrLower) Name() string { return "higher-or-lower" }
func (higherOrLower) Score(probe, secret string) game.Reply {
	return game.Reply(strings.Compare(probe[1:], secret[1:]) + 1)
}

// A puzzle is a game to solve.
type puzzle struct {
	secrets *game.List
	rules   game.Rules
}

func (p puzzle) String() string {
	return fmt.Sprintf("%q with the probes %q under %+v", p.secrets.Words(), p.rules.ProbeWords(p.secrets).Words(),
		p.rules)
}

func (p puzzle) solver(t testing.TB, kernelName string) *Solver {
	t.Helper()
	s, err := New(t.Context(), kernel.NewIndex(p.secrets, p.rules), must(kernel.Select(kernelName)))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func codeList(size string) *game.List { return must(game.NewList(must(codes.List(size)))) }

func randomList(random *rand.Rand, n, length, letters int) *game.List {
	words := make([]string, n)
	for i := range words {
		for range length {
			words[i] += string(rune('a' + random.IntN(letters)))
		}
	}
	return must(game.NewList(words))
}

// smallPuzzles returns seeded lists under each feedback, in both modes, with and
// without a probe list and a limit.
func smallPuzzles() (puzzles []puzzle) {
	random := rand.New(rand.NewPCG(14, 1))
	add := func(secrets, probes *game.List) {
		for _, rules := range []game.Rules{
			{}, {Feedback: game.Wordle{}}, {Feedback: game.Wordle{}, Hard: true}, {Feedback: higherOrLower{}},
		} {
			rules.Win, rules.Probes, rules.ProbeList = game.WinExact, game.ProbesList, probes
			for _, rules.MaxProbes = range []int{100, 2 + random.IntN(3)} {
				puzzles = append(puzzles, puzzle{secrets, rules})
			}
		}
	}
	add(codeList("3x3"), nil)
	add(codeList("2x5"), nil)
	add(codeList("3x4:distinct"), codeList("3x2"))
	add(must(game.NewList(strings.Fields("bat cat eat fat hat mat oat pat pet"))),
		must(game.NewList(strings.Fields("bcf hmo tap cho"))))
	for i := range 24 {
		length, letters := 2+i%5, 2+i%7
		var probes *game.List
		if i%3 > 0 {
			probes = randomList(random, 1+i%12, length, letters+1)
		}
		add(randomList(random, 1+i*5%19, length, letters), probes)
	}
	return puzzles
}

func TestEqualsBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("it mostly computes, which is slow under the race detector")
	}
	t.Parallel()
	for i, p := range smallPuzzles() {
		brute, secrets, probes := bruteForce{p.rules, map[string]int{}}, p.secrets.Words(),
			p.rules.ProbeWords(p.secrets).Words()
		s := p.solver(t, []string{"auto", "portable"}[i/8%2])
		var ranking []Opener
		for _, probe := range probes {
			if total := brute.after(probe, secrets, probes, p.rules.MaxProbes); total < impossible {
				ranking = append(ranking, Opener{Probe: probe, ID: int32(slices.Index(probes, probe)), Total: total})
			}
		}
		slices.SortStableFunc(ranking, func(a, b Opener) int { return a.Total - b.Total })

		top := 1 + i%5
		got := must(s.Rank(t.Context(), Task{First: s.probes, Top: top, Jobs: 1 + i%3, wideGap: -(i / 3 % 2)}))
		if want := ranking[:min(top, len(ranking))]; !slices.Equal(got.Openers, want) {
			t.Fatalf("%v: got %v, want %v", p, got.Openers, want)
		}

		best := must(s.Rank(t.Context(), Task{Top: 1}))
		solution, err := s.Solve(t.Context(), s.secrets, nil, p.rules.MaxProbes)
		if len(ranking) == 0 {
			if err != ErrTooDeep || best.Bound != NoBound || best.Plans != nil {
				t.Fatalf("%v: got %v and %+v, want no strategy", p, err, best)
			}
			continue
		}
		narrow := must(s.Rank(t.Context(), Task{Top: 1, Width: len(probes)}))
		totals := []int{best.Bound, best.Openers[0].Total, narrow.Openers[0].Total}
		for _, found := range []*plan.Plan{solution, best.Plans[0], got.Plans[0], narrow.Plans[0]} {
			totals = append(totals, replay(t, p.rules, found, secrets))
		}
		if want := ranking[0].Total; slices.Min(totals) != want || slices.Max(totals) != want || narrow.Bound > want {
			t.Fatalf("%v: got %v and the bound %d, want %d", p, totals, narrow.Bound, want)
		}
	}
}
