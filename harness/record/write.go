package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/tourney/tourney/internal/store"
)

// Files tells package store how to read and write run files. A newer run may always replace an
// older file. Nothing is lost if the older run was interrupted, because its journal has its games
// too.
func Files() store.Kind[Run] {
	return store.Kind[Run]{
		Name: "run file", Read: ReadFile, Write: (*Run).Write,
		Finished:  func(r *Run) bool { return r.Coverage.Extent != Partial },
		Outweighs: func(_, _ *Run) bool { return false },
	}
}

// WriteFile stores the run file at path. If that fails, an older file stays
// as it was.
func (r *Run) WriteFile(path string) error { return store.Write(path, r.Write) }

// Write writes the run file: indented JSON, with long arrays filled into lines.
func (r *Run) Write(w io.Writer) error {
	var compact bytes.Buffer
	enc := json.NewEncoder(&compact)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(r); err != nil {
		return err
	}
	_, err := w.Write(indent(compact.Bytes()))
	return err
}

// lineWidth is the column after which an array goes on in the next line.
const lineWidth = 96

// indent lays out compact JSON as json.Indent does, except that the numbers
// or strings of an array share lines: a run has one for each secret.
func indent(compact []byte) []byte {
	out := make([]byte, 0, len(compact)+len(compact)/4)
	depth, lineStart := 0, 0
	newline := func(depth int) {
		out = append(out, '\n')
		lineStart = len(out)
		for range depth {
			out = append(out, ' ', ' ')
		}
	}
	filling := false // inside an array of numbers or strings, or an empty object
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			var n int
			out, n = appendString(out, compact[i:])
			i += n - 1
		case '{', '[':
			out = append(out, c)
			next := compact[i+1]
			filling = next == '}' || c == '[' && next != '{'
			depth++
			if !filling {
				newline(depth)
			}
		case '}', ']':
			depth--
			if !filling {
				newline(depth)
			}
			out, filling = append(out, c), false
		case ',':
			out = append(out, c)
			if !filling || len(out)-lineStart >= lineWidth {
				newline(depth)
			}
		case ':':
			out = append(out, ':', ' ')
		default:
			out = append(out, c)
		}
	}
	return out
}

// appendString appends to out the JSON string that src starts with, and also returns its length in
// src. It escapes the characters that JSON allows as they are but that a terminal would obey, such
// as those that reverse the direction of text.
func appendString(out, src []byte) ([]byte, int) {
	copied, i := 0, 1
	for src[i] != '"' {
		switch c := src[i]; {
		case c == '\\':
			i += 2
		case c < unicode.MaxASCII:
			i++
		default:
			r, size := utf8.DecodeRune(src[i:])
			if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
				out = fmt.Appendf(append(out, src[copied:i]...), `\u%04x`, r)
				copied = i + size
			}
			i += size
		}
	}
	return append(out, src[copied:i+1]...), i + 1
}
