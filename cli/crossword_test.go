package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inPuzzleFolder moves into a fresh folder with some grids and word lists.
func inPuzzleFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"words":     "Cat\ncow\ntug\nwag\nit's\ncafé\n" + "can\nage\nrot\ncar\nago\nnet\n",
		"threes":    "can\nage\nrot\ncar\nago\nnet\n",
		"scores":    "CAT;60\r\nCOW;20\r\nT-U G;40\r\n",
		"theme":     "We g!\n",
		"square":    "can\nage\nrot\n",
		"cafe":      "cafe\n",
		"open":      "cat\no#?\nwag\n",
		"g/good":    "cat\no#u\nwag\n",
		"g/typo":    "CAT\r\nO.U\r\nWEG\r\n",
		"g/twice":   "zz#zz\n",
		"g/ragged":  "cat\no#\nwag\n",
		"g/READ.ME": "These are the grids of the week.\n",
	} {
		os.MkdirAll(filepath.Dir(name), 0o755)
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// A crosswordCase is a command with its status, all of its output, and part of
// its standard error, which must otherwise be empty.
type crosswordCase struct {
	command        string
	status         int
	stdout, stderr string
}

func testCrossword(t *testing.T, cases []crosswordCase) {
	t.Helper()
	for _, c := range cases {
		got := tourney(t, strings.Fields("crossword "+c.command)...)
		got.stdout, got.stderr = filepath.ToSlash(got.stdout), filepath.ToSlash(got.stderr)
		if got.status != c.status || got.stdout != c.stdout || !strings.Contains(got.stderr, c.stderr) ||
			(got.stderr == "") != (c.stderr == "") {
			t.Errorf("%s: got status %d with\n%s%s\nwant %d with\n%s%s", c.command, got.status, got.stdout, got.stderr,
				c.status, c.stdout, c.stderr)
		}
	}
}

func TestCrosswordCheck(t *testing.T) {
	inPuzzleFolder(t)
	const valid, rule = "valid crossword puzzle\n", "+----+----+----+----+----+\n"
	const blank, twice = "|    |    |####|    |    |\n", "'zz' is not a word\n'zz' is not a word\n"
	const board = twice + rule + blank + blank + rule
	const numbered = twice + rule + "|1   |    |####|2   |    |\n" + blank + rule + "\nACROSS\n1 zz\n2 zz\n\nDOWN\n"
	testCrossword(t, []crosswordCase{
		{"check g/good words", 0, valid, ""},
		{"check g/typo words", 1, "'weg' is not a word\n", ""},
		{"check cafe words", 1, "'cafe' is not a word\n", ""},
		{"check cafe words --fold-accents", 0, valid, ""},
		{"check g/twice words --print", 1, board, ""},
		{"check --print-coordinates g/twice words", 1, board + "\n(0,0) ACROSS zz\n(0,3) ACROSS zz\n", ""},
		{"check g/twice words --print_numbered", 1, numbered, ""},
		{"check g/twice words --print-numbered", 1, numbered, ""},
		{"check square square", 1, "'car' is not a word\n'ago' is not a word\n'net' is not a word\n", ""},

		{"chekc", 2, "", `unknown command "chekc"`},
		{"check missing words", 2, "", "missing: "},
		{"check g/good missing", 2, "", "missing: "},
	})
}

func TestCrosswordLint(t *testing.T) {
	inPuzzleFolder(t)
	const clean, weg = "1 puzzle checked: no findings\n", "g/typo:3:1: non-word: 3-Across 'weg' is not a word; near " +
		"misses: wag\n"
	testCrossword(t, []crosswordCase{
		{"lint g/good", 0, clean, "built-in list"},
		{"lint g --dict words --disable non-word", 2, "g/twice:1:4: repeated: 2-Across 'zz' repeats 1-Across\n" +
			"3 puzzles checked: 1 finding in 1 puzzle (1 repeated); 1 file unreadable; 1 other file " +
			"passed over\n", "g/ragged:2: "},
		{
			"lint g/typo --dict words --style british",
			1,
			weg + "1 puzzle checked: 1 finding in 1 puzzle (1 non-word)\n",
			"",
		},
		{"lint g/typo --dict words --allow theme --style american --disable unchecked", 0, clean, ""},
		{"lint g/good --dict scores --dict words --min-score 50", 0, clean, ""},
		{"lint open --dict words --dict scores --min-score 50", 1,
			"open:1:1: low-score: 1-Down 'cow' scores 20, under 50\n1 puzzle checked: 1 finding in 1 puzzle (1 " +
				"low-score)\n", ""},
		{"lint g/twice --dict words --disable non-word,repeated --enable disconnected", 1,
			"g/twice:1:4: disconnected: 2-Across 'zz' is in a piece of 2 squares that is cut off from the rest " +
				"of the grid\n" +
				"1 puzzle checked: 1 finding in 1 puzzle (1 disconnected)\n", ""},

		{"lint " + t.TempDir(), 2, "", "found no puzzles"},
	})

	got := tourney(t, "crossword", "lint", "g/good", "--dict", "words", "--dict", "scores", "--stats")
	if want := "g/good 3x3 4 1 4 42.5 20"; !strings.Contains(strings.Join(strings.Fields(got.stdout), " "), want) {
		t.Errorf("got\n%swant the row %s", got.stdout, want)
	}
}

func TestCrosswordLintKeepsAFileNameAsText(t *testing.T) {
	inPuzzleFolder(t)
	if err := os.Rename("g/typo", "g/\x1b[2Jtypo"); err != nil {
		t.Skip(err)
	}
	os.Rename("g/ragged", "g/\x1b[2Jragged")
	got := tourney(t, "crossword", "lint", "g", "--stats")
	if all := got.stdout + got.stderr; strings.Contains(all, "\x1b") || strings.Count(all, `\x1b[2J`) != 3 {
		t.Errorf("got %q", all)
	}
}

func TestCrosswordBench(t *testing.T) {
	inPuzzleFolder(t)
	testCrossword(t, []crosswordCase{
		{"bench --exec mine=./missing", 2, "", "missing"},
		{"bench --dict cafe", 2, "", "too small"},
		{"bench open", 2, "", "unfilled"},
	})

	got := tourney(t, "crossword", "bench", "--dict", "words", "--sample", "30", "--save-corpus", "corpus")
	saved, _ := filepath.Glob("corpus/*.txt")
	if got.status != 0 || strings.Count(got.stdout, " 30/30 ") != 4 || len(saved) != 1000 {
		t.Errorf("got %+v, and %d saved puzzles", got, len(saved))
	}
	got = tourney(t, "crossword", "bench", "g", "--dict", "words", "--validator", "mine=trie", "--format", "json")
	if got.status != 0 || !strings.Contains(got.stderr, "left out") ||
		!strings.Contains(strings.Join(strings.Fields(got.stdout), ""), `"played":3,"solved":3`) {
		t.Errorf("got %+v", got)
	}
}

// TestCrosswordCourse holds check to the course's own puzzles and outputs.
func TestCrosswordCourse(t *testing.T) {
	if os.Getenv("TOURNEY_CORPUS") == "" {
		t.Skip("TOURNEY_CORPUS is not set")
	}
	t.Chdir(filepath.Join(os.Getenv("TOURNEY_CORPUS"), "course"))
	var cases []crosswordCase
	for n, nonWords := range map[string]string{
		"1": "", "3": "", "4": "", "5": "", "7": "",
		"2": "abcd aei bfj cgk dhl efgh ijkl", "8": "macromolecule lased decontrol",
	} {
		c := crosswordCase{
			command: "check puzzle" + n + ".txt linux_dict_words.txt",
			stdout:  "valid crossword puzzle\n",
		}
		if nonWords != "" {
			c.status, c.stdout = 1, "'"+strings.ReplaceAll(nonWords, " ", "' is not a word\n'")+"' is not a word\n"
		}
		cases = append(cases, c)
	}
	for _, option := range []string{"", "--print", "--print_coordinates", "--print_numbered"} {
		want, err := os.ReadFile("puzzle6_output" + strings.Replace(option, "--", "_", 1) + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases,
			crosswordCase{command: "check puzzle6.txt linux_dict_words.txt " + option, stdout: string(want)})
	}
	testCrossword(t, cases)
}

func TestBenchSparesItsInputs(t *testing.T) {
	grid, dict := writeFile(t, "grid.txt", "cat\no#u\nwag\n"), writeFile(t, "dict.txt", "cat\ncow\ntug\nwag\n")
	for _, input := range []string{grid, dict} {
		got := tourney(t, "crossword", "bench", filepath.Dir(grid), "--dict", dict, "--out", input)
		if text, _ := os.ReadFile(input); got.status != 2 || !strings.Contains(got.stderr, "would overwrite") ||
			!strings.HasPrefix(string(text), "cat") {
			t.Errorf("got %+v and the file %.20q, want a refusal and the file as it was", got, text)
		}
	}
}
