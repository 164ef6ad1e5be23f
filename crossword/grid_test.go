package crossword

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) *Grid {
	t.Helper()
	g, err := Parse("grid", []byte(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const barred = "Rebus: 1=XY\n## Grid\nABC\nD1F\n_?G\n## Design\nL { bar-left: true }\nT { bar-top: true }\n..L\n" +
	"T..\n...\n"

func TestEntries(t *testing.T) {
	for _, c := range []struct{ name, grid, want string }{
		{"squares in one word only", "#c##\ndata\n#t#x\n", "1-Down 0,1 cat; 2-Across 1,0 data; 3-Down 1,3 ax"},
		{"lone squares get no number", "a#b\n###\ncd#\n", "1-Across 2,0 cd"},
		{"no entries", "a#\n#b\n", ""},
		{"bars, a rebus, a void and an unfilled square", barred,
			"1-Across 0,0 ab; 2-Down 0,1 bxy? (3, open); 3-Down 0,2 cfg; 4-Across 1,0 dxyf (3); " +
				"5-Across 2,1 ?g (2, open)"},
	} {
		var got []string
		for _, e := range parse(t, c.grid).Entries() {
			s := fmt.Sprintf("%s %d,%d %s", e.Name(), e.Row, e.Column, e.Answer)
			if !e.Complete {
				s += fmt.Sprintf(" (%d, open)", e.Length)
			} else if e.Length != len(e.Answer) {
				s += fmt.Sprintf(" (%d)", e.Length)
			}
			got = append(got, s)
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestCheckRefusesAnUnfilledSquare(t *testing.T) {
	_, err := parse(t, "cat\no#?\n").Check(NewDictionary(Options{}))
	if want := "grid: the square in row 2, column 3 is unfilled"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func draw(t *testing.T, text string, d Drawing) string {
	t.Helper()
	var out strings.Builder
	if err := parse(t, text).Draw(&out, d); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDrawBars(t *testing.T) {
	const want = `+----+----+----+
|    |    #    |
|    |    #    |
+====+----+----+
|    |    |    |
|    |    |    |
+----+----+----+
|####|    |    |
|####|    |    |
+----+----+----+
`
	if got := draw(t, barred, EmptyBoard); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEveryNumberFitsItsSquare(t *testing.T) {
	const columns = 300
	row, blocks := strings.Repeat("ab#", columns/3)+"\n", strings.Repeat("#", columns)+"\n"
	board, _, _ := strings.Cut(draw(t, strings.Repeat(row+blocks, 101), WithNumbers), "\n\n")
	lines := strings.Split(board, "\n")
	for i, line := range lines {
		if len(line) != 5*columns+1 {
			t.Fatalf("line %d has %d characters", i+1, len(line))
		}
	}
	for line, want := range map[int]string{
		1: "|1   |    |####|2   |", 7: "|101 |", 61: "|1001|", 601: "|1000|", 602: "|1   |",
	} {
		if !strings.HasPrefix(lines[line], want) {
			t.Errorf("line %d starts with %.22s, want %s", line+1, lines[line], want)
		}
	}
}

// TestCorpus reads files that other programs wrote. SOURCES.tsv says which must
// be refused, and the entries of the others come from another reader.
func TestCorpus(t *testing.T) {
	if os.Getenv("TOURNEY_CORPUS") == "" {
		t.Skip("TOURNEY_CORPUS is not set")
	}
	dir := filepath.Join(os.Getenv("TOURNEY_CORPUS"), "puzzles")
	sources, err := os.ReadFile(filepath.Join(dir, "SOURCES.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(sources)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		t.Run(fields[0], func(t *testing.T) {
			path := filepath.Join(dir, fields[0])
			g, err := ReadFile(path, Options{})
			if cause, refuse := strings.CutPrefix(fields[1], "refuse: "); refuse {
				if err == nil || !strings.Contains(err.Error(), cause) {
					t.Fatalf("got %v, want %q", err, cause)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			for _, e := range g.Entries() {
				fmt.Fprintf(&got, "%d\t%s\t%d\t%d\t%s\n", e.Number, strings.ToUpper(e.Direction.String()), e.Row,
					e.Column, e.Answer)
			}
			if want, err := os.ReadFile(path + ".entries.tsv"); err != nil || got.String() != string(want) {
				t.Errorf("got\n%swant\n%s%v", &got, want, err)
			}
			if notes := g.Notes(); len(notes) > 0 {
				t.Errorf("a sound file has the notes %q", notes)
			}
		})
	}
}
