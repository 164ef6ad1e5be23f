package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

// asProcess returns a command that runs tourney in a folder, after some shell code.
func asProcess(t *testing.T, dir, setup, args string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", setup+"\n"+`exec "$0"`, self)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TOURNEY_TEST_ARGS="+args, "MARK="+filepath.Join(dir, "mark"))
	return cmd
}

// parallelFolder returns a fresh folder with the files and animals.txt, and lets
// the test run in parallel. A file cannot be run while a fork holds it open for
// writing, so the files come first.
func parallelFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Dir(writeFile(t, "animals.txt", strings.ReplaceAll(animals, " ", "\n")))
	writeFiles(t, dir, files)
	t.Parallel()
	return dir
}

// resumes fails unless the run of args can be finished from its journal.
func resumes(t *testing.T, dir, args string) {
	t.Helper()
	if output, err := asProcess(t, dir, "", args+" --out run.json --resume").CombinedOutput(); err != nil {
		t.Errorf("resuming gives %v:\n%s", err, output)
	}
}

// writeFiles writes executable files below a folder.
func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755),
			os.WriteFile(name, []byte(text), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
}

// shellPlayer returns a program that runs some shell code in its set-up, and
// then tries the words in order.
func shellPlayer(setup string) string {
	return "#!/bin/sh\n" + setup + `
while read request rest; do case $request in
	tourney) echo hello ;;
	words) for i in $(seq $rest); do read word; all="$all $word"; done; echo ready ;;
	game) set -- $all; echo ok ;;
	probe) echo word $1 ;;
	learn) shift; echo ok ;;
esac; done`
}

// stall is shell code that, the first time, tells its own ID and its keeper's, and waits.
const stall = `[ -e "$MARK" ] || { echo $$ $PPID > "$MARK"; sleep 1000 & wait; }`

func TestSignalsToTheWholeJobLeaveNoVerdict(t *testing.T) {
	const run = "run --words animals.txt --exec p=./program --setup-budget 1h"
	const bench = "crossword bench --sample 1 --dict animals.txt grid.txt --call-budget 1h"
	for _, tt := range []struct {
		name, args, setup, program string
		signal                     syscall.Signal
		first                      int // of the child and its keeper
	}{
		{"player", run, "", shellPlayer(stall), syscall.SIGTERM, 0},
		{"keeper", run, "", shellPlayer(stall), syscall.SIGHUP, 1},
		{"wrapper", run, "", shellPlayer("trap 'exit 143' TERM; " + stall), syscall.SIGTERM, 0},
		{"validator", bench + " --exec v=./program", "", "#!/bin/sh\n" + stall, syscall.SIGTERM, 0},
		{"compiler", bench + " --cpp student --sandbox=false", "export CXX=./program", "#!/bin/sh\n" + stall,
			syscall.SIGTERM, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if signal.Ignored(tt.signal) {
				t.Skip("the tests run under nohup")
			}
			dir := parallelFolder(t,
				map[string]string{"program": tt.program, "grid.txt": "cat\n", "student/main.cpp": ""})
			cmd := asProcess(t, dir, tt.setup, tt.args+" --out run.json")
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			var pids []string
			await(t, func() bool {
				text, _ := os.ReadFile(filepath.Join(dir, "mark"))
				pids = strings.Fields(string(text))
				return len(pids) == 2
			})
			first, _ := strconv.Atoi(pids[tt.first])
			syscall.Kill(first, tt.signal)
			// Once the keeper is gone, the harness knows of the child's end.
			await(t, func() bool { _, err := os.Stat("/proc/" + pids[1]); return err != nil })
			time.Sleep(20 * time.Millisecond)
			cmd.Process.Signal(tt.signal)
			cmd.Wait()

			journal, _ := os.ReadFile(filepath.Join(dir, "run.json.journal"))
			if status := cmd.ProcessState.ExitCode(); status != 130 || strings.Contains(string(journal), "verdict") {
				t.Errorf("the status is %d, and the journal holds\n%s", status, journal)
			}
			if tt.args == run {
				resumes(t, dir, run)
			}
		})
	}
}

func await(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it did not happen within a minute")
		}
	}
}

func TestAProgramsOwnTroubleIsStillACrash(t *testing.T) {
	dir := parallelFolder(t, map[string]string{
		"suicide": shellPlayer("kill $$"),
		"leak":    shellPlayer("echo Too many open files >&2; exit 1"),
	})
	asProcess(t, dir, "", "run --words animals.txt --exec a=./suicide --exec b=./leak --out run.json").Run()
	for _, e := range storedRun(t, filepath.Join(dir, "run.json")).Entrants {
		if e.Verdict != record.Crashed {
			t.Errorf("%s is %s", e.Name, e.Verdict)
		}
	}
}

