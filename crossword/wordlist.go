package crossword

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tourney/tourney/internal/textfile"
)

// maxDictionaryBytes is the limit of a dictionary file, also once unpacked.
const maxDictionaryBytes = 1_000_000_000

// scoreSeparators may stand between a word and its score, the likeliest first.
const scoreSeparators = ";\t,"

// AddFile adds the words of a file of at most 1 GB. Its scores override those
// already there. The notes say what was doubtful about the file.
//
// The file has a word a line, and words with punctuation are ignored. In a
// constructor's list, lines are "word;score" (or have a comma or tab for the
// semicolon), and spaces and hyphens inside a phrase are dropped.
func (d *Dictionary) AddFile(path string) (notes []string, err error) {
	text, err := textfile.ReadFile(path, d.textOptions())
	if err != nil {
		return nil, err
	}
	return d.addList(path, text, false)
}

// AddPhrases is [Dictionary.AddFile] for a list of answers as people write
// them, such as "Rock 'n' roll": it drops all but the letters and digits of
// each. The file may be empty.
func (d *Dictionary) AddPhrases(path string) (notes []string, err error) {
	text, err := textfile.ReadFile(path, d.textOptions())
	if err != nil {
		return nil, err
	}
	return d.addList(path, text, true)
}

func (d *Dictionary) textOptions() textfile.Options {
	return textfile.Options{Encoding: d.options.Encoding, Limit: maxDictionaryBytes}
}

// A listForm is what the lines of a word list have in common.
type listForm struct {
	// separators may stand before a score. There are none in a plain list.
	separators string
	hunspell   bool
}

func (d *Dictionary) addList(name string, text textfile.Text, phrases bool) (notes []string, err error) {
	if text.Note != "" {
		notes = append(notes, name+": "+text.Note)
	}
	form := formOf(text.Body)
	if form.hunspell {
		notes = append(notes, name+": a hunspell dictionary holds only stems, so plurals and other forms will count as non-words; expand it first, with unmunch")
	}
	d.reserve(min(strings.Count(text.Body, "\n"), len(text.Body)/4, 1<<22))

	number, lines, added, spaced := 0, 0, 0, 0
	for line := range strings.Lines(text.Body) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		lines++
		word, score, ok := form.split(line)
		switch {
		case lines == 1 && form.hunspell: // the count of its words
			continue
		case ok:
		case phrases:
			word = line
		case added == 0 && !strings.ContainsFunc(line, unicode.IsNumber):
			notes = append(notes, fmt.Sprintf("%s: took line %d for a header", name, number))
			continue
		default:
			return nil, textfile.Errorf(name, number, "the score in %.60q is not a number", line)
		}
		if phrases {
			// A rebus may hold symbols, so the answer counts as written too.
			d.Add(word, score)
			word = strings.Map(keepIf(isWordSymbol), word)
		}
		if !isWord(word) {
			word = strings.Map(keepIf(form.keeps), word)
			if !isWord(word) {
				continue
			}
			if form.separators == "" && strings.Contains(line, " ") {
				spaced++
			}
		}
		d.Add(word, score)
		added++
	}

	switch {
	case phrases:
	case added == 0:
		return nil, textfile.Errorf(name, 0, "this dictionary has no words; it needs a word a line, or word;score")
	case added*2 < lines:
		notes = append(notes, fmt.Sprintf("%s: ignored %d of %d lines for their punctuation; a dictionary has a word a line, or word;score", name, lines-added, lines))
	case spaced*2 > added:
		notes = append(notes, name+": most lines have several words, and each such line counts as one phrase")
	}
	return notes, nil
}

// formOf works out the form of a list.
func formOf(text string) listForm {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if _, err := strconv.Atoi(strings.TrimSpace(first)); err == nil && strings.Contains(rest, "/") {
		return listForm{hunspell: true}
	}
	if strings.ContainsAny(text, scoreSeparators) {
		scored := listForm{separators: scoreSeparators}
		for line := range strings.Lines(text) {
			word, score, found := scored.cut(strings.TrimSpace(line))
			// The comma of "1,000" does not make a scored list.
			if found && isScore(score) && (strings.Contains(line, ";") || strings.ContainsFunc(word, unicode.IsLetter)) {
				return scored
			}
		}
	}
	// A space is a separator only if every line has it, or "catch 22" would lose its number.
	spaced, lines := listForm{separators: " "}, 0
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			if _, score, found := spaced.cut(line); !found || !isScore(score) && lines > 0 {
				return listForm{}
			}
			lines++
		}
	}
	if lines < 2 {
		return listForm{}
	}
	return spaced
}

// cut cuts a line into its word and its score, and drops any comment after that.
func (f listForm) cut(line string) (word, score string, found bool) {
	if f.separators == " " {
		i := strings.LastIndexByte(line, ' ')
		return line[:max(i, 0)], line[i+1:], i >= 0
	}
	for i := range len(f.separators) {
		separator := f.separators[i : i+1]
		word, rest, found := strings.Cut(line, separator)
		if !found {
			continue
		}
		// Several tabs may line the scores up.
		score, _, _ = strings.Cut(strings.TrimLeft(rest, "\t"), separator)
		// This separator may belong to a comment, as in "cat,60,a pet; a lion".
		if w, s, found := (listForm{separators: f.separators[i+1:]}).cut(word); found && isScore(s) && !isScore(score) {
			return w, s, true
		}
		return word, score, true
	}
	return line, "", false
}

// split returns the word and score of a line, and whether the score is sound.
func (f listForm) split(line string) (word string, score int, ok bool) {
	if f.hunspell {
		line, _, _ = strings.Cut(line, "\t")
		line, _, _ = strings.Cut(line, "/")
	}
	word, field, _ := f.cut(line)
	if word = unquote(word); unquote(field) == "" {
		return strings.TrimRight(word, scoreSeparators), DefaultScore, true
	}
	if score, ok = parseScore(field); ok {
		return word, score, true
	}
	// A comma that no score follows is the punctuation of a phrase.
	if !strings.ContainsAny(line, ";\t") && f.separators != " " && strings.HasPrefix(field, " ") {
		return line, DefaultScore, true
	}
	return word, DefaultScore, false
}

// keeps reports whether c stays when a phrase is closed up.
func (f listForm) keeps(c rune) bool {
	return c != ' ' && (f.separators == "" || !unicode.Is(unicode.Dash, c))
}

// parseScore takes a whole number, or rounds down one with decimals.
func parseScore(field string) (int, bool) {
	field = unquote(field)
	if n, err := strconv.Atoi(field); err == nil {
		return n, true
	}
	x, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
	return int(math.Floor(x)), err == nil && math.Abs(x) < math.MaxInt32
}

func isScore(field string) bool {
	_, ok := parseScore(field)
	return ok
}

// unquote trims a field, and the quotes that a spreadsheet puts around it.
func unquote(field string) string {
	field = strings.TrimSpace(field)
	if len(field) >= 2 && field[0] == '"' && field[len(field)-1] == '"' {
		return strings.TrimSpace(field[1 : len(field)-1])
	}
	return field
}

// isWord reports whether s is letters and digits, with any marks after them.
func isWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return s != "" && (first < utf8.RuneSelf || !unicode.IsMark(first)) &&
		!strings.ContainsFunc(s, func(c rune) bool { return (c < 'a' || c > 'z') && !isWordSymbol(c) })
}

// keepIf turns a test into a mapping for [strings.Map].
func keepIf(keep func(rune) bool) func(rune) rune {
	return func(c rune) rune {
		if keep(c) {
			return c
		}
		return -1
	}
}
