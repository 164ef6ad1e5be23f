// Package tourneytest makes go test fail when a player gets worse, in the manner of golden files.
//
//	func TestMyPlayer(t *testing.T) {
//		tourneytest.Check(t, "testdata/4x6.txt", NewPlayer, tourneytest.Codes(t, "4x6"), game.DefaultRules())
//	}
//
// To write or rewrite the baseline, run TOURNEY_UPDATE=1 go test.
package tourneytest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/codes"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
)

// mostNamed is how many of the secrets that got worse a failure names.
const mostNamed = 20

// Check plays a player against every secret of a list, and compares its games with the baseline
// in the file at path. The test fails if the player loses a game, needs more probes in all, or
// has a longer longest game. It then names the secrets that got worse.
//
// If the environment has TOURNEY_UPDATE=1, Check writes the baseline instead. That file depends
// only on the list, the rules and the games, so a player that has not changed writes the same bytes.
func Check(t testing.TB, path string, construct game.Constructor, words *game.List, rules game.Rules) {
	t.Helper()
	run := play(t, construct, words, rules)
	if run.Entrants[0].Varies {
		t.Fatal("the player answers equal feedback with different probes, so no baseline can hold it; " +
			"draw all chance from the seed in game.Config")
	}
	now := baselineOf(run)
	if os.Getenv("TOURNEY_UPDATE") == "1" {
		if err := now.write(path); err != nil {
			t.Fatal(err)
		}
		return
	}

	const advice = "to accept the present games, run TOURNEY_UPDATE=1 go test"
	before, err := readBaseline(path, now)
	if err != nil {
		t.Fatalf("%v; %s", err, advice)
	}
	change := fmt.Sprintf("the total went from %d to %d, and the longest game from %d to %d",
		before.total(), now.total(), slices.Max(before.probes), slices.Max(now.probes))
	if now.total() > before.total() || slices.Max(now.probes) > slices.Max(before.probes) {
		t.Errorf("the player got worse than %s: %s\n%s\n%s", path, change, worseSecrets(before, now), advice)
	} else if !slices.Equal(before.probes, now.probes) {
		t.Logf("the player differs from %s, and is no worse: %s; %s", path, change, advice)
	}
}

// worseSecrets lists the secrets that take more probes than they did, those that lost most first.
func worseSecrets(before, now baseline) string {
	var worse []int
	for i := range now.probes {
		if now.probes[i] > before.probes[i] {
			worse = append(worse, i)
		}
	}
	loss := func(i int) int { return now.probes[i] - before.probes[i] }
	slices.SortStableFunc(worse, func(a, b int) int { return loss(b) - loss(a) })
	lines := []string{fmt.Sprintf("secrets that take more probes: %d", len(worse))}
	for _, i := range worse[:min(len(worse), mostNamed)] {
		lines = append(lines, fmt.Sprintf("  %s: from %d to %d", now.secrets[i], before.probes[i], now.probes[i]))
	}
	if len(worse) > mostNamed {
		lines = append(lines, "  ...")
	}
	return strings.Join(lines, "\n")
}

// Benchmark times how long a player takes for its set-up and all its games. It also
// reports the mean and the longest game, for benchstat.
func Benchmark(b *testing.B, construct game.Constructor, words *game.List, rules game.Rules) {
	b.Helper()
	var e record.Entrant
	for b.Loop() {
		e = play(b, construct, words, rules).Entrants[0]
	}
	b.ReportMetric(*e.Mean, "probes/game")
	b.ReportMetric(float64(*e.Max), "max-probes")
}

// play returns the record of a player that has won every game, or ends the test.
func play(t testing.TB, construct game.Constructor, words *game.List, rules game.Rules) *record.Run {
	t.Helper()
	// A test may run under the race detector or on a busy machine. So the budgets only catch a player that hangs.
	opts := harness.DefaultOptions()
	opts.SetupBudget, opts.CallBudget = 5*time.Minute, time.Minute
	result, err := tournament.Run(t.Context(), tournament.Config{Words: words, Rules: rules}, opts,
		tournament.Player("player", "player", construct))
	if err != nil {
		t.Fatal(err)
	}
	if f := result.Record.Entrants[0].Failure; f != nil {
		t.Fatalf("the player failed: %s: %s\nsecret: %s\nprobes: %s\n%s",
			f.Verdict, f.Reason, f.Secret, strings.Join(f.Probes, " "), f.Detail)
	}
	return result.Record
}

// Codes returns the list that the command's --codes gives for a size, such as "4x6" or "4x10:distinct".
func Codes(t testing.TB, size string) *game.List {
	t.Helper()
	words, err := codes.List(size)
	if err != nil {
		t.Fatalf("the codes %q: %v", size, err)
	}
	list, err := game.NewList(words)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// Words reads a word list for a game, as the command's --words does.
func Words(t testing.TB, path string, rules game.Rules) *game.List {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	list, _, err := game.ReadList(path, file, game.ReadOptions{Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	return list
}
