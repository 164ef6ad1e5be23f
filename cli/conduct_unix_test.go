//go:build unix

package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// A counter tries the words in order.
type counter struct{ words []string }

func (c *counter) GenerateProbeWord(context.Context) (string, error) { return c.words[0], nil }

func (c *counter) Learn(context.Context, string, game.Feedback) error {
	c.words = c.words[1:]
	return nil
}

// countingPlayer returns a player that calls onGame before each game.
func countingPlayer(onGame func(context.Context)) Player {
	return Player{Name: "counter", New: func(ctx context.Context, c game.Config) (game.Player, error) {
		onGame(ctx)
		return &counter{c.Words.Words()}, nil
	}}
}

const (
	stallingRun = "run --words animals.txt --player greedy --player counter --jobs 1 --setup-budget 1h " +
		"--call-budget 1h --out run.json --games games"
	stallingAfter = 10
)

// TestStallingProcess is the process that TestResumeAfterASignal starts.
func TestStallingProcess(t *testing.T) {
	if os.Getenv("TOURNEY_TEST_STALL") == "" {
		t.Skip("it runs only as a child process")
	}
	var games atomic.Int32
	os.Args = strings.Fields("tourney " + stallingRun)
	Main(countingPlayer(func(ctx context.Context) {
		if games.Add(1) > stallingAfter {
			<-ctx.Done()
		}
	}))
}

// stallAndSignal starts a run, and signals it once its journal has all the
// games before the stall, and meanwhile has been called.
func stallAndSignal(t *testing.T, signal os.Signal, meanwhile ...func()) outcome {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.run=^TestStallingProcess$")
	var stdout, stderr strings.Builder
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "TOURNEY_TEST_STALL=1"), &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// Every game of both players opens with the list's first word.
	want := len(strings.Fields(animals)) + stallingAfter
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		journal, _ := os.ReadFile("run.json.journal")
		if bytes.Count(journal, []byte(`"ant`)) == want && bytes.HasSuffix(journal, []byte("\n")) {
			break
		}
		if time.Now().After(deadline) {
			cmd.Process.Kill()
			cmd.Wait()
			t.Fatalf("the journal never came to hold %d games:\n%s\nstandard error:\n%s", want, journal, &stderr)
		}
	}
	for _, f := range meanwhile {
		f()
	}
	cmd.Process.Signal(signal)
	cmd.Wait()
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func TestAProgramsFailureCanBeReplayed(t *testing.T) {
	inAnimalFolder(t)
	script := `while read request rest; do
		case $request in
		tourney) echo hello ;;
		words) for i in $(seq $rest); do read word; done; echo ready ;;
		game) echo ok ;;
		probe) echo word owl ;;
		*) echo "no idea" >&2; exit 3 ;;
		esac
	done`
	if err := os.WriteFile("my player.sh", []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	run := recordOf(t, 1,
		&app{args: []string{"run", "--words", "animals.txt", "--exec", "mine=sh 'my player.sh'", "--player", "greedy"}})
	f := run.Entrants[0].Failure
	if f.Verdict != record.Crashed || !slices.Equal(f.Probes, []string{"owl"}) ||
		!strings.Contains(f.Detail, "no idea") ||
		run.Entrants[1].Verdict != record.OK {
		t.Fatalf("got %+v", f)
	}
	// A shell splits the command, as it would for the user.
	words, err := exec.Command("sh", "-c", `tourney() { printf '%s\n' "$@" --trace; }; `+f.Replay).Output()
	if err != nil {
		t.Fatal(err)
	}
	got := tourney(t, strings.Split(strings.TrimSpace(string(words)), "\n")...)
	if got.status != 1 || !strings.Contains(got.stdout, "crashed: "+f.Reason) ||
		!strings.Contains(got.stderr, "< word owl") {
		t.Errorf("%s gives %+v", f.Replay, got)
	}
}

func TestResumeAfterASignal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(fmt.Sprint(signal), func(t *testing.T) {
			inAnimalFolder(t)
			if got := stallAndSignal(t, signal); signal == syscall.SIGINT {
				stored, err := record.ReadFile("run.json")
				if got.status != 130 || !strings.Contains(strings.ToLower(got.stdout), "partial") ||
					!strings.Contains(got.stderr, "--resume") ||
					err != nil ||
					stored.Coverage.Extent != record.Partial {
					t.Fatalf("got %+v, and %v for the stored record", got, err)
				}
			}

			games := 0
			player := countingPlayer(func(context.Context) { games++ })
			if got := execute(t, commandLine(stallingRun+" --resume --win prefix", player)); got.status != 2 ||
				!strings.Contains(got.stderr, "other rules") {
				t.Errorf("other rules give %+v", got)
			}
			// The first time, it repeats the journal's games and plays the others. The
			// second time, the run is finished, and it only repeats 16 games.
			for _, want := range []int{len(strings.Fields(animals)), 16} {
				games = 0
				probes := recordOf(t, 0, commandLine(stallingRun+" --resume", player)).Entrants[1].Tournament.Probes
				if probes[0] != 1 || probes[len(probes)-1] != len(probes) || !slices.IsSorted(probes) || games != want {
					t.Errorf("got probe counts %v in %d more games", probes, games)
				}
			}
			if _, err := os.Stat("run.json.journal"); err == nil {
				t.Error("the journal outlives its run")
			}
			if text, err := os.ReadFile("games/counter.tsv"); !strings.HasPrefix(string(text),
				"ant\tant\nbat\tant,bat\n") ||
				bytes.Count(text, []byte("\n")) != len(strings.Fields(animals)) {
				t.Errorf("the games file is %q, %v", text, err)
			}
		})
	}
}

