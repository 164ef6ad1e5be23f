package wordfile

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A table says which cells of each line are the word and the score.
type table struct {
	delimiter   string // empty for any that gives the line a score
	word, score int    // from 0; score is -1 if there is none
	header      int    // its line, or 0
	strict      bool   // whether a row without a score is an error
}

// scoreHeader returns the headers of the words and of the scores, as
// [file.readColumn] takes them, if one of the top rows is a header with both.
func (f *file) scoreHeader(top []row) (names string) {
	delimiter := f.delimiter()
	for i, r := range top[:max(len(top)-1, 0)] {
		cells := slices.Clone(f.cells(r.text, delimiter))
		score, below := scoreColumn(cells), f.cells(top[i+1].text, delimiter)
		word := slices.IndexFunc(cells, func(s string) bool {
			return isOneOf(s, "word", "words", "entry", "answer",
				"term", "lemma")
		})
		if word < 0 && f.Dictionary && hasCount(top[i+1]) && len(below) == len(cells) {
			word = slices.IndexFunc(below, hasLetter) // the only column of text
		}
		// Between spaces, columns cannot be told from the words of a phrase. R
		// writes no header above its column of row numbers, so the rest are shifted.
		unclear := delimiter == " " && (!f.Dictionary || len(cells) == 2) || len(below) > len(cells) &&
			isNumber(cell(below, word))
		if word >= 0 && score >= 0 && word != score && !unclear && !r.has(isNumeric) &&
			(top[i+1].has(isNumeric) || top[len(top)-1].has(isNumeric)) {
			return cells[word] + "," + cells[score]
		}
	}
	return ""
}

// scoreColumn returns the column that a header names as the score, or -1.
func scoreColumn(header []string) int {
	if i := slices.IndexFunc(header, func(s string) bool { return isOneOf(s, "score") }); i >= 0 {
		return i
	}
	return slices.IndexFunc(header, func(s string) bool {
		return strings.Contains(strings.ToLower(s), "score") || isOneOf(s, "rating", "count", "frequency", "freq")
	})
}

// firstScored returns the first line that has a word and then a score, as in a
// constructor's list, and whether it has another number. The comma of "1,000"
// makes no such line, and outside a dictionary neither do codes.
func (f *file) firstScored() (p place, several bool) {
	if !strings.ContainsAny(f.text, ";\t,") {
		return place{}, false
	}
	for n, line := range f.lines() {
		cells := f.cells(line, f.scoreDelimiter(line))
		isWord := hasLetter(cells[0]) && (f.Dictionary || !hasDigit(cells[0])) || f.Dictionary &&
			strings.Contains(line, ";")
		if isWord && isScore(cell(cells, 1)) {
			return place{n, strings.TrimSpace(line)}, slices.ContainsFunc(cells[2:], isNumber)
		}
	}
	return place{}, false
}

// scoreDelimiter returns the delimiter that gives a line a score in its second
// cell, since a phrase or a comment may hold the others; or else its first.
func (f *file) scoreDelimiter(line string) (first string) {
	_, after, _ := strings.Cut(line, "\t") // several tabs may line the scores up
	for _, delimiter := range []string{";", "\t" + strings.TrimSuffix(after, strings.TrimLeft(after, "\t")), ","} {
		if strings.Contains(line, delimiter) {
			if _, rest, _ := strings.Cut(line, delimiter); line[0] != '"' && isDigits(rest) ||
				isScore(cell(f.cells(line, delimiter), 1)) {
				return delimiter
			}
			first = cmp.Or(first, delimiter)
		}
	}
	return cmp.Or(first, ";")
}

