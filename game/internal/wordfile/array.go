package wordfile

import (
	"regexp"
	"strings"
)

// unwrap leaves of a JSON array only what is between the brackets, which is a
// list of quoted words. So a Python or JavaScript array reads the same, and
// errors keep their line numbers. It refuses other structured text, whose
// keys and tags would turn into words.
func (p *parser) unwrap() error {
	start := 0
	for n, line := range p.lines() {
		start = lineOffset(p.text, n) + len(line) - len(strings.TrimLeft(line, " \t"))
		break
	}
	text := strings.TrimSpace(p.text[start:])
	head := text[:min(len(text), 500)]
	if !strings.ContainsAny(head, "[{<") {
		return nil
	}
	if regexp.MustCompile(`(?i)^<(!doctype|html|\?xml)`).MatchString(head) {
		return p.errorf(0, "this is a web page or XML, not a word list; save the raw text")
	}

	// An array may be the value of an object's one key, or of a variable.
	opening := regexp.MustCompile(`^(\{\s*"[^"]*"\s*:\s*|[\w .:<>\[\]]+=\s*)?\[\s*(["'\[\]{]|[\d\s,]+($|\][\s;}]*$))`)
	m := opening.FindStringSubmatchIndex(head)
	if m == nil {
		if text[0] == '{' {
			return p.errorf(0, "this is not a word list that tourney knows; a JSON list must be a flat array of words")
		}
		return nil
	}
	open := start + max(m[3], 0)
	inside, closed := strings.CutSuffix(strings.TrimRight(p.text[open+1:], " \t\n;}"), "]")
	if !closed {
		return p.errorf(0, "the JSON array does not end where the file does; is the file cut short, or does it hold more than one array?")
	}
	p.text = strings.Repeat("\n", strings.Count(p.text[:open], "\n")) + inside
	p.array = true
	return nil
}

// lineOffset returns where line n of text starts.
func lineOffset(text string, n int) int {
	offset := 0
	for range n - 1 {
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	return offset
}
