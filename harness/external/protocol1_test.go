package external_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// speakProtocol1 is a greedy player, written against protocol 1 as it was
// released. It shares no protocol code with the harness, and stops at any line
// that the release would not send. It stands for the programs that users have,
// so a change that it rejects is a fault of the harness: never adapt it.
func speakProtocol1(in io.Reader, out io.Writer, hello string) error {
	requests := regexp.MustCompile(
		`^(tourney 1 win=(exact|prefix) probes=(any|list) seed=\d+|words \d+|game( \d+)?|probe|learn \S+ \d+ \d+|` +
			`save|restore|quit)$`,
	)
	var (
		words, left []string
		saved       [][]string
		prefixWins  bool
	)
	without := func(words []string, drop func(string) bool) []string {
		return slices.DeleteFunc(slices.Clone(words), drop)
	}
	for lines := bufio.NewScanner(in); lines.Scan(); {
		if !requests.MatchString(lines.Text()) || lines.Text() == "save" && hello != "hello undo" {
			return fmt.Errorf("%q is no request of protocol 1", lines.Text())
		}
		fields, answer := strings.Fields(lines.Text()), "ok"
		number := func(i int) int {
			n, _ := strconv.Atoi(fields[i])
			return n
		}
		switch fields[0] {
		case "tourney":
			prefixWins, answer = fields[2] == "win=prefix", hello
		case "words":
			for len(words) < number(1) && lines.Scan() {
				words = append(words, lines.Text())
			}
			answer = "ready"
		case "game":
			left, saved = without(words,
				func(word string) bool { return len(fields) > 1 && len(word) != number(1) }), nil
		case "probe":
			answer = "word " + left[0]
		case "learn":
			probe, f := fields[1], game.Feedback{Bulls: number(2), Cows: number(3)}
			left = without(left, func(word string) bool {
				return game.Score(probe, word) != f || probe == word || prefixWins && strings.HasPrefix(probe, word)
			})
		case "save":
			saved = append(saved, left)
		case "restore":
			left, saved = saved[len(saved)-1], saved[:len(saved)-1]
		case "quit":
			return nil
		}
		fmt.Fprintln(out, answer)
	}
	return nil
}

func protocol1Program(hello string) tournament.Entrant {
	return tournament.Exec(hello, cmdline.Quote(os.Args[0], "protocol1", hello))
}

func TestAProgramOfProtocol1KeepsWorking(t *testing.T) {
	t.Parallel()
	for _, rules := range []game.Rules{game.DefaultRules(), otherRules()} {
		playLikeGreedy(t, rules, protocol1Program("hello"), protocol1Program("hello undo"))
	}
}
