//go:build unix

package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tourney/tourney/harness/record"
)

// A browser is one tab of a headless Chromium, driven over the pipes of its
// DevTools protocol.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	lastID   int
	session  string

	// By the ID of a navigation, since the events of an earlier one may come late.
	loaded   map[string]bool
	requests map[string]int
}

func startBrowser(t *testing.T) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium, and no -short")
	}
	theirCommands, commands, err := os.Pipe()
	check(t, err)
	replies, theirReplies, err := os.Pipe()
	check(t, err)
	check(t, replies.SetReadDeadline(time.Now().Add(3*time.Minute)))

	// A helper process may still write to the profile as it dies, which t.TempDir takes amiss.
	profile, err := os.MkdirTemp("", "chromium")
	check(t, err)
	// Root can have no sandbox, and the browser opens only the test's own files.
	cmd := exec.Command(path, "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--remote-debugging-pipe",
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+profile)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = append(os.Environ(), "TMPDIR="+profile)
	check(t, cmd.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		cmd.Wait()
		commands.Close()
		replies.Close()
		os.RemoveAll(profile)
	})

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies), loaded: map[string]bool{}, requests: map[string]int{}}
	target := b.call("Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId": %q, "flatten": true}`, target).SessionID
	b.call("Page.enable", `{}`)
	b.call("Page.setLifecycleEventsEnabled", `{"enabled": true}`)
	b.call("Network.enable", `{}`)
	// The page's own policy would hide a fault in the escaping.
	b.call("Page.setBypassCSP", `{"enabled": true}`)
	return b
}

// A reply has the fields of all the results that the test uses.
type reply struct {
	TargetID, SessionID, LoaderID string
	Result                        struct{ Value pageState }
}

// call sends a command, and takes note of events until its reply comes.
func (b *browser) call(method, params string, args ...any) reply {
	b.t.Helper()
	b.lastID++
	session := mark(b.session != "", fmt.Sprintf(`, "sessionId": %q`, b.session))
	_, err := fmt.Fprintf(b.commands, `{"id": %d, "method": %q, "params": %s%s}`+"\x00", b.lastID, method, fmt.Sprintf(params, args...), session)
	check(b.t, err)
	for {
		if id, r := b.receive(); id == b.lastID {
			return r
		}
	}
}

func (b *browser) receive() (id int, r reply) {
	b.t.Helper()
	data, err := b.replies.ReadBytes(0)
	check(b.t, err)
	var message struct {
		ID     int
		Method string
		Params struct{ Name, LoaderID string }
		Result reply
		Error  any
	}
	check(b.t, json.Unmarshal(data[:len(data)-1], &message))
	switch {
	case message.Error != nil:
		b.t.Fatalf("chromium answers %s", data)
	case message.Method == "Page.lifecycleEvent" && message.Params.Name == "load":
		b.loaded[message.Params.LoaderID] = true
	case message.Method == "Network.requestWillBeSent":
		b.requests[message.Params.LoaderID]++
	}
	return message.ID, message.Result
}

// A pageState is what the test wants to know of a loaded page.
type pageState struct {
	Overflows bool // it scrolls sideways
	ScriptRan bool
	Requests  int // beside the one for the page
	Charts    int // that are visible
	ShowsName bool
}

const inspect = `({
	Overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
	ScriptRan: window.ran === 1,
	Charts: [...document.querySelectorAll("svg")].filter(e => e.getBoundingClientRect().width > 0).length,
	ShowsName: document.body.innerText.includes("<script>window.ran=1</script>"),
})`

func (b *browser) open(page string, width int) pageState {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "page.html")
	check(b.t, os.WriteFile(path, []byte(page), 0o644))
	b.call("Emulation.setDeviceMetricsOverride", `{"width": %d, "height": 800, "deviceScaleFactor": 1, "mobile": false}`, width)
	navigation := b.call("Page.navigate", `{"url": %q}`, "file://"+path).LoaderID
	for !b.loaded[navigation] {
		b.receive()
	}
	state := b.call("Runtime.evaluate", `{"expression": %q, "returnByValue": true}`, inspect).Result.Value
	state.Requests = b.requests[navigation] - 1
	return state
}

func TestPagesInABrowser(t *testing.T) {
	b := startBrowser(t)

	// The checks can fail: this page does all that a report must not.
	bad := b.open(`<!DOCTYPE html><div style="width: 500px">wide</div>`+hostile, 360)
	if want := (pageState{Overflows: true, ScriptRan: true, Requests: 1}); bad != want {
		t.Fatalf("a bad page gives %+v, want %+v", bad, want)
	}

	var trend strings.Builder
	check(t, WriteTrend(&trend, []record.File{{Name: hostile, Run: hostileRun(t, "tournament")}, {Name: "b", Run: hostileRun(t, "tournament")}}, HTML))
	for name, page := range map[string]struct {
		html   string
		charts int
	}{
		"tournament": {written(t, hostileRun(t, "tournament"), HTML), 3},
		"crossword":  {written(t, hostileRun(t, "crossword"), HTML), 1},
		"trend":      {trend.String(), 2},
	} {
		for _, width := range []int{320, 1280} {
			if got, want := b.open(page.html, width), (pageState{Charts: page.charts, ShowsName: true}); got != want {
				t.Errorf("%s at %d pixels gives %+v, want %+v", name, width, got, want)
			}
		}
	}
}
