package cli

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tourney/tourney/game"
)

// assisted returns what assist says after its greeting, with the prompts taken out.
func assisted(t *testing.T, input string, flags ...string) []string {
	t.Helper()
	if !slices.Contains(flags, "--words") {
		flags = append(flags, "--words", writeFile(t, "words.txt", "cat cats act dog god goat\n"))
	}
	if !slices.Contains(flags, "--player") {
		flags = append(flags, "--player", "greedy")
	}
	got := execute(t, &app{
		args: append([]string{"assist"}, flags...), stdin: strings.NewReader(input),
		extra: []Player{{Name: "unforkable", New: newUnforkable}},
	})
	if got.status != 0 || got.stderr != "" {
		t.Fatalf("got %+v, want status 0 and no complaint", got)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(got.stdout, "> ", "")), "\n")[1:]
}

// unforkable probes the word whose index is the number of probes it has learned of.
type unforkable struct{ words []string }

func newUnforkable(_ context.Context, c game.Config) (game.Player, error) {
	return &unforkable{c.Words.Words()}, nil
}
func (u *unforkable) GenerateProbeWord(context.Context) (string, error) { return u.words[0], nil }
func (u *unforkable) Learn(context.Context, string, game.Feedback) error {
	u.words = u.words[1:]
	return nil
}

func TestAssistAdvisesWhatPlayPlaysUnderTheSameSeed(t *testing.T) {
	const flags = " --codes 4x6 --player random --seed 7"
	_, advice, _ := strings.Cut(execute(t, commandLine("assist"+flags)).stdout, "try ")
	expect(t, "play 1234"+flags, 0, "  1  "+advice[:4])
}

