package seat

// This file puts a failed build of one of the assignment's classes into a student's terms.

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tourney/tourney/internal/process/cxx"
)

// declarationMark starts a comment in a driver. The rest of that comment is the declaration of the
// function that the line calls, as the assignment gives it.
const declarationMark = "// calls: "

var (
	compilerError = regexp.MustCompile(`^([^:]+):(\d+):(?:\d+:)? error: (.*)`)
	missingSymbol = regexp.MustCompile(`^(?i)undefined (?:reference|symbol)`)
)

// explainBuild returns the reason why a class did not build with its driver. The student has never
// seen the driver, so an error in one of its calls is explained by the declaration that it needs.
func explainBuild(reason string, folder *cxx.Folder, class string, driver map[string]string) string {
	if missingSymbol.MatchString(reason) && folder.Source(class) == "" {
		return fmt.Sprintf("the folder has no %s.cpp: %s", class, reason)
	}
	m := compilerError.FindStringSubmatch(reason)
	if m == nil {
		return reason
	}
	lines := strings.Split(driver[m[1]], "\n")
	if n, _ := strconv.Atoi(m[2]); 1 <= n && n <= len(lines) {
		if _, declaration, ok := strings.Cut(lines[n-1], declarationMark); ok {
			return fmt.Sprintf("%s must have the public member %q: %s", class, strings.TrimSpace(declaration), m[3])
		}
	}
	return reason
}
