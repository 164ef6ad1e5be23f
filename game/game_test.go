package game_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/tourney/tourney/game"
)

func newList(t *testing.T, words ...string) *game.List {
	t.Helper()
	list, err := game.NewList(words)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestScore(t *testing.T) {
	for _, tt := range []struct {
		secret, probe string
		bulls, cows   int
	}{
		{"apocalypse", "abstract", 1, 3},
		{"apocalypse", "a", 1, 0},
		{"abstract", "abstain", 4, 1},
		{"cats", "cat", 3, 0},
		{"cat", "scat", 0, 3},
		{"1122", "2211", 0, 4},
		{"1123", "1111", 2, 0},
		{"кошка", "окошко", 0, 4},
		{"λόγος", "σοφός", 1, 2},
		{"größe", "grosse", 2, 1},
		{"cafe", "café", 3, 0},
		{strings.Repeat("a", 300), strings.Repeat("a", 1000), 300, 0},
	} {
		if got, want := game.Score(tt.probe, tt.secret), (game.Feedback{Bulls: tt.bulls, Cows: tt.cows}); got != want {
			t.Errorf("Score(%q, %q) = %+v, want %+v", tt.probe, tt.secret, got, want)
		}
	}
}

func TestScoreFollowsTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, symbols := range []string{"ab", "abcdef012", "abяё語"} {
		alphabet := []rune(symbols)
		draw := func() []rune {
			word := make([]rune, 1+rng.IntN(70))
			for i := range word {
				word[i] = alphabet[rng.IntN(len(alphabet))]
			}
			return word
		}
		for range 1000 {
			probe, secret := draw(), draw()
			var want game.Feedback
			for _, c := range alphabet {
				want.Cows += min(strings.Count(string(probe), string(c)), strings.Count(string(secret), string(c)))
			}
			for i := range min(len(probe), len(secret)) {
				if probe[i] == secret[i] {
					want.Bulls++
					want.Cows--
				}
			}
			if got := game.Score(string(probe), string(secret)); got != want {
				t.Fatalf("Score(%q, %q) = %+v, want %+v", string(probe), string(secret), got, want)
			}
		}
	}
}

func TestFold(t *testing.T) {
	for s, want := range map[string]string{
		"":              "",
		"r2d2":          "r2d2",
		"It's":          "it's",
		"CAFE\u0301":    "café",
		"ЁЖИК":          "ёжик",
		"GRÖẞE":         "größe",
		"ΣΟΦΌΣ":         "σοφός",
		"ΣΟΦΟ\u0301Σ":   "σοφός",
		"ΘΆΛΑΣΣΑ":       "θάλασσα",
		"Σ":             "σ",
		"σοφόσ":         "σοφόσ",
		"İzmir":         "izmir",
		"I\u0307zmir":   "izmir",
		"J\u030cuggler": "ǰuggler",
	} {
		if got := game.Fold(s); got != want {
			t.Errorf("Fold(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestFoldingTwiceChangesNothing(t *testing.T) {
	for c := range rune(0x2200) {
		if !unicode.IsLetter(c) {
			continue
		}
		for _, mark := range []string{"", "\u0301", "\u0307", "\u0345"} {
			if once := game.Fold("A" + string(c) + mark); game.Fold(once) != once {
				t.Errorf("%+q folds again, to %+q", once, game.Fold(once))
			}
		}
	}
}

func TestNewList(t *testing.T) {
	list := newList(t, "Pear", "apple", "PEAR", "0042")
	if got, want := list.Words(), []string{"pear", "apple", "0042"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := list.SHA256(), fmt.Sprintf("%x", sha256.Sum256([]byte("pear\napple\n0042\n"))); got != want {
		t.Errorf("got the digest %s, want %s", got, want)
	}
	if list.Words()[0] = "plum"; list.Word(0) != "pear" {
		t.Error("a change to the result of Words reached the list")
	}
	for _, words := range [][]string{nil, {""}, {"it's"}, {"a b"}, {"\u0301"}, {"caf\xe9"}, {strings.Repeat("a", 65)}} {
		if _, err := game.NewList(words); err == nil {
			t.Errorf("NewList(%q) gave no error", words)
		}
	}
}

func TestBuiltin(t *testing.T) {
	list := game.Builtin()
	const digest = "3d2de8b8f78704df6ae55e9d605b582003357328046f9179005e8731d47ef804"
	if list.Len() != 61465 || list.SHA256() != digest {
		t.Errorf("got %d words with digest %s, want 61465 with %s", list.Len(), list.SHA256(), digest)
	}
	for want, word := range list.Words() {
		if got, ok := list.Index(word); got != want || !ok {
			t.Fatalf("Index(%q) = %d, %t, want %d", word, got, ok, want)
		}
		if list.Contains(word + "0") {
			t.Fatalf("the list claims to have %q", word+"0")
		}
	}
}

func TestValidate(t *testing.T) {
	if err := game.DefaultRules().Validate(); err != nil {
		t.Error(err)
	}
	for want, rules := range map[string]game.Rules{
		`win rule "first"`:  {Win: "first", Probes: game.ProbesAny, MaxProbes: 1},
		`probe rule "some"`: {Win: game.WinPrefix, Probes: "some", MaxProbes: 1},
		"the limit is 0":    {Win: game.WinExact, Probes: game.ProbesList},
	} {
		if err := rules.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", rules, err, want)
		}
	}
}

func TestCheckProbe(t *testing.T) {
	list := newList(t, "cat")
	for _, tt := range []struct {
		rule                game.ProbeRule
		probe, folded, flaw string
	}{
		{game.ProbesAny, "dog", "dog", ""},
		{game.ProbesAny, "D?G", "d?g", ""},
		{game.ProbesAny, strings.Repeat("Я", 1000), strings.Repeat("я", 1000), ""},
		{game.ProbesList, "CAT", "cat", ""},
		{game.ProbesList, "dog", "", "not on the list"},
		{game.ProbesAny, "", "", "empty"},
		{game.ProbesAny, strings.Repeat("a", 1001), "", "1001 symbols"},
		{game.ProbesAny, "caf\xe9", "", "not UTF-8"},
		{game.ProbesAny, "a,b", "", "','"},
		{game.ProbesAny, "a b", "", "' '"},
		{game.ProbesAny, "a\u00a0b", "", `'\u00a0'`},
		{game.ProbesAny, "a\x1b[0m", "", `'\x1b'`},
	} {
		got, err := game.Rules{Probes: tt.rule}.CheckProbe(list, tt.probe)
		if got != tt.folded || (err == nil) != (tt.flaw == "") || !strings.Contains(fmt.Sprint(err), tt.flaw) {
			t.Errorf("CheckProbe(%.20q) under %s = %.20q, %v; want %.20q, %q", tt.probe, tt.rule, got, err, tt.folded,
				tt.flaw)
		}
	}
}

func TestNote(t *testing.T) {
	game.Config{}.Note("nobody listens")
	var got string
	game.Config{OnNote: func(note string) { got = note }}.Note("sampled")
	if got != "sampled" {
		t.Errorf("got the note %q, want %q", got, "sampled")
	}
}

func BenchmarkScore(b *testing.B) {
	for b.Loop() {
		game.Score("abstract", "apocalypse")
	}
}
