package puzzles

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/internal/text/puzzlefile"
)

// A Puzzle is one file of a corpus, with the right answer.
type Puzzle struct {
	Name     string
	Data     []byte
	NonWords []string // in the order of their numbers
}

// Load reads the puzzles in some files and folders, leaving out the files in except. It finds the
// non-words of each by the dictionary d. A puzzle that cannot be read or is unfinished is an error
// if paths names it. If it was only found in a folder, it is left out with a note.
func Load(paths, except []string, d *crossword.Dictionary,
	o crossword.Options) (puzzles []Puzzle, notes []string, err error) {
	for _, file := range puzzlefile.Find(paths, except) {
		grid, data, err := puzzlefile.Read(file, crossword.Parse, o)
		var nonWords []crossword.Entry
		if grid != nil {
			notes = append(notes, grid.Notes()...)
			nonWords, err = grid.Check(d)
		}
		switch {
		case err != nil && file.Named:
			return nil, notes, err
		case err != nil:
			notes = append(notes, fmt.Sprintf("left out %v", err))
		case grid != nil:
			puzzles = append(puzzles, Puzzle{Name: file.Path, Data: data, NonWords: answers(nonWords)})
		}
	}
	if len(puzzles) == 0 {
		return nil, notes, fmt.Errorf("found no puzzles in %s", strings.Join(paths, ", "))
	}
	return puzzles, notes, nil
}

func answers(entries []crossword.Entry) []string {
	var answers []string
	for _, e := range entries {
		answers = append(answers, e.Answer)
	}
	return answers
}

// Save writes generated puzzles into a folder, along with their dictionary as
// "dictionary.lst" and their answers as "answers.tsv". It writes nothing if the
// folder has a different file by one of those names.
func Save(dir string, puzzles []Puzzle, d *crossword.Dictionary) error {
	key := []byte("puzzle\tverdict\tnon-words\n")
	for _, p := range puzzles {
		verdict := "valid"
		if len(p.NonWords) > 0 {
			verdict = "invalid"
		}
		key = fmt.Appendf(key, "%s\t%s\t%s\n", p.Name, verdict, strings.Join(p.NonWords, ","))
	}
	files := append(slices.Clip(puzzles), Puzzle{Name: "answers.tsv", Data: key},
		Puzzle{Name: dictionaryName, Data: wordList(d)})

	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		if old, err := os.ReadFile(path); err == nil && !bytes.Equal(old, f.Data) {
			return fmt.Errorf("cannot save the corpus: it would overwrite %s, which differs; name another folder", path)
		}
	}
	err := os.MkdirAll(dir, 0o777)
	for i := 0; err == nil && i < len(files); i++ {
		err = os.WriteFile(filepath.Join(dir, files[i].Name), files[i].Data, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot save the corpus: %w", err)
	}
	return nil
}

const dictionaryName = "dictionary.lst"

// wordList returns the words of a dictionary, one a line.
func wordList(d *crossword.Dictionary) []byte {
	var text []byte
	for word := range d.Words() {
		text = append(append(text, word...), '\n')
	}
	return text
}

// plainGrid returns a puzzle in the homework's format, which has only the letters a to z, and #
// for a block. It returns nil if that format cannot hold the puzzle: if it has several letters in
// a square (a rebus), a bar between squares, another symbol, an entry along a path, or a square
// with several right answers.
func plainGrid(g *crossword.Grid) []byte {
	var text []byte
	for _, e := range g.Entries() {
		if e.Direction == crossword.Path || len(g.Readings(e)) > 1 {
			return nil
		}
	}
	rows, columns := g.Size()
	for row := range rows {
		for column := range columns {
			switch s, letter := g.At(row, column), g.Text(row, column); {
			case s.Kind != crossword.White:
				text = append(text, '#')
			case s.BarLeft || s.BarTop || len(letter) != 1 || notPlain(letter):
				return nil
			default:
				text = append(text, letter...)
			}
		}
		text = append(text, '\n')
	}
	return text
}
