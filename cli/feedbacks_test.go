package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/tournament"
)

type namedKind struct {
	game.Wordle
	name string
}

func (k namedKind) Name() string { return k.name }

type kindWithASlice struct {
	game.Wordle
	table []int
}

func TestAProgramsOwnFeedbackIsChecked(t *testing.T) {
	for want, kind := range map[string]game.FeedbackKind{
		`two kinds of feedback are named "wordle"`: namedKind{name: "wordle"},
		"needs a name of lower-case letters":       namedKind{name: "my game"},
		"must be comparable":                       kindWithASlice{table: []int{1}},
		"<nil>":                                    nil,
	} {
		got := execute(t, &app{args: []string{"players"}, feedbacks: []game.FeedbackKind{kind}})
		if got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("got %+v, want status 2 and %q", got, want)
		}
	}
}

func TestTheReplayOfAProgramsOwnFeedbackNamesThatProgram(t *testing.T) {
	a := commandLine("run --feedback mine --codes 2x2 --player greedy --max-probes 1")
	a.feedbacks = []game.FeedbackKind{namedKind{name: "mine"}}
	if replay := recordOf(t, 1, a).Entrants[0].Failure.Replay; !strings.Contains(replay, filepath.Base(os.Args[0])) {
		t.Errorf("got %s, but tourney itself knows no such feedback", replay)
	}
}

func TestPlayDrawsTilesOnlyInColour(t *testing.T) {
	move := tournament.Move{Probe: "ёжи", Reply: game.Wordle{}.Score("ёжи", "ёяж")}
	for colour, want := range map[bool]string{
		false: "  1  ёжи                    GYB  ",
		true:  "  1  \x1b[30;42m ё \x1b[0m\x1b[30;43m ж \x1b[0m\x1b[97;100m и \x1b[0m              GYB  ",
	} {
		var out strings.Builder
		c := commentary{app: &app{stdout: &out}, rules: game.Rules{Feedback: game.Wordle{}}, colour: colour}
		if c.move(move); !strings.Contains(out.String(), "\n"+want) {
			t.Errorf("got %q, want %q", &out, want)
		}
	}
}
