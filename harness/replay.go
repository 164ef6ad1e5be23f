package harness

import (
	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// A Replay holds what it takes to show one entrant's failure again. A referee
// fills it in, and the caller's [ReplayFunc] writes it as a shell command.
type Replay struct {
	Name    string // of the entrant
	Origin  record.Origin
	Options Options

	// Rules and Secret describe the game in which a player has failed.
	Rules  game.Rules
	Secret string
	// Only names the puzzle, or the requirement of the homework, on which a crossword validator has failed. If it
	// is empty, the whole bench must be run again.
	Only string

	// CompilerFlags, unless empty, are the value of CXXFLAGS for building the entrant.
	CompilerFlags string
	// ListPlaceholder, unless empty, asks for a command that suits another machine.
	// It stands in place of the path of the word list or the dictionary, and the
	// program is called plain "tourney".
	ListPlaceholder string
}

// A ReplayFunc writes the shell command that shows a failure again. It supplies
// what a referee does not know: the name of the program, the files of the lists,
// and how options are spelled.
type ReplayFunc func(Replay) string

// Command returns f(r), or "" if f is nil.
func (f ReplayFunc) Command(r Replay) string {
	if f == nil {
		return ""
	}
	return f(r)
}