func TestASecondRunOfOneOutIsRefusedAndAKilledOneBlocksNobody(t *testing.T) {
	inAnimalFolder(t)
	player := countingPlayer(func(context.Context) {})
	stallAndSignal(t, syscall.SIGKILL, func() {
		journal, _ := os.ReadFile("run.json.journal")
		for _, line := range []string{stallingRun, stallingRun + " --resume", "crossword bench --out run.json"} {
			if got := execute(t, commandLine(line, player)); got.status != 2 ||
				!strings.Contains(got.stderr, `"run.json": another run`) {
				t.Errorf("%s gives %+v", line, got)
			}
		}
		if after, _ := os.ReadFile("run.json.journal"); !bytes.HasPrefix(after, journal) {
			t.Errorf("the journal has become %q", after)
		}
	})
	recordOf(t, 0, commandLine(stallingRun+" --resume", player))
	if left, _ := filepath.Glob("run.json.*"); left != nil {
		t.Errorf("the run leaves %q", left)
	}
}

func TestAFinishedRecordStaysUntilANewOneIsWhole(t *testing.T) {
	inAnimalFolder(t)
	player := countingPlayer(func(context.Context) {})
	recordOf(t, 0, commandLine(stallingRun, player))
	finished, _ := os.ReadFile("run.json")

	got := stallAndSignal(t, syscall.SIGINT)
	kept, _ := os.ReadFile("run.json")
	partial, err := record.ReadFile("run.json.partial")
	if got.status != 130 || !strings.Contains(got.stderr, "run.json.partial") || !bytes.Equal(kept, finished) ||
		err != nil ||
		partial.Coverage.Extent != record.Partial {
		t.Fatalf("got %+v and %v, and the record is %.40q", got, err, kept)
	}
	recordOf(t, 0, commandLine(stallingRun+" --resume", player))
	replaced, _ := os.ReadFile("run.json")
	if left, _ := filepath.Glob("run.json.*"); left != nil || bytes.Equal(replaced, finished) {
		t.Errorf("the resumed run leaves %q, or the old record", left)
	}
}

func TestResumeKeepsARecordThatIsUnreadableOrOfAnotherRun(t *testing.T) {
	inAnimalFolder(t)
	recordOf(t, 0, commandLine("run --words animals.txt --player entropy --out other.json"))
	other, _ := os.ReadFile("other.json")
	for _, text := range []string{`{"format": 9, "kind": "tournament"}`, `{"format": 1, "kind": "tourn`, "my notes",
		string(other)} {
		if err := os.WriteFile("run.json", []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		got := execute(t, commandLine("run --words animals.txt --player greedy --out run.json --resume --games games"))
		if kept, _ := os.ReadFile("run.json"); got.status != 2 ||
			!strings.Contains(got.stderr, "resume") && !strings.Contains(got.stderr, "is no run file") ||
			string(kept) != text {
			t.Errorf("%s: got %+v, and the file is %.40q", text, got, kept)
		}
	}
}
