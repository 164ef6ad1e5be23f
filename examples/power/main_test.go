package main

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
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

func example(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), "RUN_EXAMPLE=1")
	return cmd
}

// Both the example's own option and the one that it inherits must reach the player.
func TestTheSecondPowerPlaysLikeExpectedSize(t *testing.T) {
	out, err := example("run", "--codes", "4x6", "--format", "json",
		"--player", "a=power:e=2,pool=consistent", "--player", "b=expected-size:pool=consistent",
		"--player", "c=power:e=2", "--player", "d=power:pool=consistent").Output()
	if err != nil {
		t.Fatal(err)
	}
	run, err := record.Read("the output", bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	probes := map[string][]int{}
	for _, e := range run.Entrants {
		probes[e.Name] = e.Tournament.Probes
	}
	for other, want := range map[string]bool{"b": true, "c": false, "d": false} {
		if got := slices.Equal(probes["a"], probes[other]); got != want {
			t.Errorf("a and %s play alike: got %v, want %v", other, got, want)
		}
	}
}

func TestABadExponentIsRefused(t *testing.T) {
	cmd := example("run", "--codes", "2x2", "--player", "power:e=1")
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 2 || !bytes.Contains(out, []byte("power: e must be a number above 1")) {
		t.Errorf("got %v and\n%s", cmd.ProcessState, out)
	}
}
