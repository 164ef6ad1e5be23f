package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/cli/internal/replay"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/process/cmdline"
	"github.com/tourney/tourney/internal/process/cpptext"
	"github.com/tourney/tourney/solvers"
)

// A nomination is one use of a flag that enters entrants, such as --player greedy. It can
// stand for several entrants, as a pattern of --cpp does.
type nomination struct {
	flag, value string
}

// An entrantFlag is a flag whose values are nominations. Several such flags append to one
// list, so that the entrants keep the order of the command line.
type entrantFlag struct {
	nominations *[]nomination
	name        string
}

// addEntrantFlag adds a flag that enters entrants, and may be repeated.
func addEntrantFlag(cmd *cobra.Command, nominations *[]nomination, name, usage string) {
	cmd.Flags().Var(entrantFlag{nominations, name}, name, usage)
}

func (f entrantFlag) String() string { return "" }

// Type tells cobra's completion that the flag repeats.
func (f entrantFlag) Type() string { return "stringArray" }

func (f entrantFlag) Set(value string) error {
	if value == "" {
		return errors.New("it is empty")
	}
	values, err := []string{value}, error(nil)
	if f.name == "player" {
		values, err = solvers.Sweep(value)
	}
	for _, value := range values {
		*f.nominations = append(*f.nominations, nomination{f.name, value})
	}
	return err
}

// named splits a value of the form NAME=WHAT. The argument what is the word that an error uses
// for the second part.
func (e nomination) named(what string) (name, rest string, err error) {
	name, rest, ok := strings.Cut(e.value, "=")
	// A name never holds " -". In "python3 player.py --depth=2" the user has left the name
	// out, and the = belongs to the command.
	if !ok || name == "" || rest == "" || strings.Contains(name, " -") {
		return "", "", fmt.Errorf("--%s needs NAME=%s, but got %q", e.flag, what, e.value)
	}
	return name, rest, nil
}

// gameFlags are the flags that say what is played, and by whom.
type gameFlags struct {
	ruleFlags
	kernel      string
	nominations []nomination
}

func (f *gameFlags) register(a *app, cmd *cobra.Command) {
	addEntrantFlag(cmd, &f.nominations, "player",
		"enter the player `SPEC`, which is [LABEL=]NAME[:key=value,...], where {a,b} sweeps; see \"tourney players\"")
	addEntrantFlag(cmd, &f.nominations, "exec", "enter `NAME=COMMAND`, a program that speaks the line protocol")
	addEntrantFlag(cmd, &f.nominations, "cpp",
		"enter `[NAME=]DIR`, a folder with the assignment's C++ Player, or all that match a pattern")
	addEntrantFlag(cmd, &f.nominations, "tree", "enter `NAME=FILE`, the strategy in a games file")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("player", a.completePlayers)
	_ = cmd.MarkFlagDirname("cpp")
	f.ruleFlags.register(a, cmd)
	addKernelFlag(cmd, &f.kernel)
}

// load checks the flags, and then reads the list.
func (f *gameFlags) load(a *app) (config tournament.Config, entrants []tournament.Entrant, err error) {
	if _, err := f.check(a); err != nil {
		return config, nil, err
	}
	config = tournament.Config{Source: f.words.source(), ProbeSource: f.probeList, Rules: f.rules}
	if config.Kernel, err = solvers.Kernel(f.kernel); err != nil {
		return config, nil, err
	}
	for _, e := range f.nominations {
		entered, err := f.enter(a, e)
		if err != nil {
			return config, nil, err
		}
		entrants = append(entrants, entered...)
	}
	if config.Words, err = f.ruleFlags.load(a); err != nil {
		return config, nil, err
	}
	if err := checkOpeners(a, f.nominations, config.Words, f.rules); err != nil {
		return config, nil, err
	}

	config.Replay = replay.Game(slices.Concat(a.command("play"), f.args("kernel")))
	if config.Rules.Counts() && !f.given("win") &&
		slices.ContainsFunc(f.nominations, func(e nomination) bool { return e.flag == "cpp" }) {
		a.notef(
			"playing by --win exact, but the assignment's own rule is --win prefix, where \"cats\" wins " +
				"against \"cat\"")
	}
	return config, entrants, nil
}

