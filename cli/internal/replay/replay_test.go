package replay

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

func failure(flag string) harness.Replay {
	return harness.Replay{
		Name: "p", Origin: record.Origin{Flag: flag, Spec: "src"},
		Options: harness.DefaultOptions(), Rules: game.DefaultRules(),
	}
}

func want(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLimitsAreExact(t *testing.T) {
	c, write := failure("exec"), Puzzles(strings.Fields("tourney crossword bench"))
	c.Only = "errors"
	c.Options.Sample, c.Options.MemoryLimit, c.Options.CallBudget = 3, 1080<<20, time.Second+time.Nanosecond
	want(t, write(c), "tourney crossword bench --exec p=src --sample 3 "+
		"--call-budget 1.000000001s --memory-limit 1080MiB --only errors")
}

func TestASecretIsNeverTakenForAFlag(t *testing.T) {
	c, write := failure("player"), Game(strings.Fields("tourney play --words w"))
	c.Secret = "ing"
	want(t, write(c), "tourney play ing --player src --words w")
	c.Secret = "-ing"
	want(t, write(c), "tourney play --player src --words w -- -ing")
}

func TestSandboxFlags(t *testing.T) {
	for _, tt := range []struct {
		confine    harness.Confinement
		flag, want string
	}{
		{harness.ConfineCPP, "cpp", "--cpp src --sandbox-read book"},
		{harness.ConfineAll, "cpp", "--cpp src --sandbox-read book"},
		{harness.ConfineNone, "cpp", "--cpp src --sandbox=false"},
		{harness.ConfineCPP, "exec", "--exec p=src"},
		{harness.ConfineAll, "exec", "--exec p=src --sandbox --sandbox-read book"},
		{harness.ConfineNone, "exec", "--exec p=src"},
		{harness.ConfineAll, "validator", "--validator src"},
	} {
		c := failure(tt.flag)
		c.Options.Sandbox = harness.Sandbox{Confine: tt.confine, Read: []string{"book"}}
		want(t, Puzzles([]string{"bench"})(c), "bench "+tt.want)
	}
}

func TestAGameNamesItsRulesAndLimits(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the quoting is a POSIX shell's")
	}
	c := failure("player")
	c.Secret, c.Rules.MaxProbes, c.Options.Seed, c.Options.CallBudget = "dog", 3, 7, time.Minute
	want(t, Game([]string{"tourney", "play", "--words", "it's mine.txt"})(c),
		`tourney play dog --player src --words 'it'\''s mine.txt' --max-probes 3 --seed 7 --call-budget 1m0s`)
}

func TestAPlaceholderHidesThePathsOfTheBase(t *testing.T) {
	write := Puzzles(strings.Fields("/home/bin/grader crossword bench --dict /home/words --encoding koi8-r"))
	c := failure("cpp")
	before := write(c)
	c.ListPlaceholder = "WORD_LIST"
	want(t, write(c), "tourney crossword bench --dict WORD_LIST --encoding koi8-r --cpp src")
	want(t, write(failure("cpp")), before)
}
