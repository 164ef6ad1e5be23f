//go:build unix

package seat

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process"
	"github.com/tourney/tourney/internal/process/cxx"
)

// prepareFolder returns the prepared Source of a folder in testdata/cpp.
func prepareFolder(t *testing.T, name string) (Source, error) {
	t.Helper()
	if _, err := cxx.FindCompiler(); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	// The files get Windows line ends, as many submissions have.
	dir := t.TempDir()
	paths, _ := filepath.Glob(filepath.Join("testdata", "cpp", name, "*"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		crlf := strings.ReplaceAll(string(text), "\n", "\r\n")
		if err := errors.Join(err,
			os.WriteFile(filepath.Join(dir, filepath.Base(path)), []byte(crlf), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	source, _, err := CPP(dir, nil, ProcessOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return source, source.Prepare(t.Context())
}

func TestCPPAdapter(t *testing.T) {
	source, err := prepareFolder(t, "diary")
	if err != nil {
		t.Fatalf("%#v", err)
	}
	ctx := t.Context()
	must := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	var s Seat
	open := func() {
		t.Helper()
		s, err = source.Open(ctx, petsConfig(t))
		must(err)
		must(s.Start(ctx, 0))
	}
	learn := func(probe string) error { return s.Learn(ctx, probe, game.Feedback{Bulls: 1, Cows: 12}.Reply()) }

	// The player's probe is the constructor's process ID and what it has learned.
	open()
	fresh, err := s.Probe(ctx)
	must(err)
	knows := func(want string) {
		t.Helper()
		if got, err := s.Probe(ctx); got != fresh+want {
			t.Fatalf("the probe is %q, %v; want %q", got, err, fresh+want)
		}
	}
	if !strings.HasSuffix(fresh, ":cat-hen") {
		t.Errorf("the first probe is %q", fresh)
	}
	must(s.Save(ctx), learn("a"), s.Save(ctx), learn("b"))
	knows("/a:1:12/b:1:12")
	must(s.Restore(ctx), learn("c"))
	knows("/a:1:12/c:1:12")
	must(s.Restore(ctx))
	knows("")
	must(learn("d"), s.Save(ctx), s.Start(ctx, 3))
	knows("")
	must(learn("newline"))
	knows("\nok\r")

	for _, tt := range []struct{ probe, reason string }{
		{"throw", process.EndedBy(int(syscall.SIGABRT)).Crash + ` during "learn": no candidates`},
		{"exit", `exited with status 0 during "learn"`},
		{"complain", `exited with status 1 during "learn"`},
	} {
		must(s.Save(ctx), s.Save(ctx))
		fault, _ := errors.AsType[*Fault](learn(tt.probe))
		if fault == nil || fault.Verdict != record.Crashed || fault.Reason != tt.reason ||
			!strings.Contains(fault.Detail, "learning "+tt.probe) {
			t.Fatalf("%s: got %#v, want %s", tt.probe, fault, tt.reason)
		}
		s.Close()
		open()
		knows("") // the same process ID, so the player was not constructed again
	}

	must(learn("barren"))
	if fault, _ := errors.AsType[*Fault](s.Save(ctx)); fault == nil || fault.Verdict != record.Crashed ||
		!strings.HasPrefix(fault.Reason, "cannot fork: ") {
		t.Errorf("a fork that fails by the player's doing gave %#v", fault)
	}
	s.Close()

	open()
	must(learn("spoil"))
	s.Close()

	fatal, _ := game.NewList([]string{"exit"})
	_, err = source.Open(ctx, game.Config{Words: fatal})
	if fault, _ := errors.AsType[*Fault](err); fault == nil ||
		fault.Reason != "exited with status 4 during set-up" || !strings.HasSuffix(fault.Detail, "last words") {
		t.Errorf("a constructor that exits gave %#v", err)
	}

	findings := source.Close()
	want := []string{
		"exited with status 9 when the player was destroyed",
		"reads from cin (standard input), which the assignment forbids",
		"writes to cout (standard output), which the assignment forbids",
	}
	if !slices.Equal(findings.Notes, want) || findings.GameClass != nil {
		t.Errorf("the findings are %#v", findings)
	}
}

func TestCPPGameClassHasItsOwnBuild(t *testing.T) {
	source, err := prepareFolder(t, "game-only")
	if fault, _ := errors.AsType[*Fault](err); fault == nil || fault.Verdict != record.BuildFailed ||
		fault.Reason != "the folder has no Player.h" {
		t.Errorf("got %#v", err)
	}
	if check := source.Close().GameClass; check == nil || *check != (record.Check{Verdict: record.OK}) {
		t.Errorf("the check gave %#v", check)
	}
}

func TestJudgeGame(t *testing.T) {
	calls := []gameCall{{secret: "eel"}, {secret: "eel", probe: "level"}, {secret: "dog", offList: true}}
	crash := process.Exit{Code: -1, Crash: "was ended by SIGSEGV"}
	for _, tt := range []struct {
		results string
		exit    process.Exit
		verdict record.Verdict
		reason  string
	}{
		{"1 3\n1 2\n0 -1\n", process.Exit{}, record.OK, ""},
		{"0 -1\n", crash, record.WrongAnswer, `setSecretWord("eel") returned false for a word on the list`},
		{"1 4\n", crash, record.WrongAnswer, `secretWordLength() returned 4 for "eel"`},
		{"1 3\n1 3\n", crash, record.WrongAnswer, `probe("level") against "eel" gave 1 bulls and 3 cows, not 1 and 2`},
		{"1 3\n1000 1000\n", crash, record.WrongAnswer, `probe("level") against "eel" changes neither of its ` +
			`results; it must take them by reference, as in "` + probeDeclaration + `"`},
		{"1 3\n1 1002\n", crash, record.WrongAnswer,
			`probe("level") against "eel" does not set both its results to 0 before it counts`},
		{"1 3\n1 2\n1 3\n", process.Exit{}, record.WrongAnswer,
			`setSecretWord("dog") returned true for a word off the list`},
		{"", crash, record.Crashed, `was ended by SIGSEGV in its constructor or setSecretWord("eel")`},
		{"1 3\n", process.Exit{}, record.Crashed, `exited with status 0 in probe("level") against "eel"`},
		{"1 3\n1 2\n0 -1\n", crash, record.Crashed, "was ended by SIGSEGV in its destructor"},
		{"1 3\n", process.Exit{Code: -1, Killed: true}, record.OverBudget,
			`was still in probe("level") against "eel" after 20s`},
	} {
		if got := judgeGame(calls, tt.results, tt.exit, ""); got.Verdict != tt.verdict || got.Reason != tt.reason {
			t.Errorf("%q: got %v, want %s: %s", tt.results, got, tt.verdict, tt.reason)
		}
	}
}
