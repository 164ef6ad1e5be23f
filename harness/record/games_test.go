package record

import (
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const twoGames = "cat\tcat\nёж\tcat,a?b,ёж\n"

var gamesForms = map[string]string{
	"as written":    twoGames,
	"only probes":   "cat\ncat,a?b,ёж",
	"from Windows":  "\ufeffcat\tcat\r\nёж\tcat,a?b,ёж\r\n",
	"typed":         "# my strategy\n\ncat\t cat\nёж \tcat, a?b, ёж\n",
	"a spreadsheet": "Secret\tProbes\t\ncat\tcat\t\nёж\t\"cat,a?b,ёж\"\t\n\t\t\n",
	"padded CSV":    "cat,,\ncat,a?b,ёж\n",

	"saved with commas":        "secret,probes\ncat,cat\nёж,\"cat,a?b,ёж\"\n,\n",
	"saved with semicolons":    "sep=;\ncat;cat;\nёж;cat,a?b,ёж;\n;;\n",
	"typed with commas":        "secret, probes\ncat, cat\nёж, \"cat,a?b,ёж\"\n",
	"saved with all quoted":    "\"cat\";\"cat\"\n\"ёж\";\"cat,a?b,ёж\"\n",
	"saved a probe a cell":     "cat,cat,,\nёж,cat,a?b,ёж\n",
	"only probes, semicolons":  "cat;;\ncat;a?b;ёж\n",
	"only probes, all quoted":  "\"cat\",,\n\"cat\",\"a?b\",\"ёж\"\n",
	"only probes, in one cell": "cat;\n\"cat,a?b,ёж\";\n",
}

func TestReadGames(t *testing.T) {
	for name, text := range gamesForms {
		games, err := ReadGames("g.tsv", strings.NewReader(text), "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var got strings.Builder
		if err := WriteGames(&got, games); err != nil || got.String() != twoGames {
			t.Errorf("%s: got %q, %v; want %q", name, got.String(), err, twoGames)
		}
	}
}

func TestReadGamesTakesATree(t *testing.T) {
	const tree = "cat BBB1 dog BGB2 won GGG3\n             GGG2\n    GBG1 cot GGG2\n\tGGG1\n"
	want := []Game{
		{"won", []string{"cat", "dog", "won"}, 1, []string{"BBB", "BGB", "GGG"}},
		{"dog", []string{"cat", "dog"}, 2, []string{"BBB", "GGG"}},
		{"cot", []string{"cat", "cot"}, 3, []string{"GBG", "GGG"}},
		{"cat", []string{"cat"}, 4, []string{"GGG"}},
	}
	got, err := ReadGames("g.tree", strings.NewReader(tree), "")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("error %v:\n%s", err, diff)
	}
}

// Each game is written as its line, and read back from it, also after a
// spreadsheet has saved it.
func TestGamesWithOddProbesRoundTrip(t *testing.T) {
	for line, probes := range map[string][]string{
		`a;b,"x,cats`:                 {"a;b", `"x`, "cats"},
		`["x,cats"]`:                  {`["x`, `cats"]`},
		`["A b"," ","x,\"y\"","cat"]`: {"A b", " ", `x,"y"`, "cat"},
		`["cat\u002ccats "]`:          {"cat,cats "},
		`["e\u0301","cat"]`:           {"e\u0301", "cat"},
	} {
		want := []Game{{Secret: "a", Probes: []string{"a"}, Line: 1}, {Secret: "cat", Probes: probes, Line: 2}}
		var written strings.Builder
		if err := WriteGames(&written, want); err != nil || written.String() != "a\ta\ncat\t"+line+"\n" {
			t.Errorf("wrote %q, %v; want the line %s", written.String(), err, line)
		}
		cell := `"` + strings.ReplaceAll(line, `"`, `""`) + `"`
		for _, text := range []string{written.String(), "a\ta\ncat\t" + cell, "a,a\ncat," + cell, "a;a\ncat;" + cell} {
			got, err := ReadGames("g.tsv", strings.NewReader(text), "")
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%q: error %v:\n%s", text, err, diff)
			}
		}
	}
}

func TestReadGamesTellsSecretsFromOpeners(t *testing.T) {
	for text, want := range map[string]string{
		"cat,cats\ndog,cats,dogs\n": "cat\tcats\ndog\tcats,dogs\n", // won by prefix
		"cat,cats\ncat,catsup\n":    "cats\tcat,cats\ncatsup\tcat,catsup\n",
		"a;b,cat\na;b,dog\n":        "cat\ta;b,cat\ndog\ta;b,dog\n",
	} {
		games, err := ReadGames("g.csv", strings.NewReader(text), "")
		var got strings.Builder
		if err = errors.Join(err, WriteGames(&got, games)); err != nil || got.String() != want {
			t.Errorf("%q: got %q, %v; want %q", text, got.String(), err, want)
		}
	}
}

