// Package replay builds the commands that show an entrant's failure again.
package replay

import (
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

// SandboxFlags returns the flags that confine one entrant as s does. A folder of C++
// never gets --sandbox: it is confined without it, and some systems refuse that flag.
func SandboxFlags(origin record.Origin, s harness.Sandbox) (flags []string) {
	confined := s.Confines(origin)
	switch byDefault := new(harness.Sandbox).Confines(origin); {
	case confined && !byDefault:
		flags = append(flags, "--sandbox")
	case !confined && byDefault:
		flags = append(flags, "--sandbox=false")
	}
	if confined {
		for _, path := range s.Read {
			flags = append(flags, "--sandbox-read", path)
		}
	}
	return flags
}
