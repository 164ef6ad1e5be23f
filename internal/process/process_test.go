//go:build unix

package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func shell(script string) Command { return Command{Args: []string{"sh", "-c", script}} }

func mustRun(t *testing.T, c Command) Result {
	t.Helper()
	r, err := Run(t.Context(), c, 1<<10)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRunDescribesTheEnd(t *testing.T) {
	for _, tt := range []struct {
		script, stdout, stderr, end string
		code                        int
	}{
		{`cat; echo out; printf 'a\r\nb\r\n' >&2`, "out\n", "a\nb", "exited with status 0", 0},
		{`exec >&-; sleep 0.05; exit 3`, "", "", "exited with status 3", 3},
		{`kill -SEGV $$`, "", "", "was ended by SIGSEGV (segmentation fault)", -1},
		{`kill -KILL $$`, "", "", "was ended by SIGKILL (killed)", -1},
		{`kill 0`, "", "", "was ended by SIGTERM (terminated)", -1},
		{`sleep 1000 & echo left`, "left\n", "", "exited with status 0", 0},
		{`(echo forged >&4) 2>&- || echo closed`, "closed\n", "", "exited with status 0", 0},
	} {
		c := shell(tt.script)
		c.Dir = t.TempDir() // for a core file
		r := mustRun(t, c)
		if string(r.Stdout) != tt.stdout || r.Stderr != tt.stderr || r.Exit.String() != tt.end || r.Code != tt.code ||
			r.Elapsed <= 0 {
			t.Errorf("%s: stdout %q, stderr %q, %#v", tt.script, r.Stdout, r.Stderr, r.Exit)
		}
	}
}

func TestRunTakesDirAndEnv(t *testing.T) {
	c := shell(`echo "$GREETING" > here`)
	c.Dir, c.Env = t.TempDir(), []string{"GREETING=hi"}
	mustRun(t, c)
	if got, err := os.ReadFile(filepath.Join(c.Dir, "here")); string(got) != "hi\n" {
		t.Errorf("the file holds %q, %v", got, err)
	}
}

func TestRunCutsAFlood(t *testing.T) {
	if r := mustRun(t, shell("yes")); !r.Flooded || !r.Killed || len(r.Stdout) != 1<<10 {
		t.Errorf("flooded %v, killed %v, %d bytes", r.Flooded, r.Killed, len(r.Stdout))
	}
}

func TestStderrKeepsItsTail(t *testing.T) {
	r := mustRun(t, shell(`yes chatter | head -n 200000 >&2; printf 'last \377 words\n' >&2`))
	if !strings.HasPrefix(r.Stderr, "...\nchatter\n") || !strings.HasSuffix(r.Stderr, "chatter\nlast \uFFFD words") ||
		len(r.Stderr) > tailSize+8 {
		t.Errorf("the tail is %q", r.Stderr)
	}
}

type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) { f(); return len(p), nil }

func TestRunEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := shell(`trap '' TERM; echo stuck >&2; sleep 1000`)
	c.Stderr = writerFunc(cancel)
	r, err := Run(ctx, c, 100)
	if !errors.Is(err, context.Canceled) || !r.Killed || r.Stderr != "stuck" {
		t.Errorf("%#v, stderr %q, %v", r.Exit, r.Stderr, err)
	}
}

func TestTakeStderr(t *testing.T) {
	p, err := Start(shell(`while read line; do printf '%s\nMARK' $line >&2; done`))
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	for _, want := range []string{"first", "second"} {
		io.WriteString(p.Stdin, want+"\n")
		if got := p.TakeStderr("MARK"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProgramsThatCannotRun(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(os.WriteFile("plain.py", nil, 0o644), os.WriteFile("text", []byte("words\n"), 0o755),
		os.WriteFile("crlf", []byte("#!/bin/sh\r\n"), 0o755))
	if err != nil {
		t.Fatal(err)
	}
	for program, want := range map[string]string{
		"no-such-program": "no such program on the PATH",
		"./missing":       "no such file",
		"./":              "it is a folder",
		"plain.py":        `write "./plain.py"`,
		"./plain.py":      "not executable",
		"./text":          "has no #! line",
		"./crlf":          "Windows line end",
	} {
		r, err := Run(t.Context(), Command{Args: []string{program}}, 100)
		got := r.Crash
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: %q does not say %q", program, got, want)
		}
	}
}

// BenchmarkRun sets a guarded run of a program that does nothing beside a bare one.
func BenchmarkRun(b *testing.B) {
	b.Run("guarded", func(b *testing.B) {
		for b.Loop() {
			if _, err := Run(b.Context(), Command{Args: []string{"true"}}, 1); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("bare", func(b *testing.B) {
		for b.Loop() {
			if _, err := exec.Command("true").Output(); err != nil {
				b.Fatal(err)
			}
		}
	})
}
