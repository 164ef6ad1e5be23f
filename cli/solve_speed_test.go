package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/internal/store"
)

// timeSolve runs "solve" on one thread, and checks its total.
func timeSolve(b *testing.B, total string, args ...string) time.Duration {
	var stdout strings.Builder
	a := &app{args: append([]string{"solve", "--jobs", "1"}, args...), stdout: &stdout, stderr: io.Discard}
	start := time.Now()
	if status := a.execute(b.Context()); status != 0 || !strings.HasPrefix(stdout.String(), "Total "+total+" ") {
		b.Fatalf("got status %d and %q, want the total %s", status, stdout.String(), total)
	}
	return time.Since(start)
}

func BenchmarkSolveCodes(b *testing.B) {
	for _, c := range [][2]string{{"4x7", "11228"}, {"4x8", "20471"}, {"4x10:distinct", "26274"}} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				timeSolve(b, c[1], "--codes", c[0])
			}
		})
	}
}

// BenchmarkSolveWordle needs the game's original lists in TOURNEY_CORPUS. If
// TOURNEY_PEER is the program of alex1770/wordle, the two take turns.
func BenchmarkSolveWordle(b *testing.B) {
	dir, _ := filepath.Abs(filepath.Join(os.Getenv("TOURNEY_CORPUS"), "wordle"))
	answers, guesses := filepath.Join(dir, "answers.txt"), filepath.Join(dir, "guesses.txt")
	if !store.Exists(answers) {
		b.Skip("TOURNEY_CORPUS has no wordle/answers.txt")
	}
	for _, c := range []struct{ name, total, ours, theirs string }{
		{"salet", "7920", "--first salet --max-probes 6", "-w salet -g6"},
		{"crane", "7930", "--first crane --max-probes 6", "-w crane -g6"},
		{"adieu", "8370", "--first adieu --max-probes 6", "-w adieu -g6"},
		{"hard-salet-6", "8122", "--hard --first salet --max-probes 6", "-H -w salet -g6"},
		{"hard-salet-8", "8116", "--hard --first salet --max-probes 8", "-H -w salet -g8"},
		{"hard-palet-5", "8206", "--hard --first palet --max-probes 5", "-H -w palet -g5"},
		{"width-10", "7920", "--width 10 --max-probes 6", "-n10 -g6"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var ours, theirs time.Duration
			for b.Loop() {
				ours += timeSolve(
					b,
					c.total,
					append(strings.Fields(c.ours), "--feedback", "wordle", "--words", answers, "--probe-list",
						guesses)...)
				if program := os.Getenv("TOURNEY_PEER"); program != "" {
					peer := exec.CommandContext(
						b.Context(),
						program,
						append(strings.Fields(c.theirs), "-a", guesses, "-h", answers)...)
					peer.Dir = b.TempDir()
					start := time.Now()
					if out, err := peer.CombinedOutput(); err != nil {
						b.Fatalf("%s: %v\n%s", program, err, out)
					}
					theirs += time.Since(start)
				}
			}
			b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
			if theirs > 0 {
				b.ReportMetric(float64(theirs)/float64(ours), "times-as-fast")
			}
		})
	}
}
