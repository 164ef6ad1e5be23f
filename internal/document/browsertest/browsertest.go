//go:build unix

// Package browsertest lets a test use a page as a person would, in a headless
// Chromium that chromedp drives. Every page is opened from a file, and the
// browser can resolve no host name.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These keys have no symbol of their own. [Browser.Press] takes them.
const (
	Enter = kb.Enter
	Up    = kb.ArrowUp
	Down  = kb.ArrowDown
	Left  = kb.ArrowLeft
	Right = kb.ArrowRight
)

// A Browser is one tab. Whatever goes wrong in it fails the test, and that
// includes an exception in a page's script.
type Browser struct {
	t   testing.TB
	tab context.Context

	mu       sync.Mutex
	requests map[string]int // by the address of the page that made them
}

// Start starts a browser that ends with the test, or skips the test if there is none.
func Start(t testing.TB) *Browser {
	path, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium, and no -short")
	}
	// The default options turn off background networking. They keep Chromium's
	// sandbox on, except for root, for whom it does not work.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	ctx, stopTimer := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stopTimer)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	tab, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	b := &Browser{t: t, tab: tab, requests: make(map[string]int)}
	b.check(chromedp.Listen(tab, b.observe))
	return b
}

// observe is called for each event of the tab, on another goroutine than the test's.
func (b *Browser) observe(event any) {
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.mu.Lock()
		defer b.mu.Unlock()
		b.requests[e.DocumentURL]++
	case *runtime.EventExceptionThrown:
		b.t.Errorf("the page throws %v", &chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails})
	}
}

func (b *Browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// IgnorePolicies turns off the Content Security Policy of the pages that follow,
// which would hide a fault in their escaping.
func (b *Browser) IgnorePolicies() {
	_, err := chromedp.Call(b.tab, page.SetBypassCSP, page.SetBypassCSPParams{Enabled: true})
	b.check(err)
}

// PreferColours tells pages that their reader prefers the scheme "light" or "dark".
func (b *Browser) PreferColours(scheme string) {
	_, err := chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	b.check(err)
}

// Open loads a page from a file, in a window of the given width. The fragment is
// empty or starts with #. It returns how many other files the page asked for.
func (b *Browser) Open(html, fragment string, width int) (requests int) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "page.html")
	b.check(os.WriteFile(path, []byte(html), 0o644))
	address := "file://" + path
	b.check(chromedp.Do(b.tab, chromedp.EmulateViewport(int64(width), 800), chromedp.Navigate(address+fragment)))
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.requests[address] - 1
}

// Eval stores the value of a JavaScript expression, or of the promise that it
// gives, as json.Unmarshal would.
func (b *Browser) Eval(expression string, value any) {
	b.t.Helper()
	data, err := chromedp.Run(b.tab, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	b.check(json.Unmarshal(data, value))
}

// Click clicks on the first element that matches a CSS selector.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.check(chromedp.Do(b.tab, chromedp.Click(chromedp.CSS(selector))))
}

// Press presses keys in turn. A key is a symbol, or a constant such as [Down].
func (b *Browser) Press(keys ...string) {
	b.t.Helper()
	for _, key := range strings.Join(keys, "") {
		// chromedp.KeyEvent sends a key's symbol as an event of its own, which a page cannot
		// cancel from its keydown handler. We send it with the key, as a real keyboard does.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(b.tab, input.DispatchKeyEvent, *event)
			b.check(err)
		}
	}
}

// Expect waits until a JavaScript expression gives the string want, since a page
// answers to input in its own time. It ends the test if that does not happen.
func (b *Browser) Expect(expression, want string) {
	b.t.Helper()
	var got string
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if b.Eval(fmt.Sprintf("String(%s)", expression), &got); got == want {
			return
		}
	}
	b.t.Fatalf("%s\n got %q\nwant %q", expression, got, want)
}
