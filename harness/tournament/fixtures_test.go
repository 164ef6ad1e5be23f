package tournament

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/internal/seat"
	"github.com/tourney/tourney/harness/record"
)

// randomList returns up to n words over so few symbols that many are prefixes
// or anagrams of each other.
func randomList(t testing.TB, seed uint64, n int) *game.List {
	rng := rand.New(rand.NewPCG(seed, 0))
	symbols := []rune("abcdé7")
	words := make([]string, n)
	for i := range words {
		for range 1 + rng.IntN(6) {
			words[i] += string(symbols[rng.IntN(len(symbols))])
		}
	}
	list, err := game.NewList(words)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// A sieve is a Forker whose probe is a hash of all that it has been told, so
// that any slip of the referee changes its games.
type sieve struct {
	rules      game.Rules
	candidates []string
	history    string
	turn       int
	trick      trick
}

// A trick sees a sieve's probe, and returns what the sieve says instead.
type trick func(ctx context.Context, s *sieve, probe string) (string, error)

// takes makes every probe take that long.
func takes(d time.Duration) trick {
	return func(_ context.Context, _ *sieve, probe string) (string, error) {
		time.Sleep(d)
		return probe, nil
	}
}

func newSieve(trick trick) game.Constructor {
	return func(_ context.Context, c game.Config) (game.Player, error) {
		return &sieve{rules: c.Rules, candidates: c.Words.Words(), history: fmt.Sprint(c.Seed), trick: trick}, nil
	}
}

func (s *sieve) hash() int {
	h := fnv.New32a()
	h.Write([]byte(s.history))
	return int(h.Sum32() >> 8)
}

func (s *sieve) Fork() game.Player {
	fork := *s
	return &fork
}

func (s *sieve) GenerateProbeWord(ctx context.Context) (string, error) {
	s.turn++
	probe := s.candidates[s.hash()%len(s.candidates)]
	if s.rules.Probes == game.ProbesAny && s.hash()%7 == 0 {
		probe = strings.ToUpper(probe) + "?"
	}
	if s.trick != nil {
		return s.trick(ctx, s, probe)
	}
	return probe, nil
}

func (s *sieve) Learn(_ context.Context, probe string, f game.Feedback) error {
	s.history += fmt.Sprint(probe, f, s.turn)
	s.keep(func(word string) bool { return !s.rules.Wins(probe, word) && game.Score(probe, word) == f })
	return nil
}

func (s *sieve) LearnLength(_ context.Context, n int) error {
	s.history += fmt.Sprint(n)
	s.keep(func(word string) bool { return len([]rune(word)) == n })
	return nil
}

func (s *sieve) keep(fits func(string) bool) {
	s.candidates = slices.DeleteFunc(slices.Clone(s.candidates), func(word string) bool { return !fits(word) })
}

// A kind is a way to enter a Forker.
type kind struct {
	name  string
	enter func(game.Constructor) Entrant
}

var (
	forker = kind{"forker", func(c game.Constructor) Entrant { return Player("p", "p", c) }}
	plain  = kind{"plain", func(c game.Constructor) Entrant { return Player("p", "p", withoutFork(c)) }}
	stack  = kind{"stack", func(c game.Constructor) Entrant { return (&program{construct: c, undo: true}).entrant() }}
	serial = kind{"serial", func(c game.Constructor) Entrant { return (&program{construct: c}).entrant() }}
	kinds  = []kind{forker, plain, stack, serial}
)

func withoutFork(construct game.Constructor) game.Constructor {
	return func(ctx context.Context, c game.Config) (game.Player, error) {
		p, err := construct(ctx, c)
		if err != nil {
			return nil, err
		}
		return struct {
			game.Player
			game.LengthLearner
		}{p, p.(game.LengthLearner)}, nil
	}
}

// A program is a source whose seats behave as child processes do: they play
// game after game, and have at most a stack.
type program struct {
	construct game.Constructor
	undo      bool

	opened, alive, mostAlive, saves, learns atomic.Int32
}

func (p *program) entrant() Entrant {
	return Entrant{
		name: "p", origin: record.Origin{Flag: "exec", Spec: "p"},
		load: func(Config, seat.ProcessOptions) (seat.Source, string, error) { return p, "", nil },
	}
}

func (p *program) Prepare(context.Context) error { return nil }
func (p *program) Close() seat.Findings          { return seat.Findings{MemoryBytes: 1 << 20} }

func (p *program) Open(ctx context.Context, c game.Config) (seat.Seat, error) {
	player, err := p.construct(ctx, c)
	if err != nil {
		return nil, err
	}
	p.opened.Add(1)
	for alive := p.alive.Add(1); ; {
		if most := p.mostAlive.Load(); alive <= most || p.mostAlive.CompareAndSwap(most, alive) {
			break
		}
	}
	return &programSeat{program: p, rules: c.Rules, first: player.(game.Forker)}, nil
}

type programSeat struct {
	*program
	rules game.Rules
	first game.Forker
	stack []game.Player // the last is the current state
}

func (s *programSeat) state() game.Player { return s.stack[len(s.stack)-1] }

func (s *programSeat) Traits() seat.Traits {
	return seat.Traits{Stack: s.undo, Reusable: true, Process: true, Adapted: true}
}

func (s *programSeat) Start(ctx context.Context, length int) error {
	s.stack = []game.Player{s.first.Fork()}
	if length == 0 {
		return nil
	}
	return s.state().(game.LengthLearner).LearnLength(ctx, length)
}

func (s *programSeat) Probe(ctx context.Context) (string, error) {
	return s.state().GenerateProbeWord(ctx)
}

func (s *programSeat) Learn(ctx context.Context, probe string, r game.Reply) error {
	s.learns.Add(1)
	return goplayer.Learn(ctx, s.state(), s.rules, probe, r)
}

func (s *programSeat) Save(context.Context) error {
	if !s.undo {
		panic("a save without undo")
	}
	s.saves.Add(1)
	s.stack = append(s.stack, s.state().(game.Forker).Fork())
	return nil
}

func (s *programSeat) Restore(context.Context) error {
	s.stack = s.stack[:len(s.stack)-1]
	return nil
}

func (s *programSeat) Close() { s.alive.Add(-1) }

// onFakeClock runs a subtest in which time passes only while all goroutines
// wait. So budgets cost no real time, and no load on the machine breaks one.
func onFakeClock(t *testing.T, name string, f func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			f(t)
			time.Sleep(time.Minute) // for abandoned calls to return
		})
	})
}

