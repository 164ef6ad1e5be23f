package external_test

import (
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
)

// wordleConfig returns a game of Wordle on words with many repeated letters.
func wordleConfig(hard bool) tournament.Config {
	var words []string
	for _, word := range tangledWords(600) {
		if len(word) == 4 {
			words = append(words, strings.ReplaceAll(word, "e", "ё"))
		}
	}
	config := configOf(words[:60]...)
	config.Rules.Feedback, config.Rules.Probes, config.Rules.Hard = game.Wordle{}, game.ProbesList, hard
	config.Rules.ProbeList = configOf(words[40:]...).Words
	return config
}

func TestServedWordlePlayer(t *testing.T) {
	t.Parallel()
	playLikeGreedyIn(t, wordleConfig(false), served("greedy"))
	playLikeGreedyIn(t, wordleConfig(true), served("greedy"))
}

func TestPythonWordleExample(t *testing.T) {
	needPython(t)
	t.Parallel()
	playLikeGreedyIn(t, wordleConfig(true), tournament.Exec("py", "python3 ../../examples/python/wordle.py"))
}

func TestAProgramThatHasNotOptedInIsRefused(t *testing.T) {
	t.Parallel()
	for want, entrant := range map[string]tournament.Entrant{
		"is no request of protocol 1": protocol1Program("hello undo"),
		"add the method LearnReply":   served("plain"),
	} {
		_, err := tournament.Run(t.Context(), wordleConfig(false), harness.DefaultOptions(), entrant)
		if err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), `with "hello 2" or "hello 2 undo"`) {
			t.Errorf("got %v, want %q and what to add", err, want)
		}
	}
	// One that speaks no version at all is broken, which must not end the others' run.
	broken := protocol1Program("good morning")
	got := play(t, wordleConfig(false), harness.DefaultOptions(), broken, served("greedy"))
	if got[0].Verdict != record.Crashed ||
		got[1].Verdict != record.OK {
		t.Errorf("got %s and %s", got[0].Verdict, got[1].Verdict)
	}
}
