package external_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/external"
)

// A diary's probe is all that it has been told.
type diary struct{ text string }

func newDiary(_ context.Context, c game.Config) (game.Player, error) {
	return &diary{
		fmt.Sprintf("%s/%s/%d/%s", c.Rules.Win, c.Rules.Probes, c.Seed, strings.Join(c.Words.Words(), "+")),
	}, nil
}

func (d *diary) GenerateProbeWord(context.Context) (string, error) { return d.text, nil }

func (d *diary) Learn(_ context.Context, probe string, f game.Feedback) error {
	if probe == "fail" {
		return errors.New("no word fits")
	}
	d.text += fmt.Sprintf("/%s:%d:%d", probe, f.Bulls, f.Cows)
	return nil
}

func (d *diary) LearnLength(_ context.Context, n int) error {
	d.text += fmt.Sprintf("/length:%d", n)
	return nil
}

type forkingDiary struct{ diary }

func (d *forkingDiary) Fork() game.Player { return &forkingDiary{d.diary} }

func newForkingDiary(ctx context.Context, c game.Config) (game.Player, error) {
	d, err := newDiary(ctx, c)
	return &forkingDiary{*d.(*diary)}, err
}

// serve takes and returns lines that are parted by "|".
func serve(ctx context.Context, newPlayer game.Constructor, requests string) (string, error) {
	var out strings.Builder
	err := external.Serve(ctx, strings.NewReader(strings.ReplaceAll(requests, "|", "\r\n")), &out, newPlayer)
	return strings.ReplaceAll(out.String(), "\n", "|"), err
}

const (
	greeting = "tourney 1 win=prefix probes=list new=key seed=9|words 2|cat|dog|"
	opener   = "word prefix/list/9/cat+dog"
)

func TestServe(t *testing.T) {
	for _, tt := range []struct {
		name              string
		newPlayer         game.Constructor
		requests, answers string
	}{
		{"game after game", newDiary,
			"game|learn cat 1 2|probe|game 3|probe|quit|probe",
			"hello|ready|ok|ok|" + opener + "/cat:1:2|ok|" + opener + "/length:3|"},
		{"undo", newForkingDiary,
			"game|save|learn cat 0 0|save|learn dog 0 1|restore|probe|restore|learn dog 1 0|game|probe",
			"hello undo|ready|ok|ok|ok|ok|ok|ok|" + opener + "/cat:0:0|ok|ok|ok|" + opener + "|"},
		{"a constructor that needs the real list",
			func(ctx context.Context, c game.Config) (game.Player, error) {
				if !c.Words.Contains("cat") {
					panic("no cat")
				}
				return newForkingDiary(ctx, c)
			},
			"game|probe", "hello|ready|ok|" + opener + "|"},
	} {
		if got, err := serve(t.Context(), tt.newPlayer, greeting+tt.requests); got != tt.answers || err != nil {
			t.Errorf("%s:\n got %s, %v\nwant %s", tt.name, got, err, tt.answers)
		}
	}
}

// A markingDiary also plays Wordle.
type markingDiary struct{ diary }

func (d *markingDiary) LearnReply(_ context.Context, probe string, r game.Reply) error {
	d.text += "/" + probe + ":" + game.Wordle{}.Format(r)
	return nil
}

func TestServeProtocol2(t *testing.T) {
	newPlayer := func(_ context.Context, c game.Config) (game.Player, error) {
		return &markingDiary{
			diary{
				fmt.Sprint(c.Rules.Kind().Name(), c.Rules.Hard, c.Rules.ProbeWords(c.Words).Words(), c.Words.Words()),
			},
		}, nil
	}
	for requests, want := range map[string]string{
		"tourney 2 probes=list feedback=wordle hard=1|probes 3|tea|dog|cat|words 2|cat|dog|game|learn " +
			"tea YBY|probe": "hello 2|ok|ready|ok|ok|word wordletrue [tea dog cat] [cat dog]/tea:YBY|",
		"tourney 2 feedback=bulls-and-cows hard=0 verbatim=1|probes 1|I|words 1|I|game|learn  a 1, 1 0|learn " +
			"  0 0|probe": "hello 2|ok|ready|ok|ok|ok|word bulls-and-cowsfalse [I] [I]/ a 1,:1:0/ :0:0|",
	} {
		if got, err := serve(t.Context(), newPlayer, requests); got != want || err != nil {
			t.Errorf("%s:\n got %s, %v\nwant %s", requests, got, err, want)
		}
	}
}