func options(jobs int) harness.Options {
	opts := harness.DefaultOptions()
	opts.Jobs = jobs
	return opts
}

func defaultConfig(words *game.List) Config {
	config := Config{Words: words, Rules: game.DefaultRules(), Games: true, Replay: describeReplay}
	var tests atomic.Uint64
	config.coinSeed = func() uint64 { return tests.Add(1) }
	return config
}

// run runs a tournament, and checks that its record can be read back.
func run(t *testing.T, config Config, opts harness.Options, entrants ...Entrant) *Result {
	t.Helper()
	return runUntil(t.Context(), t, config, opts, entrants...)
}

func runUntil(ctx context.Context, t *testing.T, config Config, opts harness.Options, entrants ...Entrant) *Result {
	t.Helper()
	result, err := Run(ctx, config, opts, entrants...)
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	if err := result.Record.Write(&file); err != nil {
		t.Fatal(err)
	}
	if _, err := record.Read("the record", strings.NewReader(file.String())); err != nil {
		t.Fatal(err)
	}
	return result
}

func (r *Result) first() *record.Entrant { return &r.Record.Entrants[0] }
func (r *Result) calls() int             { return r.first().Rounds[0].Calls.Count }

// games returns the first entrant's games, by way of its games file.
func (r *Result) games(t *testing.T) []record.Game {
	t.Helper()
	var file strings.Builder
	if err := r.WriteGames(&file, 0); err != nil {
		t.Fatal(err)
	}
	var games []record.Game
	for line := range strings.Lines(file.String()) {
		secret, probes, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		games = append(games, record.Game{Secret: secret, Probes: strings.Split(probes, ",")})
	}
	return games
}

// sameGames fails unless two results agree on all of the first entrant's games.
func sameGames(t *testing.T, got, want *Result) {
	t.Helper()
	g, w := got.first().Tournament, want.first().Tournament
	if !slices.Equal(g.Probes, w.Probes) || g.OffList != w.OffList {
		t.Fatalf("got probe counts %v with %d off the list, want %v with %d", g.Probes, g.OffList, w.Probes, w.OffList)
	}
	if got.outcomes != nil && fmt.Sprint(got.games(t)) != fmt.Sprint(want.games(t)) {
		t.Fatal("the games differ")
	}
}

// describeReplay lists the parts of a failure, where the command line would write a command.
func describeReplay(r harness.Replay) string {
	return fmt.Sprintf("%s on %s: %s, hard %v, %d probes, seed %d, %v", r.Origin.Spec, r.Secret,
		r.Rules.Kind().Name(), r.Rules.Hard, r.Rules.MaxProbes, r.Options.Seed, r.Options.CallBudget)
}