var badGames = map[string]string{
	"":                        "g.tsv: the file has no games",
	"\x00\x01":                "g.tsv: this is a binary file",
	"cat\tcat\n\ndog\n":       "g.tsv:3: only one of this line and line 1 has a tab",
	"cat\ndog\tcat,dog\n":     "g.tsv:2: only one of this line and line 1 has a tab",
	"dog\tcat,,dog\n":         "g.tsv:1: probe 2 is empty",
	"# spaces\ndog cat,dog\n": `g.tsv:2: the probe "dog cat" holds white space`,
	"dog\tcat\tdog\n":         `g.tsv:1: the probe "cat\tdog" holds white space`,
	"# one control byte is not binary\ncat\tc\x10t,cat\n": `g.tsv:2: the probe "c\x10t" holds a control character`,
	"\"\"\tcat\n":                   "g.tsv:1: the secret is empty",
	`{"word":"cat","next":{"a":1}}`: "g.tsv: this is JSON",

	"cat GBG1 cot GGG2\n    GGB1 cab GGG2\n    BBB1 dot GGG2\n": `g.tsv:3: the probe "cat" is marked BBB, ` +
		`but in Wordle the secret "dot" gives it BBG`,
	"cat GBG1 cot GGG3\n":        `g.tsv:1: "GGG3" is numbered 3`,
	"cat GBG1 cot GGG2\n GGG3\n": `g.tsv:2: "GGG3" are the marks of probe 3, but the game above has only 2`,
	"cat GBG1 cot GBG2\n":        "g.tsv:1: the game ends with the marks GBG",
	"cat GBG1 cot\n":             `g.tsv:1: the line "cat GBG1 cot" is neither`,
	"cat GBG1 cot GGG\n":         `g.tsv:1: "GGG" should be marks`,
	"cat GBGB1 cot GGG2\n":       `g.tsv:1: the probe "cat" has 3 symbols`,
}

func TestReadGamesRefuses(t *testing.T) {
	for text, want := range badGames {
		if _, err := ReadGames("g.tsv", strings.NewReader(text), ""); err == nil ||
			!strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestWriteGamesReportsAFailedWrite(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := WriteGames(w, []Game{{Secret: "a", Probes: []string{"a"}}}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want %v", err, io.ErrClosedPipe)
	}
}

func TestGamesFileNames(t *testing.T) {
	var entrants, want []string
	for _, tt := range [][2]string{
		{"greedy", "greedy.tsv"},
		{"Zoë Ng", "Zoë Ng.tsv"},
		{"entropy:pool=consistent", "entropy_pool=consistent.tsv"},
		{"../up\n", "_._up_.tsv"},
		{"nul", "_nul.tsv"},
		{"a/b", "a_b.tsv"},
		{"A:b", "A_b-2.tsv"},
		{"a?b", "a_b-3.tsv"},
		{"Greedy", "Greedy-3.tsv"},
		{"Greedy-2", "Greedy-2.tsv"},
		{strings.Repeat("я", 200), strings.Repeat("я", 100) + ".tsv"},
	} {
		entrants, want = append(entrants, tt[0]), append(want, tt[1])
	}
	if got := GamesFileNames(entrants); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzReadGames checks that games that were read survive being written.
func FuzzReadGames(f *testing.F) {
	for _, text := range gamesForms {
		f.Add(text)
	}
	for text := range badGames {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, err := ReadGames("g.tsv", strings.NewReader(text), "")
		if err != nil {
			return
		}
		var written strings.Builder
		if err := WriteGames(&written, games); err != nil {
			t.Fatal(err)
		}
		again, err := ReadGames("g.tsv", strings.NewReader(written.String()), "")
		if diff := cmp.Diff(games, again, cmpopts.IgnoreFields(Game{}, "Line", "Marks")); diff != "" {
			t.Errorf("%q does not read back (%v):\n%s", written.String(), err, diff)
		}
	})
}

func TestGamesOfAnySymbolsReadBackAndAreNoFormulas(t *testing.T) {
	words := []string{"=1+1", "-2", "@a", "1+1=2", "#a", "a,b", `"q"`, `["x"]`, "[", "'ok'", "a;", "\u1100\u1161",
		"secret"}
	for _, first := range words {
		var games []Game
		for i, secret := range words {
			games = append(games, Game{Secret: secret, Probes: slices.Compact([]string{first, secret}), Line: i + 1})
		}
		var b strings.Builder
		if err := WriteGames(&b, games); err != nil {
			t.Fatal(err)
		}
		if regexp.MustCompile(`(^|[\n\t])[-+=@]`).MatchString(b.String()) {
			t.Errorf("a cell is a formula in\n%s", &b)
		}
		got, err := ReadGames("g.tsv", strings.NewReader(b.String()), "")
		if err != nil || !reflect.DeepEqual(got, games) {
			t.Errorf("got %v, %v from\n%s", got, err, &b)
		}
	}
}
