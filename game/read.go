package game

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/tourney/tourney/internal/text"
	"github.com/tourney/tourney/internal/text/wordfile"
)

// ReadOptions settle what a file leaves open. The zero value suits most files.
type ReadOptions struct {
	// Format is a value of --words-format, such as "lines" or "column:2". Empty
	// means work the layout out, and fail where there are two readings.
	Format string

	// Encoding names the encoding of a file that is not UTF-8, UTF-16 or
	// Windows-1252, such as "windows-1251".
	Encoding string

	// Rules are those of the game that the list is for. Under Verbatim the
	// words stay as the file spells them. Under [Wordle] they must have one
	// length, which is that of the ProbeList if there is one.
	Rules Rules
}

// ReadList reads a word list as people save them: in any common encoding,
// perhaps gzipped; with white space, commas or semicolons between the words;
// as JSON, or as a table of words and counts. It refuses more than [MaxWords]
// words or 256 MB. If name is the path of a hunspell dictionary, NAME.dic, it
// also reads NAME.aff.
//
// The notes say what it skipped, such as a title, repeats, or entries with
// punctuation. Errors start with name and, where it helps, a line number.
func ReadList(name string, r io.Reader, o ReadOptions) (list *List, notes []string, err error) {
	var words []string
	var phrases, punctuated, long, repeats wordfile.Tally
	var misfit error // held back, since an error about the layout says more
	options := wordfile.Options{
		Text:   text.Options{Encoding: o.Encoding},
		Flag:   "--words-format",
		Format: o.Format,
		Limit:  MaxWords,
	}
	file, err := wordfile.Read(name, r, options, func(n int) { words = make([]string, 0, n) }, func(e wordfile.Entry) {
		switch word, ok := o.Rules.word(e.Text); {
		case ok:
			words = append(words, word)
			if err := o.Rules.checkLength(word, words[0]); err != nil && misfit == nil {
				misfit = text.Errorf(name, e.Line, "%w", err)
			}
		case isSpelled(word):
			long.Add(e.Text)
		case strings.ContainsAny(e.Text, " \t"):
			phrases.Add(e.Text)
		default:
			punctuated.Add(e.Text)
		}
	})
	if err = cmp.Or(err, misfit); err != nil {
		return nil, nil, err
	}
	list = emptyList(words)
	for _, word := range words {
		before := list.Len()
		if list.add(word); list.Len() == before {
			repeats.Add(word)
		}
	}

	skipped := punctuated.Describe(file.Skipped(), "entry with punctuation", "entries with punctuation")
	skipped = phrases.Describe(skipped, "phrase", "phrases")
	tooLong := fmt.Sprintf(" of more than %d symbols", MaxWordLength)
	skipped = long.Describe(skipped, "word"+tooLong, "words"+tooLong)
	if skipped = repeats.Describe(skipped, "repeat", "repeats"); len(skipped) > 0 {
		notes = append(notes, "skipped "+strings.Join(skipped, ", "))
	}
	notes = append(notes, file.Doubts...)
	if list.Len() == 0 {
		return nil, nil, text.Errorf(name, 0, "%s",
			strings.Join(append([]string{"the list has no words"}, notes...), "; "))
	}
	return list, notes, nil
}
