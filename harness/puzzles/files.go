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
	"github.com/tourney/tourney/internal/process"
)

// files are what one program is given to read. They are its own copies, in a
// temporary folder, so a faulty program can harm neither the user's files nor
// the other entrants.
type files struct {
	dir    string
	remove func()
}

const dictionaryFile = "dictionary.txt"

func puzzleName(item int) string { return fmt.Sprintf("grid%d.txt", item+1) }

// paths returns where the files of some names are.
func (f *files) paths(names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, filepath.Join(f.dir, name))
	}
	return paths
}

// writeFiles writes the files of each program. All programs get the same puzzles.
func (r *referee) writeFiles() error {
	first := slices.IndexFunc(r.contestants, func(c *contestant) bool { return c.isProgram() })
	if first < 0 {
		return nil
	}
	var texts map[string]string
	r.clauses, texts = clauseTrials()
	r.grids, texts[dictionaryFile] = make(map[int]*crossword.Grid), string(r.courseDictionary())
	for _, item := range r.contestants[first].items {
		grid, err := r.parse(r.Puzzles[item])
		if err != nil {
			return err
		}
		r.grids[item], texts[puzzleName(item)] = grid, string(plainGrid(grid))
	}

	for _, c := range r.contestants {
		if c.command == nil {
			continue
		}
		dir, remove, err := process.TempDir("tourney-bench-")
		if err != nil {
			return err
		}
		c.files = &files{dir, remove}
		for name, text := range texts {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
				return process.Trouble(err)
			}
		}
	}
	return nil
}

// courseDictionary returns the user's file if it is nothing but a word a line,
// so that its capitals and punctuation put programs to the test. Otherwise it
// returns a list of the dictionary's words.
func (r *referee) courseDictionary() []byte {
	if info, err := os.Stat(r.DictionaryFile); err == nil && info.Mode().IsRegular() {
		data, err := os.ReadFile(r.DictionaryFile)
		if err == nil && utf8.Valid(data) && !bytes.ContainsAny(data, " \t\r\x00;,/\"#\ufeff\u00a0") &&
			r.hasEveryWord(string(data)) {
			return data
		}
	}
	return wordList(r.Dictionary)
}

// hasEveryWord reports whether each word of the dictionary is a line of text,
// which it is not in a layout such as "cat:60".
func (r *referee) hasEveryWord(text string) bool {
	lines := make(map[string]bool, r.Dictionary.Len())
	for line := range strings.SplitSeq(text, "\n") {
		lines[r.Dictionary.Fold(line)] = true
	}
	for word := range r.Dictionary.Words() {
		if !lines[word] {
			return false
		}
	}
	return true
}

// withoutTemporaryFolders removes the paths of two temporary folders from a program's output: that
// of its input files, and that of its executable. Programs print them in messages such as "cannot
// open FILE". The folders are gone after the run, and their long paths would crowd out the rest of
// a line in a report.
func (c *contestant) withoutTemporaryFolders(output string) string {
	const separator = string(filepath.Separator)
	output = strings.ReplaceAll(output, c.files.dir+separator, "")
	if c.built != nil {
		output = strings.ReplaceAll(output, filepath.Dir(c.built.Path)+separator, "")
	}
	return output
}
