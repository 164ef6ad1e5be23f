package external_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// A scripted player probes "cat" and then "dog", which solves a list of those
// two. Each field is shell code that takes the place of one of its steps.
type scripted struct {
	setup  string // before it says hello
	second string // its second probe
	quit   string
}

func (s scripted) command() string {
	script := `ulimit -c 0; echo starting >&2; say() { echo "$1"; }
` + s.setup + `
while read request rest; do case $request in
	tourney) say hello;;
	words) read a; read b; say ready;;
	game) turn=1; say ok;;
	learn) turn=2; say ok;;
	probe) if [ $turn = 1 ]; then say 'word cat'; else ` + cmp.Or(s.second, "say 'word dog'") + `; fi;;
	quit) ` + s.quit + `;;
esac; done`
	return `sh -c '` + strings.ReplaceAll(script, `'`, `'\''`) + `'`
}

// hog is shell code that holds 100 MB in a grandchild, for a moment.
const hog = "dd if=/dev/zero of=/dev/null bs=100M count=1 2>/dev/null"

type faultCase struct {
	name    string
	player  scripted
	verdict record.Verdict
	reason  string // a regular expression
}

func (c faultCase) check(t *testing.T, got record.Entrant) {
	t.Helper()
	f := got.Failure
	switch {
	case got.Verdict != c.verdict:
		t.Errorf("%s: the verdict is %s, want %s; %+v", c.name, got.Verdict, c.verdict, f)
	case c.verdict == record.OK:
		if *got.Total != 3 || got.MemoryBytes == 0 {
			t.Errorf("%s: the total is %d and the memory %d, want 3 and some", c.name, *got.Total, got.MemoryBytes)
		}
	case !regexp.MustCompile(c.reason).MatchString(f.Reason) || !strings.HasPrefix(f.Detail, "starting") ||
		f.Replay == "":
		t.Errorf("%s: the failure is %+v, want the reason %s, standard error and a replay command", c.name, f, c.reason)
	case c.player.second != "" && (f.Secret != "dog" || !slices.Equal(f.Probes, []string{"cat"})):
		t.Errorf("%s: the failure is at secret %q after %q", c.name, f.Secret, f.Probes)
	}
}

func TestFaultsStayWithTheirEntrant(t *testing.T) {
	t.Parallel()
	cases := []faultCase{
		{"exits in set-up", scripted{setup: "exit 0"}, record.Crashed, "^exited with status 0 during set-up$"},
		{"exits", scripted{second: "exit 3"}, record.Crashed, `^exited with status 3 during "probe"$`},
		{
			"crashes",
			scripted{second: "kill -SEGV $$"},
			record.Crashed,
			`^was ended by SIGSEGV \(segmentation fault\) during "probe"$`,
		},
		{
			"exits and leaves a child on its pipes",
			scripted{second: "setsid sleep 1000 & exit 1"},
			record.Crashed,
			"^exited with status 1",
		},
		{"exits in mid-line", scripted{second: "printf 'word dog'; exit"}, record.Crashed, "^exited with status 0"},
		{"prints a banner", scripted{setup: "echo Welcome"}, record.Crashed, `"Welcome"`},
		{
			"answers garbage",
			scripted{second: `printf '\377\033[2J\n'`},
			record.Crashed,
			`^answered "probe" with "\\xff\\x1b\[2J" instead of "word WORD"$`,
		},
		{"sends a line without end", scripted{second: `yes | tr -d '\n'`}, record.Crashed, "no line end"},
		{
			"closes its output",
			scripted{second: "exec >&-; sleep 1000"},
			record.Crashed,
			`^closed its standard output during "probe"$`,
		},
		{
			"closes its input",
			scripted{setup: "read line; exec <&-; echo hello; sleep 1000"},
			record.Crashed,
			"^closed its standard input during set-up$",
		},
		{
			"closes its input on a request",
			scripted{second: "exec <&-; sleep 1000"},
			record.Crashed,
			`^closed its standard input during "probe"$`,
		},
		{
			"answers twice",
			scripted{setup: `say() { echo "$1"; [ "$1" != ok ] || echo ok; }`},
			record.Crashed,
			`twice|with "ok" instead of "word WORD"`,
		},
		{
			"exceeds its memory",
			scripted{second: "while :; do " + hog + "; done"},
			record.OverBudget,
			`^went over the memory limit, with \d+ MiB, during "probe"$`,
		},

		{"is sound", scripted{}, record.OK, ""},
		{"ends lines with CRLF", scripted{setup: `say() { printf '%s\r\n' "$1"; }`}, record.OK, ""},
		{"floods standard error", scripted{second: "head -c 20000000 /dev/zero >&2; say 'word dog'"}, record.OK, ""},
		{"starts children", scripted{setup: "sleep 1000 & (setsid sleep 1000 &)"}, record.OK, ""},
		{"will not quit", scripted{quit: "trap '' TERM; sleep 1000"}, record.OK, ""},
	}
	var entrants []tournament.Entrant
	for _, c := range cases {
		entrants = append(entrants, tournament.Exec(c.name, c.player.command()))
	}
	opts := harness.DefaultOptions()
	opts.Jobs, opts.MemoryLimit, opts.CallBudget = 4, 50<<20, time.Minute
	for i, got := range play(t, configOf("cat", "dog"), opts, entrants...) {
		cases[i].check(t, got)
	}
}

