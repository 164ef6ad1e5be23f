package process

import (
	"bytes"
	"io"
	"strings"
	"sync"
)

// tailSize is enough for a sanitizer's report or a Python traceback.
const tailSize = 8 << 10

// A tail keeps the end of what is written to it. Writing never fails, so a
// program never blocks on a full pipe.
type tail struct {
	copyTo io.Writer // may be nil

	mu   sync.Mutex
	text []byte
	cut  bool
}

func (t *tail) Write(p []byte) (int, error) {
	if t.copyTo != nil {
		t.copyTo.Write(p)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	if extra := len(t.text) - tailSize; extra > 0 {
		t.text, t.cut = t.text[:copy(t.text, t.text[extra:])], true
	}
	return len(p), nil
}

// String returns the text that is kept, with "\n" for line ends and none at the end. If earlier
// text was dropped, the result begins with "...", and leaves out the line that was cut in two,
// unless that is the only one.
func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text, prefix := bytes.TrimRight(t.text, "\r\n"), ""
	if t.cut {
		text, prefix = text[max(bytes.IndexByte(text, '\n'), 0):], "..."
	}
	return prefix + strings.ReplaceAll(strings.ToValidUTF8(string(text), "\uFFFD"), "\r\n", "\n")
}

func (t *tail) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text, t.cut = nil, false
}
