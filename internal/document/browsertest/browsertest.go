//go:build unix

// Package browsertest lets a test use a page as a person would, in a headless
// Chromium that it drives over the pipes of the DevTools protocol.
package browsertest

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// A Browser is one tab. Whatever goes wrong in it fails the test.
type Browser struct {
	t        testing.TB
	commands *os.File
	replies  *bufio.Reader
	lastID   int
	session  string

	// By the ID of a navigation, since the events of an earlier one may come late.
	loaded   map[string]bool
	requests map[string]int
}

// Params are the parameters of a DevTools command.
type Params map[string]any

// Start starts a browser that ends with the test, or skips the test if there is none.
func Start(t testing.TB) *Browser {
	path, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium, and no -short")
	}
	b := &Browser{t: t, loaded: map[string]bool{}, requests: map[string]int{}}
	theirCommands, commands, err := os.Pipe()
	b.check(err)
	replies, theirReplies, err := os.Pipe()
	b.check(err)
	b.check(replies.SetReadDeadline(time.Now().Add(3 * time.Minute)))
	b.commands, b.replies = commands, bufio.NewReader(replies)

	// A helper process may still write to the profile as it dies, which t.TempDir takes amiss.
	profile, err := os.MkdirTemp("", "chromium")
	b.check(err)
	// Root can have no sandbox, and the browser opens only the test's own files.
	cmd := exec.Command(path, "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--remote-debugging-pipe",
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+profile)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = append(os.Environ(), "TMPDIR="+profile)
	b.check(cmd.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		cmd.Wait()
		commands.Close()
		replies.Close()
		os.RemoveAll(profile)
	})

	target := b.call("Target.createTarget", Params{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", Params{"targetId": target, "flatten": true}).SessionID
	b.Do("Page.enable", nil)
	b.Do("Page.setLifecycleEventsEnabled", Params{"enabled": true})
	b.Do("Network.enable", nil)
	b.Do("Runtime.enable", nil)
	return b
}

func (b *Browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Do sends any DevTools command.
func (b *Browser) Do(method string, params Params) {
	b.t.Helper()
	b.call(method, params)
}

// IgnorePolicies turns off the Content Security Policy of the pages that follow,
// which would hide a fault in their escaping.
func (b *Browser) IgnorePolicies() { b.Do("Page.setBypassCSP", Params{"enabled": true}) }

// Open loads a page from a file, in a window of the given width. The fragment is
// empty or starts with #. It returns how many other files the page asked for.
func (b *Browser) Open(page, fragment string, width int) (requests int) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "page.html")
	b.check(os.WriteFile(path, []byte(page), 0o644))
	b.Do("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false})
	navigation := b.call("Page.navigate", Params{"url": "file://" + path + fragment}).LoaderID
	for !b.loaded[navigation] {
		b.receive()
	}
	return b.requests[navigation] - 1
}

// Eval stores the value of a JavaScript expression, or of the promise that it
// gives, as json.Unmarshal would.
func (b *Browser) Eval(expression string, value any) {
	b.t.Helper()
	r := b.call("Runtime.evaluate", Params{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if r.ExceptionDetails != nil {
		b.t.Fatalf("%s throws %s", expression, r.ExceptionDetails)
	}
	b.check(json.Unmarshal(r.Result.Value, value))
}

// A reply has the fields of all the results that the package uses.
type reply struct {
	TargetID, SessionID, LoaderID string
	Result                        struct{ Value json.RawMessage }
	ExceptionDetails              json.RawMessage
}

// call sends a command, and takes note of events until its reply comes.
func (b *Browser) call(method string, params Params) reply {
	b.t.Helper()
	b.lastID++
	command, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
		Session string `json:"sessionId,omitempty"`
	}{b.lastID, method, params, b.session})
	b.check(err)
	_, err = b.commands.Write(append(command, 0))
	b.check(err)
	for {
		if id, r := b.receive(); id == b.lastID {
			return r
		}
	}
}

func (b *Browser) receive() (id int, r reply) {
	b.t.Helper()
	data, err := b.replies.ReadBytes(0)
	b.check(err)
	var message struct {
		ID     int
		Method string
		Params struct{ Name, LoaderID string }
		Result reply
		Error  any
	}
	b.check(json.Unmarshal(data[:len(data)-1], &message))
	switch {
	case message.Error != nil, message.Method == "Runtime.exceptionThrown":
		b.t.Fatalf("chromium says %s", data)
	case message.Method == "Page.lifecycleEvent" && message.Params.Name == "load":
		b.loaded[message.Params.LoaderID] = true
	case message.Method == "Network.requestWillBeSent":
		b.requests[message.Params.LoaderID]++
	}
	return message.ID, message.Result
}
