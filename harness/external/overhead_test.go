package external_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
)

// An idler does no work: it never wins, so a game is as long as the limit.
type idler struct{}

func (idler) GenerateProbeWord(context.Context) (string, error)  { return "dog", nil }
func (idler) Learn(context.Context, string, game.Feedback) error { return nil }

// BenchmarkProtocolCall measures a call to a program that does no work. "whole"
// is all that it costs in a tournament: the referee, the seat and the pipes.
// "pipes" is the same exchange by a bare loop, which no harness could beat.
func BenchmarkProtocolCall(b *testing.B) {
	const probes = 20_000
	var whole, pipes time.Duration
	for b.Loop() {
		config := configOf("cat")
		config.Rules.MaxProbes = probes
		start := time.Now()
		got := play(b, config, harness.DefaultOptions(), served("idler"))[0]
		whole += time.Since(start)
		if len(got.Failure.Probes) != probes {
			b.Fatalf("the game ended early: %s", got.Failure.Reason)
		}

		start = time.Now()
		exchange(b, probes)
		pipes += time.Since(start)
	}
	calls := float64(2 * probes * b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(whole.Microseconds())/calls, "whole-µs/call")
	b.ReportMetric(float64(pipes.Microseconds())/calls, "pipes-µs/call")
}

func exchange(b *testing.B, probes int) {
	cmd := exec.Command(os.Args[0], "serve", "idler")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	defer cmd.Wait()
	defer in.Close()
	answers := bufio.NewReader(out)
	ask := func(request string) {
		io.WriteString(in, request)
		if _, err := answers.ReadSlice('\n'); err != nil {
			b.Fatalf("%q: %v", request, err)
		}
	}
	ask("tourney 1\n")
	ask("words 1\ncat\n")
	ask("game\n")
	for range probes {
		ask("probe\n")
		ask("learn dog 0 0\n")
	}
}