func TestShortagesAreNoVerdict(t *testing.T) {
	const run = "run --words animals.txt --exec p=./player --jobs 1"
	const bench = "crossword bench --dict animals.txt grid.txt --cpp student"
	const mount = `mkdir tmp; export TMPDIR=$PWD/tmp; mount -t tmpfs tmpfs tmp -o `
	for _, tt := range []struct{ name, setup, args, cause string }{
		{"files", "ulimit -n 14", run, "ulimit -n"},
		{"missing", "export TMPDIR=missing", bench, "temporary folder"},
		{"noexec", mount + "noexec", bench, "noexec"},
		{"full for the compiler", mount + "size=12k", bench, "is full"},
		{"full for a program", mount + "size=4k; echo > tmp/filler", run, "is full"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := parallelFolder(t, map[string]string{
				"player":   shellPlayer(`f=$(mktemp); env echo > "$f" || exit; rm "$f"`),
				"grid.txt": "cat\n", "student/main.cpp": "int main() {}",
			})
			if _, err := exec.LookPath("g++"); err != nil && tt.args == bench {
				t.Skip(err)
			}
			cmd := asProcess(t, dir, tt.setup, tt.args+" --out run.json")
			if strings.HasPrefix(tt.setup, mount) {
				if err := exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs",
					t.TempDir()).Run(); err != nil {
					t.Skip("it needs a mount namespace: ", err)
				}
				cmd.Path, _ = exec.LookPath("unshare")
				cmd.Args = append([]string{"unshare", "-rm"}, cmd.Args...)
			}
			output, _ := cmd.CombinedOutput()
			_, missing := os.Stat(filepath.Join(dir, "run.json"))
			if status := cmd.ProcessState.ExitCode(); status != 2 || !strings.Contains(string(output), tt.cause) ||
				missing == nil {
				t.Errorf("the status is %d, the record is missing: %v, and the output\n%s", status, missing, output)
			}
			if tt.args == run {
				resumes(t, dir, run)
			}
		})
	}
}

func TestSandboxFlags(t *testing.T) {
	if _, err := (harness.Sandbox{Confine: harness.ConfineAll}).Check(); err != nil {
		t.Skip(err)
	}
	inAnimalFolder(t)
	book, _ := filepath.Abs("book")
	writeFiles(t, ".", map[string]string{
		"book": "", "grid.txt": "cat\n",
		"overwriter": shellPlayer("echo > animals.txt"),
		"reader":     shellPlayer(fmt.Sprintf("cat '%s' || exit", book)),
		"validator":  fmt.Sprintf("#!/bin/sh\ncat \"$1\" \"$2\" >/dev/null && cat '%s'", book),
	})
	const run = "run --words animals.txt --exec o=./overwriter --exec r=./reader --sandbox"
	recordOf(t, 0, commandLine(run+" --sandbox-read book"))
	for command, entrant := range map[string]int{run: 1, "crossword bench --dict animals.txt grid.txt --exec " +
		"v=./validator --sandbox": 0} {
		f := recordOf(t, 1, commandLine(command+" --sandbox-read grid.txt")).Entrants[entrant].Failure
		if !strings.Contains(f.Detail, "book: Permission denied") ||
			!strings.Contains(f.Replay, "--sandbox --sandbox-read grid.txt") {
			t.Errorf("%s: %+v", command, f)
		}
	}
	for command, status := range map[string]int{
		"play cat --words animals.txt --exec r=./reader":                                  0,
		"play cat --words animals.txt --exec r=./reader --sandbox":                        1,
		"play cat --words animals.txt --exec r=./reader --sandbox-read book":              2,
		"play cat --words animals.txt --exec r=./reader --sandbox --sandbox-read missing": 2,
	} {
		if got := execute(t, commandLine(command)); got.status != status {
			t.Errorf("%s: %+v", command, got)
		}
	}
}

func TestStudyBlamesNoEntrantForAFullDisk(t *testing.T) {
	dir := parallelFolder(t, map[string]string{"study.toml": "codes = '4x5'\nplayer = 'greedy'\n"})
	const args = "study study.toml --out cells"
	full := asProcess(t, dir, "trap '' XFSZ; ulimit -f 2", args)
	if output, _ := full.CombinedOutput(); full.ProcessState.ExitCode() != 2 ||
		!strings.Contains(string(output), "cannot write") || strings.Contains(string(output), "impossible") {
		t.Errorf("a full disk gives %v:\n%s", full.ProcessState, output)
	}
	if output, err := asProcess(t, dir, "", args).CombinedOutput(); err != nil {
		t.Errorf("going on gives %v:\n%s", err, output)
	}
}
