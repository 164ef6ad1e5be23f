package replay

import (
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

func command(base, flag string) Command {
	return Command{
		Base: strings.Fields(base), Name: "p", Origin: record.Origin{Flag: flag, Spec: "src"},
		Options: harness.DefaultOptions(),
	}
}

func want(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLimitsAreExact(t *testing.T) {
	c := command("tourney crossword bench", "exec")
	c.Options.Sample, c.Options.MemoryLimit, c.Options.CallBudget = 3, 1080<<20, time.Second+time.Nanosecond
	want(t, c.Puzzles("errors"), "tourney crossword bench --exec p=src --sample 3 "+
		"--call-budget 1.000000001s --memory-limit 1080MiB --only errors")
}

func TestASecretIsNeverTakenForAFlag(t *testing.T) {
	c := command("tourney play --words w", "player")
	want(t, c.Game(game.DefaultRules(), "ing"), "tourney play ing --player src --words w")
	want(t, c.Game(game.DefaultRules(), "-ing"), "tourney play --player src --words w -- -ing")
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
		c := command("bench", tt.flag)
		c.Options.Sandbox = harness.Sandbox{Confine: tt.confine, Read: []string{"book"}}
		want(t, c.Puzzles(""), "bench "+tt.want)
	}
}

func TestAStudentSeesNoPath(t *testing.T) {
	c := command("/home/bin/grader crossword bench --dict /home/words --encoding koi8-r", "cpp")
	c.Options.Sandbox.Read = []string{"/home/a", "/home/b"}
	before := c.Puzzles("")
	want(t, c.ForStudent().Puzzles(""),
		"tourney crossword bench --dict WORD_LIST --encoding koi8-r --cpp YOUR_FOLDER --sandbox-read COURSE_FILES")
	want(t, c.Puzzles(""), before)
}
