package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/table"
	"github.com/tourney/tourney/internal/textfile"
)

func (a *app) crosswordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "crossword",
		Short: "Check and lint crossword puzzles, and compare validators",
		// Without a RunE, cobra takes a mistyped command for a wish for help.
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("crossword needs a command: check, lint or bench (see tourney crossword --help)")
			}
			return fmt.Errorf("unknown command %q; crossword has check, lint and bench", args[0])
		},
	}
	cmd.AddCommand(a.checkCommand(), a.lintCommand(), a.benchCommand())
	return cmd
}

// readingFlags say how puzzles and dictionaries are read.
type readingFlags struct{ crossword.Options }

func (f *readingFlags) addEncoding(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Encoding, "encoding", "", "the `NAME` of the encoding of text that is not UTF-8, UTF-16 or Latin-1, such as windows-1251")
}

func (f *readingFlags) addFoldAccents(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.FoldAccents, "fold-accents", false, "take an accented letter for its plain one")
}

func (f *readingFlags) check() error { return textfile.CheckEncoding(f.Encoding) }

// loadDictionary reads the files in order, or without any the built-in list.
func (a *app) loadDictionary(paths []string, o crossword.Options) (*crossword.Dictionary, error) {
	if len(paths) == 0 {
		return crossword.NewDictionary(o, game.Builtin().Words()...), nil
	}
	d := crossword.NewDictionary(o)
	for _, path := range paths {
		notes, err := d.AddFile(path)
		if err != nil {
			return nil, err
		}
		a.tell(notes...)
	}
	return d, nil
}

// tell writes notes that hold users' text to standard error.
func (a *app) tell(notes ...string) {
	for _, note := range notes {
		a.notef("%s", table.Safe(note))
	}
}

// counted returns a number with its noun, whose plural ends in s.
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
