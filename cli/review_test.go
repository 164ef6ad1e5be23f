package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// corpusFile returns the path of a real input, or skips the test.
func corpusFile(t *testing.T, name string) string {
	dir := os.Getenv("TOURNEY_CORPUS")
	if dir == "" {
		t.Skip("TOURNEY_CORPUS is not set")
	}
	return filepath.Join(dir, name)
}

func TestReviewOfLanguageModels(t *testing.T) {
	log := corpusFile(t, "logs/models.jsonl")
	got := execute(t, &app{args: append(strings.Fields("review --codes 4x10:distinct --against greedy --log"), log)})
	for _, want := range []string{
		"o3-mini 50 of 50 100.0% 92.9 to 100.0 5.9363", "o1-mini 15 of 25 60.0% 40.7 to 76.6 8.8262",
		"gpt-4o 15 of 50 30.0% 19.1 to 43.8 14.1590", "o3-mini 303 0 82 3", "gpt-4o 668 0 564 282",
	} {
		if !strings.Contains(strings.Join(strings.Fields(got.stdout), " "), want) {
			t.Errorf("%q is not in %+v", want, got)
		}
	}
}

// The best strategy takes 7920 probes, and the best that opens with crane 7930.
func TestReviewAgainstOptimalWordle(t *testing.T) {
	if testing.Short() {
		t.Skip("the exact search is slow under the race detector")
	}
	got := execute(t, &app{args: append(strings.Fields("review --feedback wordle --against optimal --format jsonl"),
		"--setup-budget", "1h", "--words", corpusFile(t, "wordle/answers.txt"),
		"--probe-list", corpusFile(t, "wordle/guesses.txt"), "crane", "shout")})
	var game struct {
		Expected float64
		Moves    []struct{ Lost float64 }
	}
	if err := json.Unmarshal([]byte(got.stdout), &game); err != nil {
		t.Fatal(got, err)
	}
	totals := fmt.Sprint(math.Round(game.Expected*2315), math.Round(game.Moves[0].Lost*2315))
	if totals != "7920 10" || !strings.Contains(got.stderr, "unproven") {
		t.Errorf("got the total and the loss %s, with the notes %q", totals, got.stderr)
	}
}

func TestLogsOfOneNameAreDifferentPlayers(t *testing.T) {
	logs := []string{"old/games.jsonl", "new/games.jsonl.gz", "new/mine.jsonl.gz", "-"}
	for i, want := range []string{"old/games.jsonl", "new/games.jsonl.gz", "mine", "player"} {
		if got := defaultPlayer(logs[i], logs); got != want {
			t.Errorf("the player of %s is %q, want %q", logs[i], got, want)
		}
	}
}
