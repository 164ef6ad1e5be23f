package external_test

// These tests enter real child processes in real tournaments.

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/external"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/process/cmdline"
	"github.com/tourney/tourney/internal/process/cxx"
	"github.com/tourney/tourney/solvers"
)

// TestMain makes this binary a player when it is run as "BINARY serve NAME" or
// "BINARY protocol1 HELLO", and a harness when it is run as "BINARY referee COMMAND".
func TestMain(m *testing.M) {
	var err error
	switch args := append(os.Args, "", ""); args[1] {
	case "serve":
		err = external.Serve(context.Background(), os.Stdin, os.Stdout, servedPlayer(args[2]))
	case "protocol1":
		err = speakProtocol1(os.Stdin, os.Stdout, args[2])
	case "referee":
		_, err = tournament.Run(context.Background(), configOf("cat"), harness.DefaultOptions(),
			tournament.Exec("p", args[2]))
	default:
		// Most tests wait more than they work, since a run of a program lasts into the next second.
		flag.Set("test.parallel", "8")
		m.Run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func served(name string) tournament.Entrant {
	return tournament.Exec(name, cmdline.Quote(os.Args[0], "serve", name))
}

func servedPlayer(name string) game.Constructor {
	switch name {
	case "plain":
		return func(ctx context.Context, c game.Config) (game.Player, error) {
			p, err := greedy(ctx, c)
			return struct{ game.Player }{p}, err
		}
	case "idler":
		return func(context.Context, game.Config) (game.Player, error) { return idler{}, nil }
	case "rememberer":
		seen := make(map[string]bool)
		return func(_ context.Context, c game.Config) (game.Player, error) {
			return &rememberer{c.Words.Words(), seen}, nil
		}
	}
	if how, ok := strings.CutPrefix(name, "that "); ok {
		return idiosyncratic(how)
	}
	return greedy
}

func greedy(ctx context.Context, c game.Config) (game.Player, error) {
	all := solvers.Strategies()
	construct, err := all[slices.IndexFunc(all,
		func(s solvers.Strategy) bool { return s.Name == "greedy" })].Constructor("", c.Rules)
	if err != nil {
		return nil, err
	}
	return construct(ctx, c)
}

// A rememberer is greedy, but passes over the secrets of its earlier games.
type rememberer struct {
	candidates []string
	seen       map[string]bool // probes that were followed by no feedback
}

func (r *rememberer) GenerateProbeWord(context.Context) (string, error) {
	probe := r.candidates[slices.IndexFunc(r.candidates, func(word string) bool { return !r.seen[word] })]
	r.seen[probe] = true
	return probe, nil
}

func (r *rememberer) Learn(_ context.Context, probe string, f game.Feedback) error {
	delete(r.seen, probe)
	r.candidates = slices.DeleteFunc(r.candidates,
		func(word string) bool { return word == probe || game.Score(probe, word) != f })
	return nil
}

func configOf(words ...string) tournament.Config {
	list, err := game.NewList(words)
	if err != nil {
		panic(err)
	}
	replay := func(r harness.Replay) string { return "play " + r.Name }
	return tournament.Config{Words: list, Rules: game.DefaultRules(), Replay: replay}
}

// tangledWords returns words of which many are prefixes or anagrams of others.
func tangledWords(n int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	words := make([]string, n)
	for i := range words {
		for range 1 + random.IntN(6) {
			words[i] += string(rune('a' + random.IntN(5)))
		}
	}
	return words
}

func play(t testing.TB, config tournament.Config, opts harness.Options,
	entrants ...tournament.Entrant) []record.Entrant {
	t.Helper()
	result, err := tournament.Run(t.Context(), config, opts, entrants...)
	if err != nil {
		t.Fatal(err)
	}
	return result.Record.Entrants
}

// playLikeGreedy fails unless each entrant needs the built-in greedy's probes for each secret.
func playLikeGreedy(t *testing.T, rules game.Rules, entrants ...tournament.Entrant) {
	t.Helper()
	config := configOf(tangledWords(60)...)
	config.Rules = rules
	playLikeGreedyIn(t, config, entrants...)
}

func playLikeGreedyIn(t *testing.T, config tournament.Config, entrants ...tournament.Entrant) {
	t.Helper()
	results := play(
		t,
		config,
		harness.DefaultOptions(),
		append(entrants, tournament.Player("built-in", "greedy", greedy))...)
	want := results[len(entrants)].Tournament.Probes
	for _, got := range results[:len(entrants)] {
		if got.Verdict != record.OK || got.Varies || got.Notes != nil || !slices.Equal(got.Tournament.Probes, want) {
			t.Errorf("%s under %+v: failure %+v, varies %v, notes %q, probes\n%v, want\n%v",
				got.Name, config.Rules, got.Failure, got.Varies, got.Notes, got.Tournament.Probes, want)
		}
		if runtime.GOOS == "linux" && got.MemoryBytes == 0 {
			t.Errorf("%s has no peak memory", got.Name)
		}
	}
}

func otherRules() game.Rules {
	return game.Rules{Win: game.WinPrefix, Probes: game.ProbesList, TellLength: true, MaxProbes: 100}
}

func TestServedPlayers(t *testing.T) {
	t.Parallel()
	playLikeGreedy(t, game.DefaultRules(), served("greedy"), served("plain"))
	playLikeGreedy(t, otherRules(), served("greedy"))
}

func needPython(t *testing.T) {
	if err := exec.Command("python3", "-c", "import sys; sys.exit(sys.version_info < (3, 10))").Run(); err != nil {
		t.Skipf("the example needs Python 3.10: %v", err)
	}
}

func TestPythonExample(t *testing.T) {
	needPython(t)
	t.Parallel()
	const command = "python3 ../../examples/python/greedy.py"
	for _, rules := range []game.Rules{game.DefaultRules(), otherRules()} {
		playLikeGreedy(t, rules, tournament.Exec("undo", command), tournament.Exec("no undo", command+" --no-undo"))
	}
}

// On Windows, Python takes its pipes to be in a code page such as this.
func TestPythonExampleSpeaksUTF8Anywhere(t *testing.T) {
	needPython(t)
	t.Setenv("PYTHONIOENCODING", "cp1252")
	python := tournament.Exec("py", "python3 ../../examples/python/greedy.py").Deterministic()
	got := play(t, configOf("кот", "кит", "слон", "été"), harness.DefaultOptions(), python)[0]
	if got.Verdict != record.OK {
		t.Errorf("%+v", got.Failure)
	}
}

func TestCPPExample(t *testing.T) {
	if _, err := cxx.FindCompiler(); err != nil || runtime.GOOS == "windows" {
		t.Skip("the example needs fork() and a C++ compiler")
	}
	t.Parallel()
	cpp := tournament.CPP("cpp", "../../examples/cpp") // its runs share one build
	playLikeGreedy(t, game.DefaultRules(), cpp)

	config := configOf(tangledWords(40)...)
	config.Rules.Probes, config.Rules.ProbeList = game.ProbesList, configOf("zz", "ab").Words
	playLikeGreedyIn(t, config, cpp)

	if _, err := tournament.Run(t.Context(), wordleConfig(false), harness.DefaultOptions(), cpp); err == nil ||
		!strings.Contains(err.Error(), "only bulls and cows") {
		t.Errorf("Wordle gives %v, want a refusal", err)
	}
}

// This program crashes on a secret that it has ruled out, and so loses its memory.
func TestAProgramThatRemembersIsCaught(t *testing.T) {
	t.Parallel()
	got := play(t, configOf(tangledWords(120)...), harness.DefaultOptions(), served("rememberer"))[0]
	if got.Verdict != record.Remembers || got.Total != nil {
		t.Errorf("got %s, %+v and %+v", got.Verdict, got.Failure, got.Summary)
	}
}
