package process

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	kernel "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// inProject moves to a new folder with some files, and skips the test on a
// kernel without that version of Landlock.
func inProject(t *testing.T, version int, files map[string]string) string {
	t.Helper()
	if landlockVersion() < version {
		t.Skipf("it needs version %d of Landlock", version)
	}
	dir := t.TempDir()
	t.Chdir(dir)
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755),
			os.WriteFile(name, []byte(text), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// onlyUnconfined checks that a command fails in the sandbox, and works outside it.
func onlyUnconfined(t *testing.T, c Command) {
	t.Helper()
	c.Sandbox = &Sandbox{Read: []string{"data"}}
	if r := mustRun(t, c); r.Code <= 0 {
		t.Errorf("in the sandbox, %q %v", c.Args, r.Exit)
	}
	c.Sandbox = nil
	if r := mustRun(t, c); r.Code != 0 {
		t.Errorf("outside the sandbox, %q %v: %s", c.Args, r.Exit, r.Stderr)
	}
}

func TestSandboxAllows(t *testing.T) {
	inProject(t, 2, map[string]string{"named": "a\n", "book": "b\n", "data/more": "c\n", "player": `#!/bin/sh -e
ls -A
cat "$1" "${2#--book=}" "$DATA/more"
mkdir x y; echo d > x/file; ln x/file y; cat y/file; chmod 0 x
[ "$HOME" = "$(pwd -P)" ] && [ "$TMPDIR" = "$HOME" ] && echo "$3 $LC_TIME ${TOKEN-scrubbed}" 2>/dev/null`})
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TOKEN", "private")
	t.Setenv("LC_TIME", "C")
	data, _ := filepath.Abs("data")
	r := mustRun(t, Command{
		Args: []string{"./player", "named", "--book=book", "word"}, Env: []string{"DATA=" + data},
		Sandbox: &Sandbox{Read: []string{"data"}},
	})
	if want := "a\nb\nc\nd\nword C scrubbed\n"; string(r.Stdout) != want {
		t.Errorf("got %q, want %q; %s", r.Stdout, want, r.Stderr)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("the working folder is left: %v", left)
	}
}

func TestSandboxLeavesPlainWordsAsTheyAre(t *testing.T) {
	inProject(t, 1, map[string]string{"bot/book": "openings", "player": "#!/bin/sh\necho $1 $(cat $1/book) > $2"})
	r := mustRun(t, Command{Args: []string{"./player", "bot", "/dev/stderr"}, Sandbox: new(Sandbox)})
	if r.Stderr != "bot openings" {
		t.Errorf("it %v, and said %q", r.Exit, r.Stderr)
	}
}

func TestSandboxConfinesFiles(t *testing.T) {
	dir := inProject(t, 3, map[string]string{"private": "text", "data/more": "text"})
	for _, script := range []string{
		`cat "$DIR/private"`, `ls "$DIR"`, `ln -s "$DIR/private" link && cat link`, `ln "$DIR/private" hard`,
		`echo >> "$DIR/private"`, `echo > "$DIR/new"`, `truncate -s 0 "$DIR/data/more"`, `rm "$DIR/data/more"`,
	} {
		c := shell(script)
		c.Env = []string{"DIR=" + dir}
		onlyUnconfined(t, c)
	}
}

func TestSandboxConfinesTCP(t *testing.T) {
	inProject(t, 4, nil)
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	script := fmt.Sprint("echo > /dev/tcp/127.0.0.1/", server.Addr().(*net.TCPAddr).Port)
	onlyUnconfined(t, Command{Args: []string{"bash", "-c", script}})
}

func TestSandboxConfinesProcesses(t *testing.T) {
	inProject(t, 6, nil)
	bystander := exec.CommandContext(t.Context(), "sleep", "1000")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { bystander.Wait() })
	onlyUnconfined(t, shell(fmt.Sprint("kill -CONT ", bystander.Process.Pid)))
	onlyUnconfined(t, shell(fmt.Sprintf("cat /proc/%d/environ >/dev/null", bystander.Process.Pid)))
	onlyUnconfined(t, shell("kill -CONT $PPID"))

	c := shell("sleep 1000 & kill $!")
	c.Sandbox = new(Sandbox)
	if r := mustRun(t, c); r.Code != 0 {
		t.Errorf("a program cannot signal its own child: %s", r.Stderr)
	}
}

func TestSandboxFindsInstalledSoftware(t *testing.T) {
	dir := inProject(t, 1, map[string]string{
		"private":            "",
		"venv/bin/tool":      "#!/bin/sh\ncat $DIR/venv/lib/module $DIR/base/lib/module $DIR/private $DIR/venv/private",
		"venv/lib/module":    "venv ",
		"venv/private":       "leaked",
		"base/bin/tool":      "",
		"base/lib/module":    "base",
		"manager/shims/shim": "#!/bin/sh\ncat $DIR/manager/versions/1 $PYENV_DIR/.python-version",
		"manager/versions/1": "version ",
		".python-version":    "1",
	})
	os.WriteFile("venv/pyvenv.cfg", []byte("home = "+dir+"/base/bin\n"), 0o644)
	t.Setenv("PATH", dir+"/manager/shims:"+os.Getenv("PATH"))
	for command, want := range map[string]string{"venv/bin/tool": "venv base", "env shim": "version 1"} {
		r := mustRun(t, Command{Args: strings.Fields(command), Env: []string{"DIR=" + dir}, Sandbox: new(Sandbox)})
		if string(r.Stdout) != want {
			t.Errorf("%s prints %q, want %q; %s", command, r.Stdout, want, r.Stderr)
		}
	}
}

func TestSandboxKeepsWhyAProgramCannotRun(t *testing.T) {
	inProject(t, 1, map[string]string{"crlf": "#!/bin/sh\r\n"})
	if r := mustRun(t, Command{Args: []string{"./crlf"}, Sandbox: new(Sandbox)}); !strings.Contains(r.Crash,
		"Windows line end") {
		t.Errorf("%#v", r.Exit)
	}
}

func TestShortfallIsNoted(t *testing.T) {
	for version, want := range map[int]string{
		0: "not confined", 1: "truncating", 3: "from using TCP", 5: "from signalling", 6: "",
	} {
		if note := shortfall(version); !strings.Contains(note, want) || want == "" && note != "" {
			t.Errorf("version %d: %q", version, note)
		}
	}
}

func TestSignalsArePromisedOnlyWhereTheirErratumIsFixed(t *testing.T) {
	offered, err := kernel.LandlockGetABIVersion()
	if err != nil {
		t.Skip(err)
	}
	want := min(offered, 5)
	if fixed, err := kernel.LandlockGetErrata(); err == nil && fixed&2 != 0 {
		want = min(offered, 6)
	}
	if got := landlockVersion(); got != want {
		t.Errorf("got version %d on a kernel that offers %d, want %d", got, offered, want)
	}
}
