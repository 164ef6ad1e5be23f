package wordfile

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const flatArrayOnly = "a JSON list must be a flat array of words, or an object of words and scores, alone in its file"

// readJSON reads an object. Of an array it leaves only what is between the
// brackets, which is a list of quoted words: so a Python or JavaScript array reads
// the same, and errors keep their line numbers. It refuses markup, whose tags
// would turn into words. It reports whether it has read the entries.
func (f *file) readJSON() (done bool, err error) {
	const (
		owner    = `\{\s*"[^"]*"\s*:\s*|[\w .:<>\[\]]+=\s*` // an object's one key, or a variable
		elements = `["'“‘\[\]{#/]|\d+\s*,|\d+\s*\][\s;}]*$` // not the start of "[Title]" or "[1] apple"
	)
	start := len(regexp.MustCompile("^(\\s*(#|//|```).*)*\\s*").FindString(f.text))
	text, head := f.text[start:], f.text[start:min(len(f.text), start+500)]
	array := regexp.MustCompile(`^(` + owner + `)?\[\s*(?:` + elements + `)`).FindStringSubmatch(head)
	switch inside, bracketed := cutBrackets(text); {
	case bracketed:
		f.text = f.text[:start] + inside
	case regexp.MustCompile(`(?i)^<(!doctype|html|\?xml)`).MatchString(head):
		return false, f.errorf(0, "this is a web page or XML, not a word list; save the raw text")
	case array != nil:
		open := start + len(array[1])
		inside, closed := strings.CutSuffix(trimEnd(f.text[open+1:], " \t\n;}"), "]")
		if !closed {
			return false, f.errorf(0, "the file is cut short, or goes on after its array; "+flatArrayOnly)
		}
		f.text, f.array = strings.Repeat("\n", strings.Count(f.text[:open], "\n"))+inside, true
	case strings.HasPrefix(text, "{"):
		return true, f.readObject(trimEnd(text, " \t\n"), 1+strings.Count(f.text[:start], "\n"))
	}
	return false, nil
}

// readObject reads JSON such as {"cat": 60, "dog": true}, which starts at a line.
func (f *file) readObject(text string, line int) error {
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(struct{}))); ok {
		return f.errorf(line+strings.Count(text[:max(bad.Offset-1, 0)], "\n"), "this is not valid JSON: %v", bad)
	}
	counted := 0
	for key, value := range gjson.Parse(text).ForEach {
		line, counted = line+strings.Count(text[counted:key.Index], "\n"), key.Index
		score, scored := parseScore(value.String())
		if !scored && value.Type != gjson.Number && value.Type != gjson.True && value.Type != gjson.Null {
			return f.errorf(line, "the value of %s is no score, but "+flatArrayOnly, quote(key.Str))
		}
		f.add(Entry{Text: key.Str, Line: line, Score: score, Scored: scored, InCell: true})
	}
	return nil
}

// trimEnd drops the comment lines and the given characters that end text.
func trimEnd(text, chars string) string {
	for {
		text = strings.TrimRight(text, chars)
		last := strings.LastIndexByte(text, '\n') + 1
		if !isComment(strings.TrimSpace(text[last:])) {
			return text
		}
		text = text[:last]
	}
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
// array that [file.readJSON] has not found: it would lose its first and last word.
func (f *file) checkArrayToken(line int, t token) error {
	f.quoted, f.bare = f.quoted || t.quoted, f.bare || !t.quoted
	switch literal := t.quoted || t.number && !(f.array && strings.ContainsAny(t.text, "[]")); {
	case f.array && !literal:
		return f.errorf(line, "%s is not a string, but "+flatArrayOnly, quote(t.text))
	case f.array && f.quoted && f.bare && f.Format != "words":
		return f.errorf(line, "the array mixes strings and numbers; use FLAG words if all are words")
	case !literal && (strings.Contains(t.text, `["`) || strings.Contains(t.text, `['`) ||
		strings.Contains(t.text, `{"`)):
		return f.errorf(line, "%s starts JSON amid other text, but "+flatArrayOnly, quote(t.text))
	}
	return nil
}
