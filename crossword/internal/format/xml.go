package format

import (
	"bytes"
	"encoding/xml"
	"io"
	"iter"
	"strconv"
	"strings"
)

// A token is a piece of an XML document: an [xml.StartElement], an
// [xml.EndElement], [xml.CharData], or the error for markup that is malformed.
type token struct {
	xml.Token
	offset int // in the text
}

// tokens yields the tokens of a decoded document. It goes on after malformed
// markup, since titles and clues often hold raw HTML, and leaves it to the
// caller whether that matters.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for start := 0; start < len(text); {
			d := xml.NewDecoder(strings.NewReader(text[start:]))
			d.Strict, d.Entity = false, xml.HTMLEntity
			d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
			for {
				offset := start + int(d.InputOffset())
				t, err := d.RawToken()
				if err == io.EOF || err == nil && !yield(token{t, offset}) || err != nil && !yield(token{err, offset}) {
					return
				}
				if err != nil {
					start = max(start+int(d.InputOffset())-1, offset+1)
					break
				}
			}
		}
	}
}

// declaredEncoding returns the encoding that an XML declaration names, or ""
// for UTF-8.
func declaredEncoding(data []byte) (name string) {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		name = strings.ToLower(label)
		return r, nil
	}
	_, _ = d.RawToken() // a malformed declaration names nothing
	return name
}

// attribute returns the value of an attribute without a namespace prefix, so
// that xmlns:x does not pass for x. It is "" if there is none.
func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name && a.Name.Space == "" {
			return a.Value
		}
	}
	return ""
}

// numberAttribute returns an attribute as a number, or 0 if it is none.
func numberAttribute(e xml.StartElement, name string) int {
	n, _ := strconv.ParseInt(strings.TrimSpace(attribute(e, name)), 10, 32)
	return int(n)
}
