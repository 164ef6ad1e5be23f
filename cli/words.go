package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/textfile"
)

// wordFlags are the flags that choose a word list.
type wordFlags struct {
	cmd      *cobra.Command
	path     string
	format   string
	encoding string // also of the command's other text files
}

func (f *wordFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.path, "words", "", "the word list `FILE`, or - for standard input (default: 61,465 built-in English words)")
	flags.StringVar(&f.format, "words-format", "auto", "the list's `LAYOUT`: auto, words, lines, column:N or column:HEADER")
	addEncodingFlag(cmd, &f.encoding)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("words-format", cobra.FixedCompletions(
		[]string{"auto", "words", "lines", "column:1", "column:2"}, cobra.ShellCompDirectiveNoFileComp))
}

// addEncodingFlag adds --encoding. Check its value with textfile.CheckEncoding.
func addEncodingFlag(cmd *cobra.Command, encoding *string) {
	cmd.Flags().StringVar(encoding, "encoding", "", "the `NAME` of the encoding of text that is not UTF-8, UTF-16 or Latin-1, such as windows-1251")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("encoding", cobra.FixedCompletions(
		[]string{"utf-8", "utf-16le", "utf-16be", "windows-1250", "windows-1251", "windows-1252", "windows-1253", "koi8-r", "iso-8859-7"},
		cobra.ShellCompDirectiveNoFileComp))
}

// load reads the list, and tells the user in one line what it skipped.
func (f *wordFlags) load(a *app) (*game.List, error) {
	if err := textfile.CheckEncoding(f.encoding); err != nil {
		return nil, err
	}
	name, r := "standard input", a.stdin
	switch {
	case f.path == "" && f.cmd.Flags().Changed("words"):
		// An unset shell variable must not pass for the built-in list.
		return nil, errors.New("--words needs a file name, but it is empty")
	case f.path == "" && f.format != "auto":
		return nil, errors.New("--words-format " + f.format + " describes a file, but there is no --words")
	case f.path == "":
		return game.Builtin(), nil
	case f.path != "-":
		file, err := textfile.Open(f.path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		name, r = f.path, file
	}
	list, notes, err := game.ReadList(name, r, game.ReadOptions{Format: f.format, Encoding: f.encoding})
	if len(notes) > 0 {
		a.notef("%s: %s", name, strings.Join(notes, "; "))
	}
	return list, err
}

// source names the list in a run record.
func (f *wordFlags) source() string { return cmp.Or(f.path, "built-in") }