func TestAssist(t *testing.T) {
	const all = "6 words remain: cat cats act dog god goat"
	for name, c := range map[string]struct {
		input string
		flags []string
		want  []string
	}{
		"a whole game": {"0 0\r\n1, 2\n3 0\nignored\n", nil, []string{
			all, "Probe 1: try cat", "2 words remain: dog god", "Probe 2: try dog",
			"1 word remains: god", "Probe 3: try god", "Won with probe 3.",
		}},
		"the person's own probe": {"TOAD 2 1\nwon\n", nil, []string{
			all, "Probe 1: try cat", "1 word remains: goat", "Probe 2: try goat", "Won with probe 2.",
		}},
		"only a word that remains can win": {"0 0\nwon\ncat won\nGod won\n", []string{"--player", "linear"}, []string{
			all, "Probe 1: try cat", "2 words remain: dog god", "Probe 2: try cats",
			`That will not do: "cats" wins against no word that remains.`,
			`That will not do: "cat" wins against no word that remains.`, "Won with probe 2.",
		}},
		"no word fits": {"2 1\n0 0\nundo\nundo\n", nil, []string{
			all, "Probe 1: try cat", "No word of the list fits. Type undo to take back the last answer.",
			"No word of the list fits, so only undo or " +
				"quit can help.", all, "Probe 1: try cat", "There is nothing to undo.",
		}},
		"all bulls need not win": {"3 0\nquit\n", nil, []string{
			all, "Probe 1: try cat", "A win gets that feedback too. If the probe won, the game is over; if not:",
			"1 word remains: cats", "Probe 2: try cats",
		}},
		"a longer probe wins by prefix": {"dogs 3 0\n", []string{"--win", "prefix"}, []string{
			all, "Probe 1: try cat", "Won with probe 1.",
		}},
		"the length is told": {"four\n4\nlist\n", []string{"--tell-length"}, []string{
			"How many symbols does the secret have?", "That will not do: a length is a number from 1 to 64.",
			"2 words remain: cats goat", "Probe 1: try cats", "cats goat",
		}},
		"nonsense changes nothing": {"3 1\n-1 0\n1 x\n1 2 3 4\nzzz 0 0\n", []string{"--probes", "list"}, []string{
			all, "Probe 1: try cat",
			`That will not do: "cat" has 3 symbols, so it cannot get 3 bulls and 1 cows.`,
			`That will not do: "cat" has 3 symbols, so it cannot get -1 bulls and 0 cows.`,
			"That will not do: type BULLS COWS, or PROBE BULLS COWS, or help.",
			"That will not do: type BULLS COWS, or PROBE BULLS COWS, or help.",
			`That will not do: the probe "zzz" is not on the list.`,
		}},
		"undo without a fork": {"0 0\n0 0\nundo\nundo\n", []string{"--player", "unforkable"}, []string{
			all, "Probe 1: try cat", "2 words remain: dog god", "Probe 2: try cats", "2 words remain: dog god",
			"Probe 3: try act",
			"2 words remain: dog god", "Probe 2: try cats", all, "Probe 1: try cat",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			got := assisted(t, c.input, c.flags...)
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAssistChecksTheRules(t *testing.T) {
	got := tourney(t, "assist", "--words", writeFile(t, "words.txt", "cat dog cow\n"), "--player", "optimal",
		"--max-probes", "-1")
	if got.status != 2 || !strings.Contains(got.stderr, "--max-probes") {
		t.Errorf("got %+v, want status 2 and the flag's name", got)
	}
}

// A heedless player inherits a Fork that returns only what it embeds.
type heedless struct{ *forkable }

type forkable struct{ unforkable }

func (f *forkable) Fork() game.Player { return new(*f) }

func TestAssistRefusesAForkOfAnotherType(t *testing.T) {
	wrapper := Player{Name: "wrapper", New: func(_ context.Context, c game.Config) (game.Player, error) {
		return heedless{&forkable{unforkable{c.Words.Words()}}}, nil
	}}
	got := execute(t, &app{
		args:  []string{"assist", "--words", writeFile(t, "words.txt", "cat dog god\n"), "--player", "wrapper"},
		stdin: strings.NewReader("0 0\n"), extra: []Player{wrapper},
	})
	if got.status != 2 || !strings.Contains(got.stderr, "a Fork of its own") {
		t.Errorf("got %+v, want status 2 and what the player lacks", got)
	}
}

func TestAssistWordle(t *testing.T) {
	words := writeFile(t, "five.txt", "crane crate trace blush\n")
	session := func(input string, flags ...string) []string {
		return assisted(
			t,
			input,
			append([]string{"--words", words, "--feedback", "wordle", "--player", "greedy"}, flags...)...)
	}
	want := []string{"1 word remains: trace", "Probe 2: try trace", "Won with probe 2."}
	for _, marks := range []string{"yggbg", "YGGBG", "12202", "y g g b g", "🟨🟩🟩⬛🟩", "🟦🟧🟧⬜️🟧", "CRANE 12202",
		"blush bbbbb\nundo\nyggbg"} {
		got := session(marks + "\nggggg\n")
		if diff := cmp.Diff(want, got[len(got)-3:]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", marks, diff)
		}
	}
	for input, want := range map[string]string{
		"gyb":                `"crane" has 5 letters, but GYB has 3 marks`,
		"crane gxbbb":        `'x' is no mark`,
		"gggbg\nblush bbbbb": `in hard mode the probe "blush" must have 'c' as letter 1`,
	} {
		if got := session(input+"\n", "--hard"); !strings.Contains(got[len(got)-1], want) {
			t.Errorf("%q gives %q, want %q", input, got, want)
		}
	}
}

func TestAssistRefusesAPlayerThatKnowsOnlyCounts(t *testing.T) {
	got := execute(t, &app{
		args: strings.Fields("assist --feedback wordle --player mine"), stdin: strings.NewReader(""),
		extra: []Player{{Name: "mine", New: newUnforkable}},
	})
	if got.status != 2 || !strings.Contains(got.stderr, "LearnReply") || strings.Contains(got.stdout, "try") {
		t.Errorf("got %+v, want status 2, what to add, and no advice", got)
	}
}

func TestAssistKeepsTheCommasOfAVerbatimProbe(t *testing.T) {
	words := writeFile(t, "words.json", `["xyz", "a,,", "b,c"]`)
	for feedback, input := range map[string]string{
		"bulls-and-cows": "b,c 1 0\na,, won\n",
		"wordle":         "a,, bgb\nb,c won\n",
	} {
		got := assisted(t, input, "--words", words, "--verbatim", "--feedback", feedback)
		if !slices.Contains(got, "Won with probe 2.") {
			t.Errorf("%s: got %q, want a win with probe 2", feedback, got)
		}
	}
}
