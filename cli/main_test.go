package cli

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	// A test that needs tourney as a process starts this binary with the arguments in a variable.
	if args := os.Getenv("TOURNEY_TEST_ARGS"); args != "" {
		os.Args = append([]string{"tourney"}, strings.Fields(args)...)
		Main()
	}
	// The parallel tests mostly wait, for a signal or for the next second.
	flag.Set("test.parallel", "8")
	// The scripts find a copy of this binary on their PATH, which is the real command when it is named tourney.
	testscript.Main(m, map[string]func(){"tourney": func() { Main() }})
}

// An outcome is what a user sees of one command.
type outcome struct {
	status         int
	stdout, stderr string
}

// tourney runs a command in this process, with nothing on standard input.
func tourney(t *testing.T, args ...string) outcome {
	t.Helper()
	return execute(t, &app{args: args, stdin: strings.NewReader("")})
}

// execute runs a, capturing its output.
func execute(t *testing.T, a *app) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	a.stdout, a.stderr = &stdout, &stderr
	status := a.execute(t.Context())
	return outcome{status, stdout.String(), stderr.String()}
}

// writeFile writes a file in a fresh folder, and returns its path.
func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
