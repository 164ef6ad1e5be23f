package seat

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A tracer writes a conversation for a person to read: "> " marks a request,
// "< " an answer, and "! " the player's standard error. A nil tracer is silent.
type tracer struct {
	mu      sync.Mutex
	w       io.Writer
	partial []byte // standard error since its last line end
}

func newTracer(w io.Writer) *tracer {
	if w == nil {
		return nil
	}
	return &tracer{w: w}
}

func (t *tracer) request(line, body string) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.print('>', line)
	const shown = 3
	lines := strings.SplitN(body, "\n", shown+1)
	for _, line := range lines[:len(lines)-1] {
		t.print('>', line)
	}
	if rest := lines[len(lines)-1]; rest != "" {
		t.print('>', fmt.Sprintf("... (%d more)", strings.Count(rest, "\n")))
	}
}

func (t *tracer) answer(line string) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.print('<', line)
}

// Write takes standard error.
func (t *tracer) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.partial = append(t.partial, p...)
	for {
		line, rest, whole := bytes.Cut(t.partial, []byte("\n"))
		if !whole && len(line) < maxAnswer {
			return len(p), nil
		}
		t.partial = rest
		t.printStderr(string(line))
	}
}

// flush shows a last line of standard error that has no end.
func (t *tracer) flush() {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.partial) > 0 {
		t.printStderr(string(t.partial))
		t.partial = nil
	}
}

func (t *tracer) printStderr(line string) {
	if line != crashMark {
		t.print('!', strings.TrimSuffix(strings.ReplaceAll(line, crashMark, ""), "\r"))
	}
}

func (t *tracer) print(mark rune, line string) { fmt.Fprintf(t.w, "%c %s\n", mark, printable(line)) }

// printable escapes what a terminal would obey or hide.
func printable(line string) string {
	var text strings.Builder
	for _, c := range line {
		if unicode.IsPrint(c) || c == '\t' {
			text.WriteRune(c)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return text.String()
}
