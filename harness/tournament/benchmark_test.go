package tournament_test

import (
	"context"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/solvers"
)

func builtIn(b *testing.B, name string) game.Constructor {
	for _, s := range solvers.Strategies() {
		if construct, err := s.Constructor("", game.DefaultRules()); s.Name == name && err == nil {
			return construct
		}
	}
	b.Fatalf("there is no player %s", name)
	return nil
}

// afterSetup returns a function that plays a built-in player on the built-in
// list, and returns the time from the end of its set-up to the end of the run.
func afterSetup(b *testing.B, name string) func(jobs, shard, shards int) (time.Duration, record.Round) {
	config := tournament.Config{Words: game.Builtin(), Rules: game.DefaultRules()}
	construct := builtIn(b, name)
	return func(jobs, shard, shards int) (time.Duration, record.Round) {
		opts := harness.DefaultOptions()
		opts.Jobs, opts.Shard, opts.Shards = jobs, shard, shards
		var ready time.Time
		entrant := tournament.Player(name, name, func(ctx context.Context, c game.Config) (game.Player, error) {
			defer func() { ready = time.Now() }()
			return construct(ctx, c)
		})
		result, err := tournament.Run(b.Context(), config, opts, entrant.Deterministic())
		if err != nil || result.Record.Entrants[0].Verdict != record.OK {
			b.Fatalf("the run failed: %v", err)
		}
		return time.Since(ready), result.Record.Entrants[0].Rounds[0]
	}
}

// BenchmarkOverhead measures all that the referee does between an entrant's
// calls: the clocks, the scoring and splitting of secrets, and the record.
func BenchmarkOverhead(b *testing.B) {
	play := afterSetup(b, "entropy")
	var wall, inCalls, calls float64
	for b.Loop() {
		took, round := play(1, 0, 0)
		wall, inCalls, calls = wall+took.Seconds(), inCalls+round.Calls.Seconds, calls+float64(round.Calls.Count)
	}
	b.ReportMetric((wall-inCalls)/calls*1e9, "ns/call")
	b.ReportMetric(wall/inCalls, "run/calls")
}

// BenchmarkTwoJobs measures how much faster two jobs are than one, after set-up.
func BenchmarkTwoJobs(b *testing.B) {
	play := afterSetup(b, "entropy")
	var one, two time.Duration
	for b.Loop() {
		took, _ := play(1, 0, 0)
		one += took
		took, _ = play(2, 0, 0)
		two += took
	}
	b.ReportMetric(one.Seconds()/two.Seconds(), "speed-up")
}

// BenchmarkFourShards measures what four shards cost together, against one
// whole run, after set-up.
func BenchmarkFourShards(b *testing.B) {
	play := afterSetup(b, "entropy")
	var whole, shards time.Duration
	for b.Loop() {
		took, _ := play(1, 0, 0)
		whole += took
		for shard := range 4 {
			took, _ = play(1, shard+1, 4)
			shards += took
		}
	}
	b.ReportMetric(shards.Seconds()/whole.Seconds(), "shards/whole")
}
