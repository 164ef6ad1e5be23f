package puzzles

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/crossword/lint"
	"github.com/tourney/tourney/game"
)

const someWords = "cat cow tug wag can age rot car ago net tea eat ant tan oat toe ten one note tone cane crate " +
	"trace react otter cotton octane"

func dictionary(words string) *crossword.Dictionary {
	return crossword.NewDictionary(crossword.Options{}, strings.Fields(words)...)
}

func generate(t *testing.T, d *crossword.Dictionary, n int, seed uint64) []Puzzle {
	t.Helper()
	puzzles, err := Generate(d, n, seed)
	if err != nil {
		t.Fatal(err)
	}
	return puzzles
}

// The generator never reads a grid, so the reader is a second opinion on it.
func TestGeneratedAnswersAreThoseOfTheChecker(t *testing.T) {
	var codes strings.Builder
	for i := range 81 {
		codes.Write([]byte{'1' + byte(i%3), '1' + byte(i/3%3), '1' + byte(i/9%3), '1' + byte(i/27), ' '})
	}
	for name, d := range map[string]*crossword.Dictionary{
		"built-in": crossword.NewDictionary(crossword.Options{}, game.Builtin().Words()...),
		"small":    dictionary(someWords),
		"long words": dictionary("interstate entertainer reiterate internet tenement intestine retirement " +
			"enterprise streetcar"),
		"Russian":   dictionary("кот ток око рот тор сок нос сон кит тик коса роса оса окно трос"),
		"all codes": dictionary(codes.String()),
	} {
		linter := lint.New(lint.Config{Rules: []lint.Rule{lint.Disconnected}, Dictionary: d})
		sizes := make(map[[2]int]bool)
		for i, p := range generate(t, d, 42, 7) {
			grid, err := crossword.Parse(p.Name, p.Data, crossword.Options{})
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			nonWords, err := grid.Check(d)
			if err != nil || !slices.Equal(answers(nonWords), p.NonWords) || (len(nonWords) > 0) != (i%2 == 1) {
				t.Errorf("%s: %s is said to have %v, but has %v (%v):\n%s", name, p.Name, p.NonWords, nonWords, err,
					p.Data)
			}
			findings, stats := linter.Grid(grid)
			if len(findings) > 0 || stats.Entries < minEntries {
				t.Errorf("%s: %s does not interlock:\n%s", name, p.Name, p.Data)
			}
			sizes[[2]int{stats.Rows, stats.Columns}] = true
		}
		if len(sizes) < 3 {
			t.Errorf("%s: the only sizes are %v", name, sizes)
		}
	}
}

func TestTheSeedDecidesTheCorpus(t *testing.T) {
	d := dictionary(someWords)
	if first := generate(t, d, 8, 1); !reflect.DeepEqual(first, generate(t, d, 8, 1)) ||
		reflect.DeepEqual(first, generate(t, d, 8, 2)) {
		t.Error("equal seeds must give equal puzzles, and others must not")
	}
}

func TestATinyDictionaryIsRefused(t *testing.T) {
	for _, words := range []string{"a", "cat dog", "aaa bbb ccc ddd eee"} {
		if _, err := Generate(dictionary(words), 2, 1); err == nil || !strings.Contains(err.Error(), "too small") {
			t.Errorf("%s: got %v", words, err)
		}
	}
}

func TestASavedCorpusLoadsAgainAndIsNotOverwritten(t *testing.T) {
	d, dir := dictionary(someWords), filepath.Join(t.TempDir(), "new")
	puzzles := generate(t, d, 6, 1)
	for range 2 {
		if err := Save(dir, puzzles, d); err != nil {
			t.Fatal(err)
		}
	}
	if err := Save(dir, generate(t, d, 6, 2), d); err == nil || !strings.Contains(err.Error(), "overwrite") {
		t.Errorf("another corpus got %v", err)
	}
	if err := os.WriteFile(filepath.Join(dir, "unfinished.txt"), []byte("c?t\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	loaded, notes, err := Load([]string{dir}, []string{filepath.Join(dir, dictionaryName)}, d, crossword.Options{})
	for i := range loaded {
		loaded[i].Name = filepath.Base(loaded[i].Name)
	}
	if err != nil || !reflect.DeepEqual(loaded, puzzles) || len(notes) != 1 || !strings.Contains(notes[0], "unfilled") {
		t.Errorf("got %d puzzles, the notes %q, and %v", len(loaded), notes, err)
	}
}

func TestValidatorsAgreeWithTheirWords(t *testing.T) {
	words := strings.Fields(someWords + " a ca cats café")
	for _, v := range validators() {
		lexicon := v.load(ownCopy(words))
		for _, word := range words {
			for _, probe := range []string{word, word[:len(word)-1], word[1:], word + "s", "z" + word} {
				if got := lexicon.Contains(probe); got != slices.Contains(words, probe) {
					t.Errorf("%s on %q: got %t", v.name, probe, got)
				}
			}
		}
	}
}
