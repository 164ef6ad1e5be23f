package wordfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const flatArrayOnly = "a JSON list must be a flat array of words, or an object of words and scores, alone in its file"

// readObject reads JSON such as {"cat": 60, "dog": true}, and reports whether
// the file is that.
func (f *file) readObject() bool {
	if !strings.HasPrefix(strings.TrimSpace(f.text), "{") || !json.Valid([]byte(f.text)) {
		return false
	}
	for _, value := range gjson.Parse(f.text).ForEach {
		if value.Type != gjson.Number && !isScore(value.Str) && value.Type != gjson.True && value.Type != gjson.Null {
			return false
		}
	}
	line, counted := 1, 0
	for key, value := range gjson.Parse(f.text).ForEach {
		line, counted = line+strings.Count(f.text[counted:key.Index], "\n"), key.Index
		score, scored := parseScore(value.String())
		f.add(Entry{Text: key.Str, Line: line, Score: score, Scored: scored, InCell: true})
	}
	return true
}

// unwrap leaves of a JSON array only what is between the brackets, which is a
// list of quoted words. So a Python or JavaScript array reads the same, and
// errors keep their line numbers. It refuses other structured text, whose
// keys and tags would turn into words.
func (f *file) unwrap() error {
	text := f.text[len(regexp.MustCompile("^(\\s*(#|//|```).*)*\\s*").FindString(f.text)):]
	if inside, ok := cutBrackets(text); ok {
		f.text = f.text[:len(f.text)-len(text)] + inside
		return nil
	}
	head := text[:min(len(text), 500)]
	if regexp.MustCompile(`(?i)^<(!doctype|html|\?xml)`).MatchString(head) {
		return f.errorf(0, "this is a web page or XML, not a word list; save the raw text")
	}

	const (
		owner    = `\{\s*"[^"]*"\s*:\s*|[\w .:<>\[\]]+=\s*` // an object's one key, or a variable
		elements = `["'“‘\[\]{#/]|\d+\s*,|\d+\s*\][\s;}]*$` // not the start of "[Title]" or "[1] apple"
	)
	m := regexp.MustCompile(`^(` + owner + `)?\[\s*(?:` + elements + `)`).FindStringSubmatch(head)
	if m == nil && strings.HasPrefix(text, "{") {
		return f.errorf(0, "this is an object, but "+flatArrayOnly)
	} else if m == nil {
		return nil
	}
	open := len(f.text) - len(text) + len(m[1])

	// A closing brace, a semicolon and comments may follow the array.
	text = strings.TrimRight(f.text[open+1:], " \t\n;}")
	for last := text[strings.LastIndexByte(text, '\n')+1:]; isComment(strings.TrimSpace(last)); last = text[strings.LastIndexByte(text, '\n')+1:] {
		text = strings.TrimRight(strings.TrimSuffix(text, last), " \t\n;}")
	}
	inside, closed := strings.CutSuffix(text, "]")
	if !closed {
		return f.errorf(0, "the file is cut short, or goes on after its array; "+flatArrayOnly)
	}
	f.text, f.array = strings.Repeat("\n", strings.Count(f.text[:open], "\n"))+inside, true
	return nil
}

// cutBrackets returns the inside of the lists that programs print and that
// are no JSON: (a, b), {a, b} and [a, b], the first two also with quotes.
func cutBrackets(text string) (inside string, ok bool) {
	text = strings.TrimRight(text, " \t\n;")
	if len(text) < 2 || !slices.Contains([]string{"()", "{}", "[]"}, text[:1]+text[len(text)-1:]) {
		return "", false
	}
	inside = text[1 : len(text)-1]
	array := text[0] == '[' && strings.ContainsAny(inside, `"'“‘0123456789`)
	return inside, !array && strings.Contains(inside, ",") && !strings.ContainsAny(inside, "()[]{}:")
}

// checkArrayToken refuses what is no word in an array, and the start of an
// array that [file.unwrap] has not found: it would lose its first and last word.
func (f *file) checkArrayToken(line int, t token) error {
	f.quoted, f.bare = f.quoted || t.quoted, f.bare || !t.quoted
	switch literal := t.quoted || t.number && !(f.array && strings.ContainsAny(t.text, "[]")); {
	case f.array && !literal:
		return f.errorf(line, "%s is not a string, but "+flatArrayOnly, quote(t.text))
	case f.array && f.quoted && f.bare && f.Format != "words":
		return f.errorf(line, "the array mixes strings and numbers; use FLAG words if all are words")
	case !literal && (strings.Contains(t.text, `["`) || strings.Contains(t.text, `['`) || strings.Contains(t.text, `{"`)):
		return f.errorf(line, "%s starts JSON amid other text, but "+flatArrayOnly, quote(t.text))
	}
	return nil
}
