// Package replay builds the shell commands that show an entrant's failure again.
// Every such command is made here from its parts, and none is edited as text.
package replay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// A Command holds the parts that all replay commands of one entrant share. Its
// methods leave out the flags that have their default, and write all others exactly.
type Command struct {
	// Base names the program, its subcommand and the lists, as in "tourney play
	// --words FILE". If it is nil, every command is the empty string.
	Base []string

	Name    string // of the entrant
	Origin  record.Origin
	Options harness.Options

	// CompilerFlags, unless empty, are the value of CXXFLAGS for the command.
	CompilerFlags string
}

// Game returns the command that plays the game against one secret.
func (c Command) Game(rules game.Rules, secret string) string {
	if c.Base == nil {
		return ""
	}
	// The secret and the entrant come before the flags of Base, where a reader looks first.
	at := min(2, len(c.Base))
	for at < len(c.Base) && !strings.HasPrefix(c.Base[at], "-") {
		at++
	}
	first, last := []string{secret}, []string(nil)
	if strings.HasPrefix(secret, "-") {
		first, last = nil, []string{"--", secret} // it would be taken for a flag
	}
	return c.quote(c.Base[:at], first, c.entrant(), c.Base[at:], c.rules(rules), c.limits(), c.sandbox(), last)
}

// Puzzles returns the command that runs a crossword bench for the entrant. Unless
// only is empty, it runs just the puzzle or the clause of that name.
func (c Command) Puzzles(only string) string {
	if c.Base == nil {
		return ""
	}
	sample := flagIf(c.Options.Sample != 0, "--sample", strconv.Itoa(c.Options.Sample))
	return c.quote(c.Base, c.entrant(), sample, c.limits(), c.sandbox(), flagIf(only != "", "--only", only))
}

func (c Command) quote(parts ...[]string) string {
	command := cmdline.Quote(slices.Concat(parts...)...)
	if c.CompilerFlags != "" {
		return "CXXFLAGS=" + cmdline.Quote(c.CompilerFlags) + " " + command
	}
	return command
}

func flagIf(needed bool, words ...string) []string {
	if !needed {
		return nil
	}
	return words
}

// entrant returns the flag that enters the entrant, with a name where the flag demands one.
func (c Command) entrant() []string {
	spec := c.Origin.Spec
	if c.Origin.Flag == "exec" || c.Origin.Flag == "tree" {
		spec = c.Name + "=" + spec
	}
	return []string{"--" + c.Origin.Flag, spec}
}

func (c Command) rules(rules game.Rules) (flags []string) {
	for _, s := range rules.Settings() {
		// With --cpp, a missing --win draws a note.
		if s.Value != s.Default || s.Flag == "win" && c.Origin.Flag == "cpp" {
			flags = slices.Concat(flags, []string{"--" + s.Flag}, flagIf(!s.IsSwitch(), s.Value))
		}
	}
	return flags
}

// limits returns the flags for the seed, the budgets and the memory.
func (c Command) limits() []string {
	o, usual := c.Options, harness.DefaultOptions()
	return slices.Concat(
		flagIf(o.Seed != usual.Seed, "--seed", strconv.FormatUint(o.Seed, 10)),
		flagIf(o.SetupBudget != usual.SetupBudget, "--setup-budget", o.SetupBudget.String()),
		flagIf(o.CallBudget != usual.CallBudget, "--call-budget", o.CallBudget.String()),
		flagIf(o.EntrantTimeout != usual.EntrantTimeout, "--entrant-timeout", o.EntrantTimeout.String()),
		flagIf(o.MemoryLimit != usual.MemoryLimit, "--memory-limit", cmdline.Size(o.MemoryLimit)),
	)
}

// sandbox returns the flags that confine the entrant as the run did. A folder of C++
// never gets --sandbox: it is confined without it, and some systems refuse that flag.
func (c Command) sandbox() []string {
	byDefault := new(harness.Sandbox).Confines(c.Origin)
	if !c.Options.Sandbox.Confines(c.Origin) {
		return flagIf(byDefault, "--sandbox=false")
	}
	flags := flagIf(!byDefault, "--sandbox")
	for _, path := range c.Options.Sandbox.Read {
		flags = append(flags, "--sandbox-read", path)
	}
	return flags
}
