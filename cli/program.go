package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/tourney/tourney/harness"
)

// version returns what --version prints after the program's name.
func version() string {
	b := harness.Build()
	if b.Revision == "" || strings.Contains(b.Version, b.Revision[:min(12, len(b.Revision))]) {
		return fmt.Sprintf("%s (%s)", b.Version, b.Go)
	}
	return fmt.Sprintf("%s (%.12s, %s)", b.Version, b.Revision, b.Go)
}

// command returns the command line that runs this tool with args, for a replay command or a
// run file. It starts with "tourney", unless the user has built a program with players or
// kinds of feedback of their own, which only that program knows.
func (a *app) command(args ...string) []string {
	program := []string{"tourney"}
	if len(a.extra) > 0 || len(a.feedbacks) > 0 {
		program = []string{os.Args[0]}
		// "go run" has no package to name if it was given files.
		if info, ok := debug.ReadBuildInfo(); ok && builtByGoRun(os.Args[0]) && info.Path != "command-line-arguments" {
			program = []string{"go", "run", info.Path}
		}
	}
	return append(program, args...)
}

// builtByGoRun reports whether an executable was built by "go run". A replay command must not
// name such a file: it is either removed at once, or stays in the build cache while the user
// edits the source.
func builtByGoRun(path string) bool {
	dir := filepath.Dir(path)
	return strings.Contains(dir, "go-build") && (filepath.Base(dir) == "exe" || strings.HasSuffix(dir, "-d"))
}
