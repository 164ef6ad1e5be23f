// Package wordfile reads word lists and dictionaries. It works out how a file
// is laid out, and picks its entries and their scores from among titles, counts
// and comments. What makes an entry a word is for its caller to say.
//
// A silent misread is the worst outcome, so a layout with two plausible
// readings is an error that names the format which settles it.
package wordfile

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tourney/tourney/internal/text"
)

// Options say what a file is read for, and settle what it leaves open.
type Options struct {
	Text text.Options
	// Format is the value of the flag called Flag, which messages recommend.
	Flag, Format string
	// Limit is the most entries to accept.
	Limit int
	// Dictionary says that an entry may be a phrase, and that scores count.
	// Otherwise a space parts words, and numbers beside them are skipped.
	Dictionary bool
	// OneALine says that a line which is no row of a table is one entry,
	// whatever numbers and commas it has.
	OneALine bool
}

// An Entry stands where a word belongs. It is not yet checked or folded.
type Entry struct {
	Text   string
	Line   int // from 1
	Score  int
	Scored bool // whether it has a Score
	InCell bool // whether it is from a table with delimiters, not spaces, between its cells
}

// A file is a decoded file while its entries are read.
type file struct {
	Options
	Notes
	name, text   string
	affixes      affixFile // of a hunspell dictionary
	array        bool      // text is the inside of a JSON array
	quoted, bare bool      // whether it has had tokens with quotes, and without
	grouped      bool      // whether it has had a score that may be in thousands

	yield  func(Entry)
	count  int      // of the entries so far
	top    []string // the first few of them
	last   string   // the latest
	buffer []string // reused by [file.cells]
}

// Read calls add with each entry of r, which errors call name. If that is the
// path of a hunspell dictionary, it also reads the .aff file beside it. First it
// calls reserve with the number of lines, which in most files is that of the
// entries. After an error, the entries so far are not to be trusted.
func Read(name string, r io.Reader, o Options, reserve func(int), add func(Entry)) (*Notes, error) {
	if !regexp.MustCompile(`^(|auto|words|lines|hunspell|column:0*[^-0].*)$`).MatchString(o.Format) {
		return nil, fmt.Errorf("unknown %s %q; use auto, words, lines, hunspell, column:N (from 1), column:HEADER "+
			"or column:WORD,SCORE", o.Flag, o.Format)
	}
	affixes, err := readAffixFile(name, &o.Text)
	if err != nil {
		return nil, err
	}
	text, err := text.Read(name, r, o.Text)
	if err != nil {
		return nil, err
	}
	f := &file{Options: o, name: name, text: text.Body, affixes: affixes, yield: add}
	if text.Note != "" {
		f.doubt("%s", text.Note)
	}
	reserve(min(strings.Count(f.text, "\n")+1, o.Limit, 1<<22))
	if err = f.read(); err == nil && f.count > o.Limit {
		err = f.errorf(0, "the list has more words than the limit of %g million", float64(o.Limit)/1e6)
	}
	return &f.Notes, err
}

// read reads the file by its format, or else by what its syntax announces.
func (f *file) read() error {
	columns, isColumn := strings.CutPrefix(f.Format, "column:")
	// Stems make a poor game, so a word list must be named .dic to count as hunspell's.
	if _, named, fits := f.hunspellSigns(); f.Format == "hunspell" || isOneOf(f.Format, "", "auto") &&
		(named || fits && f.Dictionary) {
		return f.readHunspell()
	}
	switch done, err := f.readJSON(); {
	case done, err != nil:
		return err
	case isColumn:
		return f.readColumn(columns)
	case f.Format == "lines":
		return f.readLines()
	case f.Format == "words", f.array:
		return f.collect(0)
	}
	defer f.doubtEnds()
	return f.readAuto()
}

// readAuto tries the layouts that no syntax announces, the most definite first.
func (f *file) readAuto() error {
	if isClean(f.text) {
		return f.readLines()
	}
	top := f.firstRows(3)
	if names := f.scoreHeader(top); names != "" {
		return f.readColumn(names)
	}
	scored, several := f.firstScored()
	if several && f.Dictionary {
		return f.severalNumbers(scored)
	} else if scored.line > 0 && f.Dictionary {
		return f.readTable(table{score: 1})
	}
	// A constructor's list has semicolons, and needs no score on every line.
	semicolon := strings.Contains(scored.text, ";")
	switch heads, numbered := f.numberedHeads(top); {
	case scored.line > 0 && !several && (!numbered || semicolon && len(heads) == 0):
		return f.readTable(table{score: 1, strict: !semicolon})
	case numbered:
		return f.readNumbered(heads, top[len(top)-1])
	case len(top) == 0, f.OneALine, f.Dictionary && !f.isDelimited():
		return f.readLines()
	}
	return f.readWords(top)
}

// isClean reports whether text has one word a line, or one code a line, in
// plain ASCII. Most lists do, and they have one reading.
func isClean(text string) bool {
	return strings.TrimLeft(text, "\nabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" ||
		strings.TrimLeft(text, "\n0123456789") == ""
}

// add passes an entry on to the caller of [Read], unless it is over the limit.
func (f *file) add(e Entry) {
	if f.count++; f.count <= sample*widestTable {
		f.top = append(f.top, e.Text)
	}
	f.last, f.numbers = e.Text, f.numbers || e.Scored
	if f.count <= f.Limit {
		f.yield(e)
	}
}

// errorf returns an error at a line. In format, FLAG stands for [Options].Flag.
func (f *file) errorf(line int, format string, args ...any) error {
	return text.Errorf(f.name, line, strings.ReplaceAll(format, "FLAG", f.Flag), args...)
}