// The slow step sleeps, so it overruns on any machine. Load cannot make a sound
// step overrun first, since waiting for a processor is not charged to it.
func TestSlowPrograms(t *testing.T) {
	t.Parallel()
	const budget = 400 * time.Millisecond
	for _, c := range []faultCase{
		{"hangs in set-up", scripted{setup: "sleep 1000"}, record.OverBudget, "^set-up was given up.*flush"},
		{"hangs in a call", scripted{second: "sleep 1000"}, record.OverBudget, `^probe was given up`},
		{"answers late", scripted{second: "sleep 0.6; say 'word dog'"}, record.OverBudget,
			"^probe (took|was given up)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			opts := harness.DefaultOptions()
			if opts.Jobs, opts.CallBudget = 1, budget; c.player.setup != "" {
				opts.SetupBudget = budget
			}
			got := play(t, configOf("cat", "dog"), opts, tournament.Exec("p", c.player.command()))[0]
			if got.Verdict != c.verdict || !regexp.MustCompile(c.reason).MatchString(got.Failure.Reason) {
				t.Errorf("got %s, %+v", got.Verdict, got.Failure)
			}
		})
	}
}

func TestBriefExcessOfMemoryCounts(t *testing.T) {
	t.Parallel()
	opts := harness.DefaultOptions()
	opts.MemoryLimit = 98 << 20 // so close to the peak that samples mostly miss it
	got := play(t, configOf("cat", "dog"), opts, tournament.Exec("p", scripted{setup: hog}.command()))[0]
	if got.Verdict != record.OverBudget || got.MemoryBytes <= opts.MemoryLimit || got.Total != nil {
		t.Errorf("got %s with %d bytes", got.Verdict, got.MemoryBytes)
	}
}

func TestMissingProgramIsTheUsersMistake(t *testing.T) {
	_, err := tournament.Run(t.Context(), configOf("cat"), harness.DefaultOptions(),
		tournament.Exec("p", "no-such-program x"))
	if err == nil || !strings.Contains(err.Error(), `cannot run "no-such-program"`) {
		t.Errorf("got %v", err)
	}
}

func TestNoProcessOutlivesAKilledTournament(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "pids")
	setup := fmt.Sprintf(`(setsid sleep 1000 & echo $PPID $$ $! > %s); sleep 1000`, cmdline.Quote(file))
	referee := exec.Command(os.Args[0], "referee", cmdline.Quote("sh", "-c", setup))
	if err := referee.Start(); err != nil {
		t.Fatal(err)
	}
	defer referee.Wait()
	defer referee.Process.Kill()

	var pids []string
	eventually(t, "the player has not started", func() bool {
		text, _ := os.ReadFile(file)
		pids = strings.Fields(string(text))
		return len(pids) == 3
	})
	referee.Process.Signal(syscall.SIGKILL)
	for _, pid := range pids {
		eventually(t, "process "+pid+" lives on", func() bool {
			// In a container, nobody may reap an orphan that has ended.
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

func eventually(t *testing.T, failure string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !ok(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal(failure)
		}
	}
}
