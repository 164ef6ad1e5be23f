package wordfile

import (
	"regexp"
	"slices"
	"strings"
)

const flatArrayOnly = "a JSON list must be a flat array of words, alone in its file"

// unwrap leaves of a JSON array only what is between the brackets, which is a
// list of quoted words. So a Python or JavaScript array reads the same, and
// errors keep their line numbers. It refuses other structured text, whose
// keys and tags would turn into words.
func (p *parser) unwrap() error {
	text := p.text
	for {
		text = strings.TrimLeft(text, " \t\n")
		line, rest, _ := strings.Cut(text, "\n")
		if !isComment(line) {
			break
		}
		text = rest
	}
	if inside, ok := cutBrackets(text); ok {
		p.text = p.text[:len(p.text)-len(text)] + inside
		return nil
	}
	head := text[:min(len(text), 500)]
	if !strings.ContainsAny(head, "[{<") {
		return nil
	}
	if regexp.MustCompile(`(?i)^<(!doctype|html|\?xml)`).MatchString(head) {
		return p.errorf(0, "this is a web page or XML, not a word list; save the raw text")
	}

	const (
		owner    = `\{\s*"[^"]*"\s*:\s*|[\w .:<>\[\]]+=\s*` // an object's one key, or a variable
		elements = `["'“‘\[\]{#/]|\d+\s*,|\d+\s*\][\s;}]*$` // not the start of "[Title]" or "[1] apple"
	)
	m := regexp.MustCompile(`^(` + owner + `)?\[\s*(?:` + elements + `)`).FindStringSubmatch(head)
	if m == nil {
		if text[0] == '{' {
			return p.errorf(0, "this is an object, but "+flatArrayOnly)
		}
		return nil
	}
	open := len(p.text) - len(text) + len(m[1])

	text = p.text[open+1:]
	for {
		text = strings.TrimRight(text, " \t\n;}")
		lastLine := strings.LastIndexByte(text, '\n') + 1
		if !isComment(strings.TrimSpace(text[lastLine:])) {
			break
		}
		text = text[:lastLine]
	}
	inside, closed := strings.CutSuffix(text, "]")
	if !closed {
		return p.errorf(0, "the file is cut short, or goes on after its array; "+flatArrayOnly)
	}
	p.text = strings.Repeat("\n", strings.Count(p.text[:open], "\n")) + inside
	p.array = true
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

// checkArrayEntry refuses what is no word in an array, and the start of an
// array that [parser.unwrap] has not found: it would lose its first and last word.
func (p *parser) checkArrayEntry(line int, e entry) error {
	switch {
	case e.quoted || e.number && !(p.array && strings.ContainsAny(e.text, "[]")):
	case p.array:
		return p.errorf(line, "%s is not a string, but "+flatArrayOnly, quote(e.text))
	case strings.Contains(e.text, `["`) || strings.Contains(e.text, `['`) || strings.Contains(e.text, `{"`):
		return p.errorf(line, "%s starts JSON amid other text, but "+flatArrayOnly, quote(e.text))
	}
	return nil
}
