package puzzles

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword"
)

// files are what programs are given to read. All are copies in a temporary
// folder, so a faulty program cannot harm the user's own.
type files struct {
	dir        string
	dictionary string
	puzzles    map[int]puzzleFile // by item
}

type puzzleFile struct {
	path string
	grid *crossword.Grid
}

// writeFiles writes the dictionary and the puzzles that programs get, if there
// are any programs.
func (r *referee) writeFiles() (err error) {
	i := slices.IndexFunc(r.contestants, func(c *contestant) bool { return c.isProgram() })
	if i < 0 {
		return nil
	}
	dir, err := os.MkdirTemp("", "tourney-bench-")
	if err != nil {
		return err
	}
	r.files = &files{dir: dir, dictionary: filepath.Join(dir, "dictionary.txt"), puzzles: make(map[int]puzzleFile)}
	if err := os.WriteFile(r.files.dictionary, r.courseDictionary(), 0o644); err != nil {
		return err
	}
	for _, item := range r.contestants[i].items {
		grid, err := r.parse(r.Puzzles[item])
		if err != nil {
			return err
		}
		file := puzzleFile{filepath.Join(dir, fmt.Sprintf("grid%d.txt", item+1)), grid}
		if err := os.WriteFile(file.path, plainGrid(grid), 0o644); err != nil {
			return err
		}
		r.files.puzzles[item] = file
	}
	return nil
}

// courseDictionary returns the user's file if it is nothing but a word a line,
// so that its capitals and punctuation put programs to the test. Otherwise it
// returns a list of the dictionary's words.
func (r *referee) courseDictionary() []byte {
	if info, err := os.Stat(r.DictionaryFile); err == nil && info.Mode().IsRegular() {
		data, err := os.ReadFile(r.DictionaryFile)
		if err == nil && utf8.Valid(data) && !bytes.ContainsAny(data, " \t\r\x00;,/\"#\ufeff\u00a0") {
			return data
		}
	}
	return wordList(r.Dictionary)
}

// anonymize replaces the temporary names in text by what they stand for.
func (f *files) anonymize(text string) string {
	return strings.ReplaceAll(text, f.dir+string(filepath.Separator), "")
}

func (f *files) remove() { os.RemoveAll(f.dir) }
