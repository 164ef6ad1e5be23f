package report

import (
	"io"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

func TestByList(t *testing.T) {
	short, long := players([]int{1, 2, 2}, []int{1, 2, 3}), players([]int{1, 2, 3, 4}, []int{1, 2, 2, record.Lost})
	short.Words.Source, long.Words.Source, long.Entrants[0].Name = "/lists/short.txt", "long.txt", "c"
	files := []record.File{{Name: "s", Run: short}, {Name: "l", Run: long}}
	byList := func(format Format) string {
		var b strings.Builder
		check(t, writeByList(&b, files, format))
		return b.String()
	}
	for format, want := range map[Format]string{
		Text:  "short.txt 3 *1.6667 2.0000 - long.txt 4 - crashed *2.5000",
		LaTeX: `list & words & a & b & c \\ \midrule short.txt & 3 & \textbf{1.6667} & 2.0000 & - \\`,
		CSV:   `limit 100",,crashed,2.5000`,
	} {
		if got := byList(format); !hasWords(got, want) {
			t.Errorf("%s lacks %q:\n%s", format, want, got)
		}
	}

	long.Tournament.Rules.Win, long.Words.Source, long.Words.SHA256 = "prefix", "short.txt", "0123456789"
	if got := byList(Markdown); !hasWords(got, "| short.txt (01234567) | 4 | Bulls and Cows, prefix win") {
		t.Errorf("rows of other lists and rules are not told apart:\n%s", got)
	}

	long.Coverage.Extent = record.Partial
	for _, bad := range []record.File{files[1], {Name: "l", Run: fixture(t, "crossword")}} {
		if err := writeByList(io.Discard, []record.File{files[0], bad}, Text); err == nil ||
			!strings.HasPrefix(err.Error(), "l is a") {
			t.Errorf("got %v, want an error that names the file", err)
		}
	}
}
