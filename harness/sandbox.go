package harness

import (
	"errors"
	"os"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process"
	"github.com/tourney/tourney/internal/text/option"
)

// A Sandbox says which programs of a run are confined. The zero value is the safe
// default: it confines folders of C++, which are mostly other people's code.
//
// A confined program gets an empty working folder, which is the only place where
// it can write, and a scrubbed environment. It can read the system, and its own
// folder or the files that its command names. It cannot use TCP or signal other
// processes. Linux enforces this by Landlock. Go players run in this process, and
// are never confined.
type Sandbox struct {
	Confine Confinement

	// Read names more files and folders that confined programs can read.
	Read []string
}

// A Confinement is one of the three settings of a [Sandbox].
type Confinement int

const (
	// ConfineCPP confines folders of C++ and their compiler. Where the system has no
	// Landlock, they still get the empty working folder and the scrubbed environment.
	ConfineCPP Confinement = iota
	// ConfineAll also confines the entrants that are commands. A run is refused where the system
	// has no Landlock.
	ConfineAll
	// ConfineNone lets every program run with the user's rights, in the user's working folder.
	ConfineNone
)

// String returns the name of the setting in a run record.
func (c Confinement) String() string {
	switch c {
	case ConfineAll:
		return record.ConfinedAll
	case ConfineNone:
		return record.ConfinedNone
	}
	return record.ConfinedCPP
}

// Confines reports whether an entrant of that origin runs in the sandbox.
func (s Sandbox) Confines(origin record.Origin) bool {
	return origin.Flag == "cpp" && s.Confine != ConfineNone || origin.Flag == "exec" && s.Confine == ConfineAll
}

// Check returns an error if this system cannot give the sandbox that s describes. On a system that
// enforces only a part of it, the note tells the user what a confined program can still do.
func (s Sandbox) Check() (note string, err error) { return s.check(process.Shortfall()) }

// check does the work of Check. It takes the results of [process.Shortfall] as arguments, so that
// a test can play any system.
func (s Sandbox) check(shortfall string, confinesFiles bool) (note string, err error) {
	for _, path := range s.Read {
		if _, err := os.Stat(path); err != nil {
			return "", option.Errorf("%v %q: %w", option.Named("sandbox-read"), path, errors.Unwrap(err))
		}
	}
	switch {
	case s.Confine == ConfineNone:
		return "", nil
	case s.Confine == ConfineAll && !confinesFiles:
		return "", option.Errorf("%v needs Linux 5.13 or later with Landlock enabled, "+
			"and this system cannot confine files", option.Named("sandbox"))
	}
	return shortfall, nil
}
