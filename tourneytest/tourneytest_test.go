package tourneytest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers"
)

// A spy stands in for a test, and keeps what it is told.
type spy struct {
	testing.TB
	said string
}

func (s *spy) Logf(format string, args ...any)   { s.said += "log: " + fmt.Sprintf(format, args...) }
func (s *spy) Errorf(format string, args ...any) { s.said += "fail: " + fmt.Sprintf(format, args...) }
func (s *spy) Fatal(args ...any)                 { s.Fatalf("%s", fmt.Sprint(args...)) }

func (s *spy) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	runtime.Goexit()
}

// check returns what Check says of a built-in player.
func check(t *testing.T, path, player, size string) string {
	all := solvers.Strategies()
	construct, err := all[slices.IndexFunc(all, func(s solvers.Strategy) bool { return s.Name == player })].
		Constructor("", game.DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	s, done := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		Check(s, path, construct, Codes(s, size), game.DefaultRules())
	}()
	<-done
	return s.said
}

func TestCheck(t *testing.T) {
	dir := t.TempDir()
	path, notes := filepath.Join(dir, "testdata", "3x5.txt"), filepath.Join(dir, "notes.txt")
	os.WriteFile(notes, []byte("my notes"), 0o644)
	var written []string
	for _, step := range []struct{ update, path, player, size, want string }{
		{"", path, "minimax", "3x5", "TOURNEY_UPDATE=1 go test"},
		{"1", path, "minimax", "3x5", ""},
		{"1", path, "minimax", "3x5", ""},
		{"", path, "minimax", "3x5", ""},
		{"", path, "optimal", "3x5", "log: the player differs"},
		{"", path, "greedy", "3x5", "\n  154: from 3 to 6\n"},
		{"", path, "minimax", "3x4", "is of another list"},
		{"1", path, "linear", "3x5", "fail: the player failed: probe-limit"},
		{"1", notes, "minimax", "3x5", "fail: "},
	} {
		t.Setenv("TOURNEY_UPDATE", step.update)
		if got := check(t, step.path, step.player, step.size); !strings.Contains(got, step.want) ||
			step.want == "" && got != "" {
			t.Errorf("%+v: got %q", step, got)
		}
		if data, err := os.ReadFile(path); err == nil {
			written = append(written, string(data))
		}
	}
	if data, _ := os.ReadFile(notes); len(slices.Compact(written)) != 1 || string(data) != "my notes" {
		t.Errorf("the baseline or the notes have changed: %q and %q", written, data)
	}

	t.Setenv("TOURNEY_UPDATE", "")
	for content, want := range map[string]string{
		strings.ReplaceAll(written[0], "\n", "\r\n"):   "",
		strings.Replace(written[0], "\t112", "\tx", 1): "3x5.txt:3: this line should have",
		written[0][:len(written[0])/2]:                 "but the list has 125 secrets",
	} {
		os.WriteFile(path, []byte(content), 0o644)
		if got := check(t, path, "minimax", "3x5"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestItPullsInNoPlottingLibrary(t *testing.T) {
	packages, err := exec.Command("go", "list", "-deps").Output()
	if err != nil {
		t.Skip("go list does not run here:", err)
	}
	if !strings.Contains(string(packages), "/harness/tournament") || strings.Contains(string(packages), "/plot") {
		t.Errorf("it depends on\n%s", packages)
	}
}
