package game

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/internal/text"
	"github.com/tourney/tourney/internal/text/option"
	"github.com/tourney/tourney/internal/text/wordfile"
)

// ReadOptions say how to read a word list where its file does not make that clear. The zero value suits most files.
type ReadOptions struct {
	// Format names the layout, such as "lines" or "column:2". If it is empty, the layout is worked out from the
	// file, and a file that could be read in two ways is refused.
	Format string
	// Encoding names the encoding of a file that is neither UTF-8 nor UTF-16 with a
	// byte-order mark, such as "windows-1250".
	Encoding string
	// Rules are those of the game that the list is for. Under Verbatim the words
	// stay as the file spells them. If the game wants words of one length, they must
	// have it, and it is that of the ProbeList if there is one.
	Rules Rules
	// Length, unless 0, keeps only the words of that many symbols.
	Length int
	// LettersOnly skips the entries that hold anything but letters and digits, even
	// under Verbatim, which then only keeps their capitals. It also composes accents,
	// and drops single quotes around an entry, without asking.
	LettersOnly bool
}

// ReadList reads a word list as people save them: perhaps gzipped; with white
// space, commas or semicolons between the words; or as JSON or a table. It refuses
// a file that has two readings, and more than [MaxWords] words or 256 MB. If name
// is the path of a hunspell dictionary, NAME.dic, it also reads NAME.aff.
//
// The notes say what it skipped, such as a title, repeats, or entries with
// punctuation. Errors start with name and, where it helps, a line number.
func ReadList(name string, r io.Reader, o ReadOptions) (list *List, notes []string, err error) {
	c := &collector{ReadOptions: o, name: name, exact: o.Rules.Verbatim && !o.LettersOnly}
	file, err := wordfile.Read(name, r, wordfile.Options{
		Text:   text.Options{Encoding: o.Encoding, Uncomposed: !o.LettersOnly},
		Format: o.Format, FormatOption: "words-format", Limit: MaxWords, Symbols: c.exact,
	}, func(n int) { c.words = make([]string, 0, n) }, c.add)
	// An error about the layout comes first, since it may be the cause of the others.
	if err = cmp.Or(err, c.checkQuotes(), c.err); err != nil {
		return nil, nil, err
	}

	list = emptyList(c.words)
	var repeats wordfile.Tally
	for _, word := range c.words {
		before := list.Len()
		if list.add(word); list.Len() == before {
			repeats.Add(word)
		}
	}
	skipped := c.punctuated.Describe(file.Skipped(), "entry with punctuation", "entries with punctuation")
	skipped = c.phrases.Describe(skipped, "phrase", "phrases")
	tooLong := fmt.Sprintf(" of more than %d symbols", MaxWordLength)
	skipped = c.long.Describe(skipped, "word"+tooLong, "words"+tooLong)
	skipped = c.otherLength.Describe(skipped, "word of another length", "words of other lengths")
	if skipped = repeats.Describe(skipped, "repeat", "repeats"); len(skipped) > 0 {
		notes = append(notes, "skipped "+strings.Join(skipped, ", "))
	}
	if notes = append(notes, file.Remarks...); list.Len() > 0 {
		return list, notes, nil
	}
	cause := strings.Join(append([]string{"the list has no words"}, notes...), "; ")
	if c.exact || c.LettersOnly || len(skipped) == 0 {
		return nil, nil, text.Errorf(name, 0, "%s", cause)
	}
	return nil, nil, text.Errorf(name, 0, "%s; %v allows any symbols in a word", cause, option.Named("verbatim"))
}

// A collector makes words of a file's entries, and counts those that it skips.
type collector struct {
	ReadOptions
	name  string
	exact bool // words keep every symbol that the file has

	words                                  []string
	phrases, punctuated, long, otherLength wordfile.Tally
	// the first entry in single quotes, and the first without them
	quoted, bare wordfile.Entry
	err          error // for the first entry that spoils the list
}

func (c *collector) add(e wordfile.Entry) {
	// Most entries are lower-case ASCII, and need none of the checks in this block.
	if !c.exact && (c.bare.Line == 0 || !isPlain(e.Text)) {
		e.Text = c.prepare(e)
	}
	word, ok := c.Rules.word(e.Text)
	switch spelled := c.exact && isPrintable(word) || ok && !c.Rules.Verbatim || isSpelled(word); {
	case !spelled && strings.ContainsAny(word, " \t"):
		c.phrases.Add(e.Text)
	case !spelled:
		c.punctuated.Add(e.Text)
	case !ok:
		c.long.Add(e.Text)
	case c.Length > 0 && utf8.RuneCountInString(word) != c.Length:
		c.otherLength.Add(e.Text)
	default:
		c.words = append(c.words, word)
		if err := c.Rules.checkLength(word, c.words[0]); err != nil && c.err == nil {
			c.err = text.Errorf(c.name, e.Line, "%w; %v keeps the words of one length", err, option.Set("length", "N"))
		}
	}
}

// prepare returns an entry without single quotes around it. It also refuses letters that [Fold] would spoil when it
// changes them to lower case and composes them.
func (c *collector) prepare(e wordfile.Entry) string {
	for _, pair := range [...][2]string{{"'", "'"}, {"‘", "’"}, {"`", "`"}} {
		if inside, opens := strings.CutPrefix(e.Text, pair[0]); opens && !e.Quoted &&
			strings.HasSuffix(inside, pair[1]) {
			c.quoted = cmp.Or(c.quoted, e)
			e.Text, e.Quoted = strings.TrimSuffix(inside, pair[1]), true
		}
	}
	if !e.Quoted && c.bare.Line == 0 {
		c.bare = e
	}
	if c.err != nil || c.LettersOnly {
		return e.Text
	}
	isJamo := func(r rune) bool { return 0x1100 <= r && r <= 0x11ff }
	if strings.Contains(e.Text, "İ") || strings.Contains(e.Text, "I\u0307") {
		c.refuse(e, "has the Turkish İ, which would be folded to the same i as I is")
	} else if strings.ContainsFunc(e.Text, isJamo) {
		c.refuse(e, "is spelled in conjoining jamo, which would be joined to syllables")
	}
	return e.Text
}

// checkQuotes returns an error if only some entries are in single quotes. Those
// quotes may then be letters, as they are in Hawaiian or Mayan.
func (c *collector) checkQuotes() error {
	if c.quoted.Line == 0 || c.bare.Line == 0 || c.LettersOnly {
		return nil
	}
	c.refuse(c.quoted, "is in single quotes, and other entries are not, so the quotes may be letters")
	return c.err
}

func (c *collector) refuse(e wordfile.Entry, cause string) {
	c.err = text.Errorf(c.name, e.Line, "%.60q %s; %v keeps each word as it is spelled, and %v goes on without asking",
		e.Text, cause, option.Named("verbatim"), option.Named("letters-only"))
}
