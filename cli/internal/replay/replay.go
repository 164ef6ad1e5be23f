// Package replay builds the shell commands that show an entrant's failure again.
// Every such command is made here from its parts, and none is edited as text.
package replay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// Game returns the function that writes the command to play one game again. The base
// names the program, its subcommand and the lists, as in "tourney play --words FILE".
func Game(base []string) harness.ReplayFunc {
	return func(r harness.Replay) string {
		c := newCommand(base, r)
		// The secret and the entrant come before the flags of the base, where a reader looks first.
		at := min(2, len(c.base))
		for at < len(c.base) && !strings.HasPrefix(c.base[at], "-") {
			at++
		}
		first, last := []string{r.Secret}, []string(nil)
		if strings.HasPrefix(r.Secret, "-") {
			first, last = nil, []string{"--", r.Secret} // it would be taken for a flag
		}
		return c.quote(c.base[:at], first, c.entrant(), c.base[at:], c.rules(), c.limits(), c.sandbox(), last)
	}
}

// Puzzles returns the function that writes the command to run a crossword bench again. The
// base names the puzzles and the dictionary, as in "tourney crossword bench --dict FILE".
func Puzzles(base []string) harness.ReplayFunc {
	return func(r harness.Replay) string {
		c := newCommand(base, r)
		sample := flagIf(r.Options.Sample != 0, "--sample", strconv.Itoa(r.Options.Sample))
		return c.quote(c.base, c.entrant(), sample, c.limits(), c.sandbox(), flagIf(r.Only != "", "--only", r.Only))
	}
}

// A command holds the parts of one replay command. Its methods leave out the flags
// that have their default, and write all others exactly.
type command struct {
	harness.Replay
	base []string
}

// newCommand joins a failure with the base of its command. If the command is meant for
// another machine, it takes the paths of the program and the list out of the base.
func newCommand(base []string, r harness.Replay) command {
	// The program may be the user's own, with tourney embedded in it.
	isSubcommand := func(word string) bool { return word == "play" || word == "crossword" }
	if at := slices.IndexFunc(base, isSubcommand); at >= 0 && r.ListPlaceholder != "" {
		base = slices.Concat([]string{"tourney"}, base[at:])
		for i := range len(base) - 1 {
			if base[i] == "--words" || base[i] == "--dict" {
				base[i+1] = r.ListPlaceholder
			}
		}
	}
	return command{r, base}
}

func (c command) quote(parts ...[]string) string {
	line := cmdline.Quote(slices.Concat(parts...)...)
	if c.CompilerFlags != "" {
		return "CXXFLAGS=" + cmdline.Quote(c.CompilerFlags) + " " + line
	}
	return line
}

func flagIf(needed bool, words ...string) []string {
	if !needed {
		return nil
	}
	return words
}

// entrant returns the flag that enters the entrant, with a name where the flag demands one.
func (c command) entrant() []string {
	spec := c.Origin.Spec
	if c.Origin.Flag == "exec" || c.Origin.Flag == "tree" {
		spec = c.Name + "=" + spec
	}
	return []string{"--" + c.Origin.Flag, spec}
}

func (c command) rules() (flags []string) {
	for _, s := range c.Rules.Settings() {
		// With --cpp, a missing --win draws a note.
		if s.Value != s.Default || s.Name == "win" && c.Origin.Flag == "cpp" {
			flags = slices.Concat(flags, []string{"--" + s.Name}, flagIf(!s.IsSwitch(), s.Value))
		}
	}
	return flags
}

// limits returns the flags for the seed, the budgets and the memory.
func (c command) limits() []string {
	o, usual := c.Options, harness.DefaultOptions()
	return slices.Concat(flagIf(o.Seed != usual.Seed, "--seed", strconv.FormatUint(o.Seed, 10)),
		flagIf(o.SetupBudget != usual.SetupBudget, "--setup-budget", o.SetupBudget.String()),
		flagIf(o.CallBudget != usual.CallBudget, "--call-budget", o.CallBudget.String()),
		flagIf(o.EntrantTimeout != usual.EntrantTimeout, "--entrant-timeout", o.EntrantTimeout.String()),
		flagIf(o.MemoryLimit != usual.MemoryLimit, "--memory-limit", cmdline.Size(o.MemoryLimit)))
}

// sandbox returns the flags that confine the entrant as the run did. A folder of C++
// never gets --sandbox: it is confined without it, and some systems refuse that flag.
func (c command) sandbox() []string {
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
