//go:build unix

package browsertest

import (
	"fmt"
	"time"
)

// Click scrolls to the first element that matches a CSS selector, and clicks the
// mouse in its middle.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	var at struct{ X, Y float64 }
	b.Eval(fmt.Sprintf(`{
		const e = document.querySelector(%q);
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		({X: box.x + box.width/2, Y: box.y + box.height/2});
	}`, selector), &at)
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.Do("Input.dispatchMouseEvent", Params{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
	}
}

// Press presses keys in turn. A key is a symbol, or a name such as "ArrowDown".
func (b *Browser) Press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		down := Params{"type": "keyDown", "key": key}
		if key == "Enter" {
			down["text"], down["windowsVirtualKeyCode"] = "\r", '\r'
		} else if len([]rune(key)) == 1 {
			down["text"] = key
		}
		b.Do("Input.dispatchKeyEvent", down)
		b.Do("Input.dispatchKeyEvent", Params{"type": "keyUp", "key": key})
	}
}

// Expect waits until a JavaScript expression gives the string want, since a page
// answers to input in its own time. It ends the test if that does not happen.
func (b *Browser) Expect(expression, want string) {
	b.t.Helper()
	var got string
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if b.Eval("String("+expression+")", &got); got == want {
			return
		}
	}
	b.t.Fatalf("%s\n got %q\nwant %q", expression, got, want)
}