// readColumn reads the columns that have the given numbers or headers: that of
// the words, and after a comma perhaps that of the scores.
func (f *file) readColumn(names string) error {
	t := table{delimiter: f.delimiter(), word: -1}
	var header, below []string
	for n, line := range f.lines() {
		if below = slices.Clone(f.cells(line, t.delimiter)); t.word >= 0 {
			break
		}
		index := func(name string) int {
			if i, err := strconv.Atoi(name); err == nil && cell(below, i-1) != "" {
				return i - 1
			}
			return slices.IndexFunc(below, func(cell string) bool { return strings.EqualFold(cell, name) })
		}
		t.header, header, t.word, t.score = n, below, index(names), scoreColumn(below)
		if word, score, ok := strings.Cut(names, ","); ok && t.word < 0 && index(score) >= 0 {
			t.word, t.score = index(word), index(score)
		}
	}
	number := slices.IndexFunc(below, isNumber)
	switch {
	case t.word < 0 && hasLetter(names):
		return f.errorf(0, "no column has the header %q", names)
	case hasLetter(names), isWordHeader(cell(header, t.word)):
	case t.word < 0, len(below) != len(header), cell(header, number) == "", slices.ContainsFunc(header, isNumber):
		t.header = 0 // a header has text where the row below has a number
	}
	if f.Dictionary && t.score < 0 && number >= 0 {
		// The only number of a row is its score, if it follows the word.
		if t.score = number; number <= t.word || slices.ContainsFunc(below[number+1:], isNumber) ||
			isNoScore(cell(header, number)) {
			t.score = -1
			f.doubt(unscored)
		}
	}
	return f.readTable(t)
}

// unscored is the doubt about a dictionary whose numbers were not taken for scores.
const unscored = "took no column for the score (FLAG column:WORD,SCORE names one)"

func (f *file) readTable(t table) error {
	for n, line := range f.lines() {
		delimiter := t.delimiter
		if delimiter == "" {
			delimiter = f.scoreDelimiter(line)
		}
		cells := f.cells(line, delimiter)
		word, score, line := cell(cells, t.word), cell(cells, t.score), strings.TrimSpace(line)
		e := Entry{Text: word, Line: n, InCell: delimiter != " "}
		e.Score, e.Scored = parseScore(score)
		switch {
		case strings.Trim(line, `|-:;," `+"\t") == "": // an empty row, or Markdown's rule
			continue
		case f.OneALine && score != "" && !e.Scored && n != t.header:
			e.Text = line
		case n == t.header, t.delimiter == "" && f.count == 0 && hasLetter(score) && !hasDigit(line) &&
			!isMissingValue(score):
			if f.skipHead(place{n, line}, false); t.delimiter == "" && isNoScore(score) && f.Dictionary {
				t.score = -1 // the header says that it is none
				f.doubt(unscored)
			}
			continue
		case n < t.header, word == "" && t.delimiter != "":
			f.short.Add(line)
			continue
		case e.Scored, !f.Dictionary && isNumber(score), score == "" && !t.strict:
		case t.strict:
			return f.oddRow(place{n, line})
		case delimiter == "," && strings.Contains(line, word+", "+score):
			e.Text = line // the comma is the punctuation of a phrase
		case f.Dictionary, t.delimiter == "":
			return f.errorf(n, "the score in %s is not a number; mend it, or name the columns with "+
				"FLAG column:N", quote(line))
		}
		if delimiter == "," && isDigits(score) { // as in "the 12,345"
			score = line[strings.LastIndexByte(line, ' ')+1:]
		}
		f.doubtThousands(e, score)
		f.add(e)
	}
	return nil
}

func isNoScore(header string) bool { return isOneOf(header, "length", "len", "letters", "rank", "id") }
func isWordHeader(s string) bool   { return isOneOf(s, "word", "words") }

// parseScore takes a whole number, or rounds down one with decimals.
func parseScore(cell string) (int, bool) {
	if n, err := strconv.Atoi(cmp.Or(cell, "0")); err == nil {
		return n, cell != ""
	}
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return int(math.Floor(x)), err == nil && math.Abs(x) < math.MaxInt32
}

func isScore(cell string) bool {
	_, ok := parseScore(cell)
	return ok
}