// onlyFlags refuses arguments that are no flags. The usual cause is a missing pair of quotes
// or a missing --player, so the error names the likelier one.
func (f *gameFlags) onlyFlags(cmd *cobra.Command, args []string) error {
	switch n := len(f.nominations); {
	case len(args) == 0:
		return nil
	case n > 0 && f.nominations[n-1].flag != "player":
		return fmt.Errorf("%s takes only flags, but got %q; put quotes around the value of --%s", cmd.Name(), args[0],
			f.nominations[n-1].flag)
	}
	return fmt.Errorf("%s takes only flags, but got %q; name a player with --player, and a list with --words",
		cmd.Name(), args[0])
}

// loadOne is load for a command that takes one entrant, by default entropy.
func (f *gameFlags) loadOne(a *app, cmd *cobra.Command) (tournament.Config, tournament.Entrant, error) {
	if len(f.nominations) == 0 {
		f.nominations = []nomination{{"player", "entropy"}}
	}
	config, entrants, err := f.load(a)
	if err == nil && len(entrants) > 1 {
		err = fmt.Errorf("%s takes one entrant, but got %d; \"tourney run\" compares several", cmd.Name(),
			len(entrants))
	}
	if err != nil {
		return config, tournament.Entrant{}, err
	}
	return config, entrants[0], nil
}

// inputs returns the paths of the lists, and of the entrants' files.
func (f *gameFlags) inputs() []string {
	return append(f.ruleFlags.inputs(), entrantFiles(f.nominations)...)
}

// entrantFiles returns the files that the nominations name, which no output may
// replace. The nominations must have been entered without an error.
func entrantFiles(nominations []nomination) (paths []string) {
	for _, e := range nominations {
		switch _, value, _ := strings.Cut(e.value, "="); e.flag {
		case "tree":
			paths = append(paths, value)
		case "exec":
			paths = append(paths, cmdline.Files(value)...)
		case "cpp":
			folders, _, _ := e.folders()
			for _, folder := range folders {
				// What cannot be listed cannot be compiled either.
				_ = fs.WalkDir(os.DirFS(folder.dir), ".", func(name string, _ fs.DirEntry, _ error) error {
					if cpptext.IsCode(name) {
						paths = append(paths, filepath.Join(folder.dir, name))
					}
					return nil
				})
			}
		}
	}
	return paths
}

// enter returns the entrants that one nomination names.
func (f *gameFlags) enter(a *app, e nomination) (entrants []tournament.Entrant, err error) {
	switch e.flag {
	case "exec":
		name, command, err := e.named("COMMAND")
		return []tournament.Entrant{tournament.Exec(name, command)}, err
	case "tree":
		name, path, err := e.named("FILE")
		return []tournament.Entrant{tournament.Tree(name, path, f.words.encoding)}, err
	case "cpp":
		folders, err := cppFolders(a, e, "Player", "Game")
		for _, folder := range folders {
			entrants = append(entrants, tournament.GatheredCPP(folder.name, folder.dir, folder.copies))
		}
		return entrants, err
	}
	name, spec := splitLabel(e.value)
	construct, builtIn, err := a.findPlayer(spec, f.rules)
	entrant := tournament.Player(name, spec, construct)
	if builtIn {
		entrant = entrant.Deterministic()
	}
	return []tournament.Entrant{entrant}, err
}

// splitLabel splits [LABEL=]NAME[:key=value,...] into the entrant's name and
// the player's spec.
func splitLabel(value string) (name, spec string) {
	if label, spec, ok := strings.Cut(value, "="); ok && !strings.Contains(label, ":") {
		return label, spec
	}
	return value, value
}
