package wordfile

import (
	"regexp"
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

// checkArrayEntry refuses what is no word in an array, and the start of an
// array that [parser.unwrap] has not found: it would lose its first and last word.
func (p *parser) checkArrayEntry(line int, e entry) error {
	switch {
	case e.quoted || e.number:
	case p.array:
		return p.errorf(line, "%s is not a string, but "+flatArrayOnly, quote(e.text))
	case strings.Contains(e.text, `["`) || strings.Contains(e.text, `['`) || strings.Contains(e.text, `{"`):
		return p.errorf(line, "%s starts JSON amid other text, but "+flatArrayOnly, quote(e.text))
	}
	return nil
}
