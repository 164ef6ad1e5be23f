package lint

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/crossword"
)

func dictionary(words string) *crossword.Dictionary {
	return crossword.NewDictionary(crossword.Options{}, strings.Fields(words)...)
}

// run lints a grid whose rows are divided by slashes.
func run(t *testing.T, c Config, grid string) ([]string, Stats) {
	t.Helper()
	g, err := crossword.Parse("grid", []byte(strings.ReplaceAll(grid, "/", "\n")), crossword.Options{})
	if err != nil {
		t.Fatal(err)
	}
	findings, stats := New(c).Grid(g)
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%d:%d: %s: %s", f.Row, f.Column, f.Rule, f.Message))
	}
	return lines, stats
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestWordRules(t *testing.T) {
	d := dictionary("cat age tan")
	d.Add("ten", 20)
	d.Add("gem", 30)
	c := Config{Rules: []Rule{NonWord, LowScore, Repeated}, Dictionary: d, MinScore: 50}
	got, _ := run(t, c, "cat/a#e/tam")
	expect(t, got,
		"1:1: repeated: 1-Down 'cat' repeats 1-Across",
		"1:3: non-word: 2-Down 'tem' is not a word; near misses: gem, ten",
		"3:1: non-word: 3-Across 'tam' is not a word; near misses: tan")

	got, stats := run(t, c, "cat/age/?#n")
	expect(t, got, "1:2: non-word: 2-Down 'ag' is not a word; near misses: age",
		"1:3: low-score: 3-Down 'ten' scores 20, under 50")
	if s := stats; s.Rows != 3 || s.Entries != 5 || s.Blocks != 1 || s.ThreeLetter != 4 || *s.MeanScore != 40 ||
		*s.LowestScore != 20 {
		t.Errorf("got %+v with a mean of %v", s, *s.MeanScore)
	}

	c.Allowed = dictionary("ag ten")
	got, _ = run(t, c, "cat/age/?#n")
	expect(t, got)
}

func TestGridRules(t *testing.T) {
	const bars = "## Design/L { bar-left: true }/T { bar-top: true }/"
	for _, c := range []struct {
		name, style, grid string
		want              []string
	}{
		{"sound", "american", "#???/????/????/???#", nil},
		{"one block", "american", "#???/????/????/????",
			[]string{"1:1: asymmetric: this block has no partner in row 4, column 4"}},
		{"void for a block", "american", "## Grid/_???/????/????/???#", nil},
		{"short", "american", "abc/def", []string{
			"1:1: short-entry: 1-Down 'ad' has 2 letters, under 3",
			"1:2: short-entry: 2-Down 'be' has 2 letters, under 3",
			"1:3: short-entry: 3-Down 'cf' has 2 letters, under 3"}},
		{"ring", "american", "abc/d#e/fgh", []string{
			"1:2: unchecked: this square is only in 1-Across", "2:1: unchecked: this square is only in 1-Down",
			"2:3: unchecked: this square is only in 2-Down", "3:2: unchecked: this square is only in 3-Across"}},
		{"ring", "british", "abc/d#e/fgh", nil},
		{"half of five, rounded down", "british", "abcde/f###g/hijkl", nil},
		{"under half of six", "british", "abcdef/g####h/ijklmn", []string{
			"1:1: under-checked: 1-Across 'abcdef' has 2 of its 6 letters checked, under 3",
			"3:1: under-checked: 3-Across 'ijklmn' has 2 of its 6 letters checked, under 3"}},
		{"two pieces", "american", "abc#???/???#???/???#???", []string{
			"1:5: disconnected: 4-Across '???' is in a piece of 9 squares that is cut off from the rest of the grid"}},
		{"lone square", "british", "?????/?###?/?#?#?/?###?/?????",
			[]string{"3:3: disconnected: this square is cut off from the rest of the grid"}},
		{"lone square", "american", "a", []string{"1:1: unchecked: this square is in no entry"}},
		{"wall of bars", "american", "## Grid/??????/??????/??????/" + bars + "...L/...L/...L", []string{
			"1:4: disconnected: 4-Across '???' is in a piece of 9 squares that is cut off from the rest of the grid"}},
		{"paired bars", "british", "## Grid/????/????/????/????/" + bars + ".L../..T./..../.T.L", nil},
		{"odd bars", "british", "## Grid/????/????/????/????/" + bars + ".L../..T./..../....", []string{
			"1:2: asymmetric: the bar left of this square has no partner right of row 4, column 3",
			"2:3: asymmetric: the bar above this square has no partner below row 3, column 2"}},
	} {
		t.Run(c.style+" "+c.name, func(t *testing.T) {
			rules, err := Style(c.style)
			if err != nil {
				t.Fatal(err)
			}
			got, _ := run(t, Config{Rules: rules, Dictionary: dictionary("")}, c.grid)
			expect(t, got, c.want...)
		})
	}
}

func TestFilesKeepTheirOrder(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{
		"a-notes.md": "Some words about these grids.\n", "b-words.txt": "cat\ndog\n", "c-broken.puz": "an error page",
		"d-ragged.txt": "cat\nag\nten\n", ".hidden/grid.txt": "cat\n", "sub/grid": "cat\n",
	}
	want := []string{"a-notes.md passed over", "c-broken.puz unreadable", "d-ragged.txt unreadable"}
	for i := range 300 {
		name := fmt.Sprintf("g%03d.txt", i)
		files[name], want = strings.Repeat("cat\n###\n", 1+i%7), append(want, fmt.Sprint(name, " ", 1+i%7))
	}
	want = append(want, "grid 1", "missing unreadable")
	for name, text := range files {
		path := filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(path), 0o755)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	linter := New(Config{Dictionary: dictionary("cat")})
	search := Search{
		Paths:  []string{dir, filepath.Join(dir, "g007.txt"), filepath.Join(dir, "missing")},
		Except: []string{filepath.Join(dir, "sub", "..", "b-words.txt")},
	}
	for _, search.Jobs = range []int{1, 8} {
		var got []string
		for r := range linter.Files(t.Context(), search) {
			outcome := fmt.Sprint(r.Stats.Entries)
			if r.PassedOver {
				outcome = "passed over"
			} else if r.Err != nil {
				outcome = "unreadable"
			}
			got = append(got, filepath.Base(r.Path)+" "+outcome)
		}
		expect(t, got, want...)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen := 0
	for range linter.Files(ctx, search) {
		seen++
		cancel()
	}
	if seen != 1 {
		t.Errorf("got %d results, want none after the context has ended", seen)
	}
}
