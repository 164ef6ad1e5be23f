package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/internal/document"
	"github.com/tourney/tourney/internal/text"
)

func (a *app) checkCommand() *cobra.Command {
	var reading crossword.Options
	cmd := &cobra.Command{
		Use:   "check PUZZLE DICT [--print|--print_coordinates|--print_numbered]",
		Short: "Check that every entry of a puzzle is a word, or draw the puzzle",
		Long: `Check that every run of two or more letters, across or down, is in DICT.

PUZZLE is a rectangle of letters with # for a block, or any other file that lint
reads. DICT has a word a line, or word;score. Either may be - for standard input.
Case is ignored, and so are words with punctuation.

The exit status is 0 for a valid puzzle, 1 for an invalid one, and 2 for bad
arguments or files.`,
		Example: `  tourney crossword check grid.txt /usr/share/dict/words
  tourney crossword check sunday.puz words.txt --print_numbered`,
		DisableFlagsInUseLine: true,
	}
	flags := cmd.Flags()
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "print-", "print_", 1))
	})
	drawings := map[crossword.Drawing]*bool{
		crossword.EmptyBoard:      flags.Bool("print", false, "draw the empty board"),
		crossword.WithCoordinates: flags.Bool("print_coordinates", false, "draw the board, and list the entries by row and column"),
		crossword.WithNumbers:     flags.Bool("print_numbered", false, "draw the board with numbers, and list the entries by them"),
	}
	addReadingFlags(cmd, &reading)

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		files, err := takePastedOptions(flags, args)
		if err != nil {
			return err
		}
		if len(files) != 2 {
			return fmt.Errorf("check takes two files, PUZZLE and DICT, but got %s (see tourney crossword check --help)", document.Count(len(files), "argument"))
		}
		var chosen []crossword.Drawing
		for drawing, on := range drawings {
			if *on {
				chosen = append(chosen, drawing)
			}
		}
		if len(chosen) > 1 {
			return errors.New("give only one of --print, --print_coordinates and --print_numbered")
		}
		if err := cmp.Or(text.CheckEncoding(reading.Encoding), checkStdinOnce(files...)); err != nil {
			return err
		}
		return a.checkPuzzle(files[0], files[1], reading, chosen)
	}
	return cmd
}

// takePastedOptions sets the options whose hyphens a word processor has turned
// into a dash, as in "–print", and returns the other arguments.
func takePastedOptions(flags *pflag.FlagSet, args []string) (files []string, err error) {
	for _, arg := range args {
		name := strings.TrimLeft(arg, "-–—−")
		if _, statErr := os.Stat(arg); name == arg || name == "" || statErr == nil {
			files = append(files, arg)
		} else if flags.Set(name, "true") != nil {
			return nil, fmt.Errorf("unknown option %q; the options are --print, --print_coordinates and --print_numbered", arg)
		}
	}
	return files, nil
}

// checkPuzzle prints the non-words, and then the drawing if one is asked for.
func (a *app) checkPuzzle(puzzlePath, dictPath string, o crossword.Options, drawings []crossword.Drawing) error {
	swapped := fmt.Errorf("%s is a word list and %s is a puzzle, so they are swapped; name PUZZLE first, then DICT", puzzlePath, dictPath)
	grid, name, err := a.readPuzzle(puzzlePath, o)
	if err != nil {
		if looksSwapped(puzzlePath, dictPath, o, err) {
			return swapped
		}
		return err
	}
	dictionary := crossword.NewDictionary(o)
	notes, err := a.addWords(dictionary, dictPath)
	var nonWords []crossword.Entry
	if err == nil {
		nonWords, err = grid.Check(dictionary)
	}
	// A short list of words of one length passes for a grid.
	if (err != nil || len(nonWords) > 0) && dictionary.Len() <= 1000 && !hasBlock(grid) && looksSwapped(puzzlePath, dictPath, o, nil) {
		return swapped
	}
	if err != nil {
		return err
	}
	a.tell(append(grid.Notes(), notes...)...)
	if grid.Variety() && len(drawings) > 0 && drawings[0] != crossword.EmptyBoard {
		a.tell(name + ": this is a variety puzzle, which has no entries across and down to list, so the drawing is skipped")
		drawings = nil
	}

	out := bufio.NewWriter(a.stdout)
	for _, e := range nonWords {
		fmt.Fprintf(out, "'%s' is not a word\n", e.Answer)
	}
	switch {
	case len(drawings) > 0:
		err = grid.Draw(out, drawings[0])
	case len(nonWords) == 0:
		fmt.Fprintln(out, "valid crossword puzzle")
	}
	if err := cmp.Or(err, out.Flush()); err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	if len(nonWords) > 0 {
		return answerIsNo
	}
	return nil
}

// looksSwapped reports whether DICT reads as a puzzle and PUZZLE as a word
// list. A short list and a grid without blocks can look alike, so it asks for
// more: a PUZZLE that is none at all, a block in DICT, or a DICT that is valid.
func looksSwapped(puzzlePath, dictPath string, o crossword.Options, puzzleErr error) bool {
	for _, path := range []string{puzzlePath, dictPath} {
		// A pipe cannot be read twice.
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return false
		}
	}
	grid, err := crossword.ReadFile(dictPath, o)
	if err != nil {
		return false
	}
	words := crossword.NewDictionary(o)
	if _, err := words.AddFile(puzzlePath); err != nil {
		return false
	}
	rows, _ := grid.Size()
	nonWords, err := grid.Check(words)
	return hasBlock(grid) || rows > 1 && (err == nil && len(nonWords) == 0 || errors.Is(puzzleErr, crossword.ErrNoPuzzle) && words.Len() > 2*rows)
}

func hasBlock(g *crossword.Grid) bool {
	rows, columns := g.Size()
	for i := range rows * columns {
		if g.At(i/columns, i%columns).Kind != crossword.White {
			return true
		}
	}
	return false
}
