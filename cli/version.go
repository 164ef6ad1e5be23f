package cli

import (
	"fmt"
	"os"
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

// program returns the command that runs this tool. Only a user's own program
// knows the user's own players and kinds of feedback.
func (a *app) program() string {
	if len(a.extra) > 0 || len(a.feedbacks) > 0 {
		return os.Args[0]
	}
	return "tourney"
}
