package external_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
)

const tightBudget = 300 * time.Millisecond

// spend takes time in a probe, as a habit such as "works 10ms" says. With "once"
// after it, only the first probe of a game does.
func spend(habit string, turn int) {
	words := strings.Fields(habit)
	d, _ := time.ParseDuration(words[1])
	switch {
	case turn > 1 && words[len(words)-1] == "once":
	case words[0] == "sleeps":
		time.Sleep(d)
	case words[0] == "computes":
		// Unlike "works", it is seldom in a system call, and keeps no thread.
		for spent := time.Duration(0); spent < d; {
			start := time.Now()
			spent += min(time.Since(start), 100*time.Nanosecond) * 2
		}
	case words[0] == "delegates":
		var helper sync.WaitGroup
		helper.Go(func() { spend("computes "+words[1], 1) })
		helper.Wait()
	default:
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		var now unix.Timespec
		unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
		for end := now.Nano() + int64(d); now.Nano() < end; {
			unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
		}
	}
}

// crowd keeps all processors busy until the test ends, with more goroutines than
// Go will run at once.
func crowd(t *testing.T) {
	for range runtime.GOMAXPROCS(0) + 1 {
		go func() {
			for t.Context().Err() == nil {
			}
		}()
	}
}

func TestOnlyAnEntrantsOwnTimeOverruns(t *testing.T) {
	crowd(t)
	opts := harness.DefaultOptions()
	opts.Jobs, opts.CallBudget = 64, tightBudget
	var entrants []tournament.Entrant
	for _, habit := range []string{"works 1h once", "sleeps 1h once", "sleeps 20ms"} {
		entrants = append(entrants, served("that "+habit))
	}
	for _, habit := range []string{"sleeps 1h once", "delegates 50ms once"} {
		entrants = append(entrants, tournament.Player("in Go, "+habit, "p", idiosyncratic(habit)))
	}
	// Together these need more than the budget of any two processors.
	for i := range 3 {
		name := "that works 120ms (" + strconv.Itoa(i) + ") once"
		entrants = append(entrants, served(name),
			tournament.Player("in Go, "+name, "p", idiosyncratic("works 120ms once")))
	}
	for i := range entrants {
		entrants[i] = entrants[i].Deterministic()
	}
	for _, e := range playCodes(t, "1x2", opts, entrants...) {
		want := record.OK
		if strings.Contains(e.Name, "1h") {
			want = record.OverBudget
		}
		if e.Verdict != want {
			t.Errorf("%s: got %s, want %s; %+v", e.Name, e.Verdict, want, e.Failure)
		}
		// A Go player's share of its thread is an estimate.
		if strings.Contains(e.Name, "120ms") && e.CPUSeconds < 0.06 {
			t.Errorf("%s has used %v s of a processor", e.Name, e.CPUSeconds)
		}
	}
}

// Of several goroutines that read one file, all but the first wait for a lock.
func TestGoPlayersThatWaitForInputOverrun(t *testing.T) {
	t.Parallel()
	input, keyboard, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	defer keyboard.Close()
	reader := func(context.Context, game.Config) (game.Player, error) {
		return &picker{pick: func(*picker) (word string) {
			fmt.Fscanln(input, &word)
			return word
		}}, nil
	}
	opts := harness.DefaultOptions()
	opts.Jobs, opts.CallBudget = 1, 50*time.Millisecond
	a, b := tournament.Player("a", "p", reader), tournament.Player("b", "p", reader)
	for _, e := range playCodes(t, "1x2", opts, a, b) {
		if e.Verdict != record.OverBudget || !strings.Contains(e.Failure.Reason, "twice its budget") {
			t.Errorf("%s: got %s, %+v", e.Name, e.Verdict, e.Failure)
		}
	}
}

// TestStoppedHarness is the process that TestAStoppedHarnessBlamesNobody stops.
func TestStoppedHarness(t *testing.T) {
	dir := os.Getenv("TOURNEY_TEST_STOP")
	if dir == "" {
		t.Skip("it runs only as a child process")
	}
	opts := harness.DefaultOptions()
	opts.Jobs, opts.CallBudget, opts.EntrantTimeout = 1, tightBudget, 2*tightBudget
	// The player itself stops the harness, so that it happens in a call.
	stop := "kill -STOP " + strconv.Itoa(os.Getpid()) + "; : >" + filepath.Join(dir, "stopped") + "; say 'word dog'"
	result, err := tournament.Run(t.Context(), configOf("cat", "dog"), opts,
		tournament.Exec("p", scripted{second: stop}.command()).Deterministic())
	if err != nil || result.Record.Entrants[0].Verdict != record.OK {
		t.Fatalf("got %v, and %+v", err, result.Record.Entrants[0].Failure)
	}
}

func TestAStoppedHarnessBlamesNobody(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestStoppedHarness$")
	var output strings.Builder
	cmd.Env, cmd.Stdout = append(os.Environ(), "TOURNEY_TEST_STOP="+dir), &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(dir, "stopped")); err == nil {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the harness was never stopped")
		}
	}
	time.Sleep(4 * tightBudget)
	cmd.Process.Signal(syscall.SIGCONT)
	if err := cmd.Wait(); err != nil || !strings.Contains(output.String(), "PASS") {
		t.Errorf("got %v:\n%s", err, &output)
	}
}

func TestTheEntrantTimeoutAddsUpOverWorkersAndResumes(t *testing.T) {
	t.Parallel()
	// The tree of 27 codes has 27 positions, so the player needs 0.81 s.
	player := served("that works 30ms")
	opts := harness.DefaultOptions()
	opts.EntrantTimeout = 600 * time.Millisecond
	for _, opts.Jobs = range []int{1, 8} {
		if e := playCodes(t, "3x3", opts, player)[0]; e.Verdict != record.OverBudget ||
			!strings.Contains(e.Failure.Reason, "entrant timeout") {
			t.Errorf("%d jobs: got %s, %+v", opts.Jobs, e.Verdict, e.Failure)
		}
	}

	opts.Jobs, opts.Journal, opts.Resume = 1, filepath.Join(t.TempDir(), "journal"), true
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	opts.OnProgress = func(p harness.Progress) {
		if p.Done >= 10 {
			interrupt()
		}
	}
	if _, err := tournament.Run(ctx, codesOf(t, "3x3"), opts, player); err != nil {
		t.Fatal(err)
	}
	if e := playCodes(t, "3x3", opts, player)[0]; e.Verdict != record.OverBudget {
		t.Errorf("after a resume, got %s", e.Verdict)
	}
}
