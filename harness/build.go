package harness

import (
	"runtime"
	"runtime/debug"

	"github.com/tourney/tourney/harness/record"
)

// Build identifies the running program, by what the Go toolchain stamped on it.
func Build() record.Build {
	b := record.Build{Version: "(devel)", Go: runtime.Version()}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return b
	}
	if info.Main.Version != "" {
		b.Version = info.Main.Version
	}
	for _, s := range info.Settings {
		if s.Key == "vcs.revision" {
			b.Revision = s.Value
		}
	}
	return b
}
