// Package wordfile works out how the words of a list file are laid out, and
// picks them from among titles, counts and comments.
//
// A silent misread is the worst outcome, so a layout with two plausible
// readings is an error that names the format which settles it.
package wordfile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tourney/tourney/internal/textfile"
)

// A Format is a layout that the user asks for. The zero value is auto.
type Format struct {
	kind   kind
	column int    // from 1, or 0 if header names it
	header string // of the column
}

type kind int

const (
	auto kind = iota
	words
	lines
	column
)

// ParseFormat parses a value of --words-format.
func ParseFormat(s string) (Format, error) {
	switch s {
	case "", "auto":
		return Format{}, nil
	case "words":
		return Format{kind: words}, nil
	case "lines":
		return Format{kind: lines}, nil
	}
	if which, ok := strings.CutPrefix(s, "column:"); ok && which != "" {
		if n, err := strconv.Atoi(which); err != nil {
			return Format{kind: column, header: which}, nil
		} else if n >= 1 {
			return Format{kind: column, column: n}, nil
		}
	}
	return Format{}, fmt.Errorf("unknown --words-format %q; use auto, words, lines, column:N (from 1) or column:HEADER", s)
}

// A File is what [Parse] finds.
type File struct {
	// Entries stand where words belong. They are not yet checked or folded.
	Entries []string
	// Skipped describes the rest, in phrases such as "2 comments".
	Skipped []string
	// Doubts are readings that the user may not expect.
	Doubts []string
}

// A parser holds one file while it is read.
type parser struct {
	File
	name  string
	text  string
	limit int  // on the number of words
	array bool // text is the inside of a JSON array

	comments int   // in the last pass over the rows
	symbols  Tally // likewise: bullets, rules and other entries without a letter or digit
}

// Parse finds the entries in text, which has line feeds for line ends. It
// refuses more than limit of them. Errors call the file name.
func Parse(name, text string, format Format, limit int) (File, error) {
	p := &parser{name: name, text: text, limit: limit}
	if err := p.parse(format); err != nil {
		return File{}, err
	}
	if p.comments > 0 {
		p.skip(count(p.comments, "comment", "comments"))
	}
	p.Skipped = p.symbols.Describe(p.Skipped, "stray symbol", "stray symbols")
	return p.File, nil
}

func (p *parser) parse(format Format) error {
	if p.hasTooManyLines() {
		return p.tooMany()
	}
	if format.kind != column && isClean(p.text) {
		return p.readClean(format)
	}
	if err := p.unwrap(); err != nil {
		return err
	}
	switch format.kind {
	case words:
		return p.collect(0, func(r row) []entry { return r.entries })
	case lines:
		return p.readLines()
	case column:
		return p.readColumn(format)
	}
	return p.readAuto()
}

// hasTooManyLines finds most lists that are over the limit without parsing them.
func (p *parser) hasTooManyLines() bool {
	most := p.limit + 2 // for a title and a header, or two brackets
	if strings.Count(p.text, "\n") < most {
		return false
	}
	for range p.lines() {
		if most--; most < 0 {
			return true
		}
	}
	return false
}

// isClean reports whether text has only ASCII letters and line feeds, as most
// lists do. Such a file has one reading.
func isClean(text string) bool {
	// Words have no usual length, so a branch at their ends would be mispredicted.
	var dirty [256]byte
	for c := range dirty {
		if c != '\n' && (c|0x20 < 'a' || c|0x20 > 'z') {
			dirty[c] = 1
		}
	}
	var seen byte
	for i := range len(text) {
		seen |= dirty[text[i]]
	}
	return seen == 0
}

func (p *parser) readClean(format Format) error {
	p.Entries = make([]string, 0, min(strings.Count(p.text, "\n")+1, p.limit))
	for line := range strings.SplitSeq(p.text, "\n") {
		if line == "" {
			continue
		}
		if err := p.add(line); err != nil {
			return err
		}
	}
	if format.kind == auto {
		p.doubtLoneHeader()
	}
	return nil
}

// readLines takes each line for one entry, so that a line of several words
// ends up among the phrases.
func (p *parser) readLines() error {
	return p.collect(0, func(r row) []entry {
		if len(r.entries) > 1 {
			r.entries[0].text = r.text
		}
		return r.entries[:1]
	})
}

// collect adds the entries that pick chooses from each row but the first few.
func (p *parser) collect(skipRows int, pick func(row) []entry) error {
	for r := range p.rows() {
		if skipRows--; skipRows >= 0 {
			continue
		}
		if len(r.entries) > p.limit {
			return p.tooMany()
		}
		for _, e := range pick(r) {
			if p.array && !e.quoted && !e.number {
				return p.errorf(r.line, "%s is not a string, but a JSON list must be a flat array of words", quote(e.text))
			}
			if err := p.add(e.text); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *parser) add(entry string) error {
	if len(p.Entries) == p.limit {
		return p.tooMany()
	}
	p.Entries = append(p.Entries, entry)
	return nil
}

func (p *parser) skip(what string) { p.Skipped = append(p.Skipped, what) }

func (p *parser) tooMany() error {
	return p.errorf(0, "the list has more words than the limit of %g million", float64(p.limit)/1e6)
}

func (p *parser) errorf(line int, format string, args ...any) error {
	return textfile.Errorf(p.name, line, format, args...)
}
