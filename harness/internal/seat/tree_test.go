package seat

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/text/option"
)

const storedGames = "cats\tcats\ncat\tcats,cat\ndog\tcats,dog\nёж\tcats,dog,ёж\n"

var (
	exactRules  = game.DefaultRules()
	prefixRules = game.Rules{Win: game.WinPrefix, Probes: game.ProbesAny}
	lengthRules = game.Rules{Win: game.WinExact, Probes: game.ProbesAny, TellLength: true}
)

func treeOf(t *testing.T, text string, rules game.Rules) (*Tree, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "g.tsv")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	words, err := game.NewList([]string{"cats", "cat", "dog", "ёж"})
	if err != nil {
		t.Fatal(err)
	}
	return LoadTree(path, "", words, rules)
}

// playTree returns the probes of one game, joined by commas.
func playTree(t *testing.T, tree *Tree, rules game.Rules, secret string) (string, error) {
	ctx := t.Context()
	s, err := tree.Open(ctx, game.Config{})
	length := 0
	if rules.TellLength {
		length = utf8.RuneCountInString(secret)
	}
	var probes []string
	for err = errors.Join(err, s.Start(ctx, length)); err == nil; {
		var probe string
		if probe, err = s.Probe(ctx); err != nil {
			break
		}
		if probes = append(probes, probe); rules.Wins(probe, secret) {
			break
		}
		err = s.Learn(ctx, probe, game.Score(probe, secret).Reply())
	}
	return strings.Join(probes, ","), err
}

func TestTreePlaysItsGames(t *testing.T) {
	for _, tt := range []struct {
		name, text   string
		rules        game.Rules
		secret, want string
	}{
		{"exact", storedGames, exactRules, "ёж", "cats,dog,ёж"},
		{"folded", strings.ToUpper(storedGames), exactRules, "cat", "cats,cat"},
		{"only probes", "cats\ncats,dog\ncats,dog,ёж\n", exactRules, "ёж", "cats,dog,ёж"},
		{"a game twice, and one off the list", storedGames + "dog\tcats,dog\nact\tcats,act\n", exactRules, "dog",
			"cats,dog"},
		{"won sooner under prefix", storedGames, prefixRules, "cat", "cats"},
		{"played under prefix", "cat\tcats\n", prefixRules, "cat", "cats"},
		{"ignores the length", storedGames, lengthRules, "ёж", "cats,dog,ёж"},
		{"uses the length", "cats\tcats\nёж\tёж\n", lengthRules, "ёж", "ёж"},
	} {
		tree, err := treeOf(t, tt.text, tt.rules)
		if err != nil {
			t.Fatalf("%s: %v", tt.name, err)
		}
		if got, err := playTree(t, tree, tt.rules, tt.secret); got != tt.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
		if want := fmt.Sprintf("%x", sha256.Sum256([]byte(tt.text))); tree.SHA256() != want {
			t.Errorf("%s: got the digest %s, want %s", tt.name, tree.SHA256(), want)
		}
	}
}

func TestTreeRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"cat\tcat\ndog\tdog\n": `g.tsv:2: this game and that of line 1 part ways on the same feedback: probe 1 is ` +
			`"dog" here, but "cat" there`,
		"cats\tcats\ndog\tcats,dog\n\nёж\tcats,ёж": `g.tsv:4: this game and that of line 2 part ways on the same ` +
			`feedback: probe 2 is "ёж" here, but "dog" there; the file fits <tell-length>`,
		"cat\tdog\n":         `g.tsv:1: the game ends with "dog", which does not win against "cat"`,
		"cat\tcats\n":        "it would under <win prefix>",
		"cat\tcat,dog,cat\n": `g.tsv:1: the game goes on after probe 1, which is the secret "cat"`,
		"bird\tbird\n":       "name its list with <words>",
	} {
		if _, err := treeOf(t, text, exactRules); err == nil || !strings.HasSuffix(spelled(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTreeNamesTheFeedbackThatItFits(t *testing.T) {
	wordle := game.Rules{Win: game.WinExact, Probes: game.ProbesAny, Feedback: game.Wordle{}}
	// Against "cat", both "cot" and "cap" have two bulls, but in other places.
	const marked = "cat\ncat,cot\ncat,cap\n"
	for _, tt := range []struct {
		text  string
		rules game.Rules
		want  string
	}{
		{marked, exactRules,
			`part ways on the same feedback: probe 2 is "cap" here, but "cot" there; the file fits <feedback wordle>`},
		{"cat GGG1\n    BBB1 dog GGG2\n", exactRules, "the file fits <feedback wordle>"},
		{storedGames, wordle, `g.tsv:2: "cat" and "cats" differ in length, but in Wordle all words have one; the ` +
			`file fits <feedback bulls-and-cows>`},
	} {
		if _, err := treeOf(t, tt.text, tt.rules); err == nil || !strings.HasSuffix(spelled(err), tt.want) {
			t.Errorf("%q: got %v, want %q", tt.text, err, tt.want)
		}
	}
	if _, err := treeOf(t, marked, wordle); err != nil {
		t.Error(err)
	}
}

func TestTreeFaultsWhereItsFileEnds(t *testing.T) {
	for want, rules := range map[string]game.Rules{
		`goes on after bulls 0, cows 0 for the probe "cat" of line 1`: exactRules,
		"has a secret of 2 symbols":                                   lengthRules,
	} {
		tree, err := treeOf(t, "cat\tcat\n", rules)
		if err != nil {
			t.Fatal(err)
		}
		_, err = playTree(t, tree, rules, "ёж")
		if fault, ok := errors.AsType[*Fault](err); !ok || fault.Verdict != record.WrongAnswer ||
			!strings.HasSuffix(fault.Reason, want) {
			t.Errorf("got %v, want a fault with %q", err, want)
		}
		if notes := tree.Close().Notes; len(notes) != 1 ||
			!strings.Contains(notes[0], "1 of the list's 4 words; it lacks cats, dog, ёж") {
			t.Errorf("got the notes %q, want one on the missing games", notes)
		}
	}
}

func TestTreeSavesRestoresAndDetaches(t *testing.T) {
	ctx := t.Context()
	tree, err := treeOf(t, storedGames, exactRules)
	if err != nil {
		t.Fatal(err)
	}
	s, _ := tree.Open(ctx, game.Config{})
	err = errors.Join(s.Start(ctx, 0), s.Save(ctx), s.Learn(ctx, "cats", game.Feedback{}.Reply()))
	detached, detachErr := s.(Detacher).Detach(ctx)
	if err := errors.Join(err, detachErr, s.Restore(ctx),
		s.Learn(ctx, "cats", game.Feedback{Bulls: 3}.Reply())); err != nil {
		t.Fatal(err)
	}
	for want, s := range map[string]Seat{"cat": s, "dog": detached} {
		if got, err := s.Probe(ctx); got != want {
			t.Errorf("got the probe %q, %v; want %q", got, err, want)
		}
	}
	if s.Learn(ctx, "bird", game.Feedback{}.Reply()) == nil {
		t.Error("the seat learned from a probe that its file never makes")
	}
}

// spelled returns the text of an error, with each option that it names in angle brackets.
func spelled(err error) string {
	return option.Style(
		func(r option.Ref) string { return "<" + strings.TrimSpace(r.Name+" "+r.Value) + ">" }).Error(err)
}
