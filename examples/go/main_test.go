package main

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

// TestMain lets the test binary stand in for the example.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_EXAMPLE") != "" {
		main()
	}
	m.Run()
}

func TestMiddleEntersARun(t *testing.T) {
	cmd := exec.Command(os.Args[0], "run", "--player", "middle", "--words", "-", "--format", "json")
	cmd.Env = append(os.Environ(), "RUN_EXAMPLE=1")
	// No probe tells anything of another word, so middle tries c, d, b, e and a.
	cmd.Stdin = strings.NewReader("a\nb\nc\nd\ne\n")
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	run, err := record.Read("the output", bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := run.Entrants[0].Tournament.Probes, []int{5, 3, 1, 2, 4}; !slices.Equal(got, want) {
		t.Errorf("got probe counts %v, want %v", got, want)
	}
}

// "go run" removes its executable, so the replay command must build it again.
func TestAFailureUnderGoRunIsReplayedByGoRun(t *testing.T) {
	cmd := exec.Command(os.Args[0], "run", "--player", "middle", "--codes", "2x2", "--max-probes", "1")
	cmd.Args[0], cmd.Env = "/tmp/go-build1/b001/exe/go", append(os.Environ(), "RUN_EXAMPLE=1")
	out, _ := cmd.Output()
	if !regexp.MustCompile(`go run \S+/examples/go\S* play \d\d --player middle --codes 2x2 `).Match(out) {
		t.Errorf("got\n%s", out)
	}
}