func TestServeRefuses(t *testing.T) {
	for requests, want := range map[string]string{
		"probe":                              `line 1, "probe": this is no request`,
		"tourney 3":                          "only version 1",
		"tourney 2 feedback=jotto":           `unknown feedback "jotto"`,
		"tourney 2 feedback=wordle":          "add the method LearnReply",
		"tourney 2|words 1|cat":              `line 2, "words 1": this is no request`,
		"tourney 1|probes 1|cat":             `line 2, "probes 1": this is no request`,
		"tourney 1 win=maybe":                `unknown win rule "maybe"`,
		"tourney 1|words 3|cat":              "ends after 1 of the words",
		greeting + "game|restore":            `line 6, "restore": this is no request`,
		greeting + "game|save|game|restore":  `line 8, "restore": this is no request`,
		greeting + "game|learn cat -1 0":     `"-1" is no count`,
		greeting + "game|learn fail 0 0|bye": `line 6, "learn fail 0 0": no word fits`,
	} {
		if _, err := serve(t.Context(), newForkingDiary, requests); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", requests, err, want)
		}
	}
}

func TestServeRefusesAnInheritedFork(t *testing.T) {
	type wrapper struct{ *forkingDiary }
	newWrapper := func(context.Context, game.Config) (game.Player, error) { return wrapper{&forkingDiary{}}, nil }
	if _, err := serve(t.Context(), newWrapper, greeting+"game"); err == nil ||
		!strings.Contains(err.Error(), "a Fork of its own") {
		t.Errorf("got %v", err)
	}
}

func FuzzServe(f *testing.F) {
	f.Add(greeting+"game 3|probe|save|learn cat 1 0|restore|quit", true)
	f.Add(greeting+"game|probe|learn cat 1 0|game", false)
	f.Fuzz(func(t *testing.T, requests string, forking bool) {
		newPlayer := newDiary
		if forking {
			newPlayer = newForkingDiary
		}
		var out strings.Builder
		in := strings.ReplaceAll(requests, "|", "\n")
		external.Serve(t.Context(), strings.NewReader(in), &out, newPlayer)
		if strings.Count(out.String(), "\n") > strings.Count(in, "\n")+1 {
			t.Errorf("more answers than requests: %q", &out)
		}
		for i, answer := range strings.Split(out.String(), "\n") {
			keyword, _, _ := strings.Cut(answer, " ")
			ready := 1 + strings.Count(out.String()[:min(out.Len(), 7)], "hello 2") // after the probes
			if answer != "" && (i == 0) != (keyword == "hello") ||
				answer != "" && (i == ready) != (keyword == "ready") {
				t.Errorf("answer %d is %q", i, answer)
			}
		}
	})
}

// The whole main function of a program for "tourney run --exec". Any
// [game.Constructor] can take the place of newDiary.
func ExampleServe() {
	if err := external.Serve(context.Background(), os.Stdin, os.Stdout, newDiary); err != nil {
		log.Fatal(err)
	}
}

func TestAPlayerWithAnOpenerStillOffersUndo(t *testing.T) {
	opening := func(_ context.Context, c game.Config) (game.Player, error) {
		_, err := c.Rules.CheckProbe(c.Words, "salet")
		return new(picker), err
	}
	var out strings.Builder
	err := external.Serve(t.Context(), strings.NewReader("tourney 1 win=exact probes=list seed=1\n"), &out, opening)
	if err != nil || out.String() != "hello undo\n" {
		t.Errorf("got %q, %v", &out, err)
	}
}
