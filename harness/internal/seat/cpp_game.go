package seat

// This file tests the folder's Game class, which is the assignment's own scoring code.

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process"
)

//go:embed adapter/game-check.cpp
var gameCheck string

// gameCheckTime bounds all the calls of a Game check, which take a right class
// a few milliseconds.
const gameCheckTime = 20 * time.Second

// unset is the value that the two result variables hold before each call of probe. A result near
// it shows that the class has counted on from there, and not from 0.
const unset = 1000

// probeDeclaration is the scoring function as the assignment gives it.
const probeDeclaration = "void probe(const std::string& word, int& bulls, int& cows)"

// checkGame compares the results of the folder's Game class with those of [game.Score]. The class
// is built apart from Player, so that a fault in one of the two does not spoil the result of the
// other.
func (s *cppSource) checkGame(ctx context.Context) (*record.Check, error) {
	program, err := s.build(ctx, "Game", map[string]string{"game-check.cpp": define("TOURNEY_UNSET", unset, gameCheck)})
	if fault, ok := errors.AsType[*Fault](err); ok {
		return &record.Check{Verdict: fault.Verdict, Reason: fault.Reason, Detail: fault.Detail}, nil
	} else if err != nil {
		return nil, err
	}
	defer program.Remove()

	words, calls := gameCalls()
	script := fmt.Appendln(nil, len(words), strings.Join(words, " "))
	for _, call := range calls {
		script = fmt.Appendln(script, call.line())
	}
	dir := filepath.Dir(program.Path)
	if err := os.WriteFile(filepath.Join(dir, "calls"), script, 0o600); err != nil {
		return nil, process.Trouble(err)
	}
	limited, cancel := context.WithTimeout(ctx, gameCheckTime)
	defer cancel()
	command := s.options.command(program.Path, "calls", "results")
	command.Dir, command.Home = dir, dir
	ended, err := process.RunUnread(limited, command)
	if err != nil {
		return nil, err
	}
	// A class that crashes before main leaves no file, and so no results.
	results, _ := os.ReadFile(filepath.Join(dir, "results"))
	check := judgeGame(calls, string(results), ended.Exit, ended.Stderr)
	if check.Verdict != record.OK {
		s.diagnose(program, ended.Stderr)
		if ended.Signalled {
			ended.AwaitInterruption(ctx)
		}
		// On a full disk, the results of a sound class are cut short too.
		program.Remove()
		err = process.CheckRoom()
	}
	return check, cmp.Or(ctx.Err(), err)
}

// judgeGame reports the first call that went wrong.
func judgeGame(calls []gameCall, results string, exit process.Exit, stderr string) *record.Check {
	stage := "its destructor"
	for i, call := range calls {
		var (
			line string
			got  [2]int
		)
		line, results, _ = strings.Cut(results, "\n")
		if _, err := fmt.Sscan(line, &got[0], &got[1]); err != nil {
			if stage = call.String(); i == 0 {
				stage = "its constructor or " + stage
			}
			break
		}
		if reason := call.judge(got); reason != "" {
			return &record.Check{Verdict: record.WrongAnswer, Reason: reason}
		}
		if i == len(calls)-1 && exit.Code == 0 && !exit.OverMemory {
			return &record.Check{Verdict: record.OK}
		}
	}
	switch {
	case exit.OverMemory:
		return &record.Check{Verdict: record.OverBudget, Reason: exit.String()}
	case exit.Killed:
		return &record.Check{
			Verdict: record.OverBudget,
			Reason:  fmt.Sprintf("was still in %s after %v", stage, gameCheckTime),
		}
	}
	return &record.Check{Verdict: record.Crashed, Reason: fmt.Sprintf("%v in %s%s", exit, stage, lastWords(stderr))}
}

// A gameCall sets a secret, or, if it has a probe, probes the one that is set.
type gameCall struct {
	secret, probe string
	offList       bool // the secret must be refused
}

func (c gameCall) line() string {
	if c.probe == "" {
		return "secret " + c.secret
	}
	return "probe " + c.probe
}

func (c gameCall) String() string {
	if c.probe == "" {
		return fmt.Sprintf("setSecretWord(%q)", c.secret)
	}
	return fmt.Sprintf("probe(%s) against %q", excerpt(c.probe), c.secret)
}

// judge returns what is wrong with the call's two results, or "".
func (c gameCall) judge(got [2]int) string {
	switch want := game.Score(c.probe, c.secret); {
	case c.probe != "":
		if got == [2]int{unset, unset} && want.Bulls+want.Cows > 0 {
			return fmt.Sprintf("%v changes neither of its results; it must take them by reference, as in %q", c,
				probeDeclaration)
		}
		if max(got[0], got[1]) >= unset/2 {
			return fmt.Sprintf("%v does not set both its results to 0 before it counts", c)
		}
		if got != [2]int{want.Bulls, want.Cows} {
			return fmt.Sprintf("%v gave %d bulls and %d cows, not %d and %d", c, got[0], got[1], want.Bulls, want.Cows)
		}
	case c.offList:
		if got[0] != 0 {
			return fmt.Sprintf("%v returned true for a word off the list", c)
		}
	case got[0] == 0:
		return fmt.Sprintf("%v returned false for a word on the list", c)
	case got[1] != len(c.secret):
		return fmt.Sprintf("secretWordLength() returned %d for %q", got[1], c.secret)
	}
	return ""
}

// gameCalls returns a sorted word list and the calls to make on it, which are
// the same for every folder and run. Real words come first, because their
// failures are the easiest to read. Random ones over a few letters follow,
// which are rich in the repeats that scoring code gets wrong.
func gameCalls() (words []string, calls []gameCall) {
	add := func(secret string, probes ...string) {
		words = append(words, secret)
		calls = append(calls, gameCall{secret: secret})
		for _, probe := range probes {
			calls = append(calls, gameCall{secret: secret, probe: probe})
		}
	}
	english := strings.Fields("apocalypse abstract abstain a cat cats act banana level eel mississippi puzzle zoo")
	for _, secret := range english {
		add(secret, english...)
	}
	for _, secret := range []string{"dog", "ca", "catsup", "tac", "zzz"} {
		calls = append(calls, gameCall{secret: secret, offList: true})
	}

	random := rand.New(rand.NewPCG(1, 1))
	draw := func(letters string, length int) string {
		word := make([]byte, length)
		for i := range word {
			word[i] = letters[random.IntN(len(letters))]
		}
		return string(word)
	}
	for i := range 100 {
		letters := "azeimstbcdfghjklnopqruvwxy"[:2+i%25]
		secret := draw(letters, 4+random.IntN(18))
		probes := []string{secret, draw(letters, 100)}
		for range 10 {
			probes = append(probes, draw(letters, 1+random.IntN(25)))
		}
		add(secret, probes...)
	}
	slices.Sort(words)
	return slices.Compact(words), calls
}
