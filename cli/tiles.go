package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/tourney/tourney/internal/document"
)

// isTerminal reports whether w is a terminal that takes escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// showsColour reports whether w is a terminal whose user has not declined colours.
func showsColour(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

// tiles draws a probe of Wordle as the game does, from marks such as "GYBBB". It
// pads the row to a width in columns, since the escapes would mislead a Printf.
func tiles(probe, marks string, width int) string {
	// Black on green, black on yellow, and white on grey.
	colours := map[byte]string{'G': "30;42", 'Y': "30;43", 'B': "97;100"}
	var row strings.Builder
	for i, letter := range []rune(probe) {
		tile := " " + document.Safe(string(letter)) + " "
		fmt.Fprintf(&row, "\x1b[%sm%s\x1b[0m", colours[marks[i]], tile)
		width -= document.TextWidth(tile)
	}
	return row.String() + strings.Repeat(" ", max(width, 0))
}
