// Package wordfile reads word lists and dictionaries. It finds a file's entries
// and their scores, and leaves it to its caller to say which entries are words.
//
// A file is read in three steps:
//
//  1. Package text turns its bytes into text.
//  2. Its syntax turns that into rows of cells: by encoding/json (json.go), by
//     encoding/csv, or by splitting at white space (rows.go).
//  3. The entries are the column that the format or a header names, or the only
//     one that holds words (table.go). In a file that is just words, they are all
//     the cells (words.go).
//
// To misread a file in silence is the worst outcome. So a file that fits none of
// this, or that has two readings, is an error. It names the line, and the format
// that settles the matter. A format that is named is always obeyed.
package wordfile

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tourney/tourney/internal/text"
	"github.com/tourney/tourney/internal/text/option"
)

// Options say what a file is read for, and settle what it leaves open.
type Options struct {
	Text text.Options
	// Format names the layout, such as "lines" or "column:2". If it is empty or
	// "auto", the file must have only one reading.
	Format string
	// FormatOption is the name of the option that sets Format, for messages.
	FormatOption string
	// Limit is the most entries to accept.
	Limit int

	// Dictionary says that an entry may be a phrase, and that scores count.
	// Otherwise a space parts words, and the numbers beside them are skipped.
	Dictionary bool
	// OneALine says that a line which is no row of a table is one entry, whatever
	// numbers and commas it has.
	OneALine bool
	// Symbols says that an entry may be made of any symbols. So no bullet is
	// dropped, and "3*4=12" is no word with a score.
	Symbols bool
}

// An Entry stands where a word belongs. It is not yet checked or folded.
type Entry struct {
	Text   string
	Line   int // from 1
	Score  float64
	Scored bool // it has a Score
	InCell bool // it is from a table with delimiters, and not spaces, between its cells
	Quoted bool // the file's syntax had quotes around it, which Text lacks
}

// A file is a decoded file while its entries are read.
type file struct {
	Options
	Notes
	name, text string
	affixes    affixFile // of a hunspell dictionary
	yield      func(Entry)
	seen       survey
}

// Read calls add with each entry of r, which errors call name. If that is the
// path of a hunspell dictionary, it also reads the .aff file beside it. First it
// calls reserve with the number of lines, which in most files is that of the
// entries. After an error, the entries so far are not to be trusted.
func Read(name string, r io.Reader, o Options, reserve func(int), add func(Entry)) (*Notes, error) {
	if !regexp.MustCompile(`^(|auto|words|lines|hunspell|column:0*[^-0].*)$`).MatchString(o.Format) {
		return nil, option.Errorf("unknown %v %q; use auto, words, lines, hunspell, column:N (from 1), "+
			"column:HEADER or column:WORD,SCORE", option.Named(o.FormatOption), o.Format)
	}
	affixes, err := readAffixFile(name, &o.Text)
	if err != nil {
		return nil, err
	}
	f := &file{Options: o, name: name, affixes: affixes, yield: add}
	if f.text, err = text.Read(name, r, o.Text); err != nil {
		return nil, err
	}
	f.Format = cmp.Or(f.Format, "auto")
	reserve(min(strings.Count(f.text, "\n")+1, o.Limit, 1<<22))
	if err = f.read(); err == nil && f.seen.count > o.Limit {
		err = f.errorf(0, "the list has more words than the limit of %g million", float64(o.Limit)/1e6)
	}
	return &f.Notes, err
}

// read reads the file by its format, or else by what its syntax announces.
func (f *file) read() error {
	if f.Format == "hunspell" || f.Format == "auto" && f.isHunspell() {
		return f.readHunspell()
	}
	f.dropComments()
	if done, err := f.readBracketed(); done || err != nil {
		return err
	}
	switch columns, named := strings.CutPrefix(f.Format, "column:"); {
	case named:
		return f.readColumns(columns)
	case f.Format == "lines":
		return f.readLines()
	case f.Format == "words":
		return f.readAllCells()
	}

	// A first line that looks like a title is one if the file has no reading with it. It
	// stays in doubt if it also fits a table as a row, as "Top 3" does above "apple 30".
	if line, title := f.firstLine(); f.looksLikeTitle(title) {
		trial := *f
		trial.yield = func(Entry) {}
		if t, _ := trial.findTable(); t == nil && trial.readAuto() != nil {
			f.text = strings.Replace(f.text, title, "", 1)
			f.title, f.seen.titleLine = title, line
		}
	}
	return f.readAuto()
}

// readAuto reads a file whose layout nobody has named.
func (f *file) readAuto() error {
	// Most files have one word a line, and nothing that could part cells.
	if !strings.ContainsAny(f.text, " \t,;|:=.)\"") && !strings.Contains(f.text, "“") {
		return cmp.Or(f.readLines(), f.checkWords())
	}
	t, err := f.findTable()
	switch {
	case err != nil:
		return err
	case t != nil:
		return cmp.Or(f.readTable(t), f.checkTable(t))
	}
	return cmp.Or(f.readWords(), f.checkWords())
}

// add passes an entry on to the caller of [Read], unless it is over the limit.
func (f *file) add(e Entry) {
	if f.seen.add(e); f.seen.count <= f.Limit {
		f.yield(e)
	}
}

// errorf returns an error at a line. Its arguments may refer to options.
func (f *file) errorf(line int, format string, args ...any) error {
	return text.Errorf(f.name, line, format, args...)
}

// format refers to a value of the option that names the layout.
func (f *file) format(value string) option.Ref { return option.Set(f.FormatOption, value) }

// quote returns the start of a text in quotes, for a message.
func quote(s string) string { return fmt.Sprintf("%.60q", s) }
