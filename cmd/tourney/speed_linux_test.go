package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// BenchmarkWordle times the whole command on one thread, as entropy plays the
// lists wordle/answers.txt and wordle/guesses.txt of the folder TOURNEY_CORPUS.
// If TOURNEY_WORDLE_PEER names a program that takes those two files, it is timed
// before and after, and the command's time is also given as a share of the faster.
func BenchmarkWordle(b *testing.B) {
	corpus := os.Getenv("TOURNEY_CORPUS")
	if corpus == "" {
		b.Skip("TOURNEY_CORPUS is not set")
	}
	answers, guesses := filepath.Join(corpus, "wordle", "answers.txt"), filepath.Join(corpus, "wordle", "guesses.txt")
	tourney := filepath.Join(b.TempDir(), "tourney")
	run(b, "go", "build", "-o", tourney, ".")
	b.Setenv("GOMAXPROCS", "1")

	timePeer := func() (took time.Duration) {
		if peer := os.Getenv("TOURNEY_WORDLE_PEER"); peer != "" {
			took, _ = run(b, peer, answers, guesses)
		}
		return took
	}
	before, peak := timePeer(), int64(0)
	for b.Loop() {
		_, kibibytes := run(b, tourney, "run", "--feedback", "wordle", "--words", answers, "--probe-list", guesses,
			"--player", "entropy", "--jobs", "1")
		peak = max(peak, kibibytes)
	}
	b.ReportMetric(float64(peak)*1024/1e6, "peak-MB")
	if peer := min(before, timePeer()); peer > 0 {
		b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/peer.Seconds(), "of-peer")
	}
}

// run returns the time that a command takes, and its peak memory.
func run(b *testing.B, name string, args ...string) (took time.Duration, kibibytes int64) {
	cmd, start := exec.CommandContext(b.Context(), name, args...), time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", name, err, output)
	}
	return time.Since(start), int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
