package format

import (
	"bytes"
	"html"
	"iter"
	"strconv"
	"strings"
)

// A tag is an opening or closing tag of XML. Its name has no namespace
// prefix. Those of attributes keep theirs, or xmlns:x would pass for x.
type tag struct {
	name       string
	offset     int // in the text
	closing    bool
	malformed  bool
	attributes []attribute
}

type attribute struct{ name, value string }

// tags yields the tags of a document, each in the same variable. A grid needs
// no more of XML than this, and encoding/xml, which allocates for every name
// and value, would take most of a linter's time.
func tags(text string) iter.Seq[*tag] {
	return func(yield func(*tag) bool) {
		var t tag
		for rest, found := text, true; ; {
			if _, rest, found = strings.Cut(rest, "<"); !found {
				return
			}
			switch {
			case strings.HasPrefix(rest, "!--"):
				_, rest, _ = strings.Cut(rest, "-->")
			case strings.HasPrefix(rest, "![CDATA["):
				_, rest, _ = strings.Cut(rest, "]]>")
			case strings.HasPrefix(rest, "?"):
				_, rest, _ = strings.Cut(rest, "?>")
			case strings.HasPrefix(rest, "!"):
				rest = skipDeclaration(rest)
			default:
				t = tag{offset: len(text) - len(rest), attributes: t.attributes[:0]}
				if rest = t.read(rest); !yield(&t) {
					return
				}
			}
		}
	}
}

// skipDeclaration skips the likes of !ENTITY, whose quotes may hold markup. It
// stops at the [ of a !DOCTYPE, since only more declarations follow that.
func skipDeclaration(s string) (rest string) {
	for {
		i := strings.IndexAny(s, `"'[>`)
		switch {
		case i < 0:
			return ""
		case s[i] == '[', s[i] == '>':
			return s[i+1:]
		}
		_, s, _ = strings.Cut(s[i+1:], s[i:i+1])
	}
}

// read reads a tag from just after its <, and returns the text that is left.
func (t *tag) read(s string) (rest string) {
	const mostAttributes = 64
	s, t.closing = strings.CutPrefix(s, "/")
	t.name, s = cutName(s)
	t.name = t.name[strings.IndexByte(t.name, ':')+1:]
	for len(t.attributes) < mostAttributes {
		var a attribute
		if a.name, s = cutName(skipSpace(s)); a.name == "" {
			t.malformed = !strings.HasPrefix(s, ">") && !strings.HasPrefix(s, "/>")
			return s
		}
		quoted, ok := strings.CutPrefix(skipSpace(s), "=")
		if quoted = skipSpace(quoted); !ok || quoted == "" || quoted[0] != '"' && quoted[0] != '\'' {
			break
		}
		a.value, s, _ = strings.Cut(quoted[1:], quoted[:1])
		t.attributes = append(t.attributes, a)
	}
	t.malformed = true
	return s
}

func cutName(s string) (name, rest string) {
	for i := range len(s) {
		switch s[i] {
		case ' ', '\t', '\r', '\n', '=', '/', '>', '<', '"', '\'':
			return s[:i], s[i:]
		}
	}
	return s, ""
}

func skipSpace(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	return s
}

// declaredEncoding returns the encoding that an XML declaration names, or "".
func declaredEncoding(data []byte) string {
	declaration, _, _ := bytes.Cut(data, []byte("?>"))
	var t tag
	t.read(string(declaration[1:]))
	name, _ := t.attribute("encoding")
	return strings.ToLower(name)
}

// attribute returns a value, with the entities of XML and HTML resolved.
func (t *tag) attribute(name string) (string, bool) {
	for _, a := range t.attributes {
		if a.name == name {
			return html.UnescapeString(a.value), true
		}
	}
	return "", false
}

// number returns an attribute as a number, or 0 if it is none.
func (t *tag) number(name string) int {
	value, _ := t.attribute(name)
	n, _ := strconv.ParseInt(strings.TrimSpace(value), 10, 32)
	return int(n)
}
