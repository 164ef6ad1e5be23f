package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/tourney/tourney/internal/document"
	"github.com/tourney/tourney/solve"
)

// searchProgress returns functions that show a search's standing on standard error, and clear
// it. On a terminal there is one line, which is overwritten. A log gets a new line when the
// standing changes, but at ever longer intervals, so that a long search does not flood it.
func searchProgress(a *app) (show func(solve.Standing), clear func()) {
	start, shown := time.Now(), ""
	if isTerminal(a.stderr) {
		// A carriage return goes back only one row, so the line must not wrap on a narrow
		// terminal.
		const eraseLine, noWrap, wrap = "\r\x1b[K", "\x1b[?7l", "\x1b[?7h"
		show = func(s solve.Standing) {
			fmt.Fprint(a.stderr, eraseLine, noWrap, time.Since(start).Truncate(time.Second), ": ",
				document.SafeLines(describeStanding(s)), wrap)
		}
		return show, func() { fmt.Fprint(a.stderr, eraseLine) }
	}
	var due time.Duration
	return func(s solve.Standing) {
		if now, elapsed := describeStanding(s), time.Since(start); now != shown && elapsed >= due {
			shown, due = now, elapsed+max(time.Second, elapsed/10)
			a.notef("%v: %s", elapsed.Truncate(time.Second), now)
		}
	}, func() {}
}

func describeStanding(s solve.Standing) string {
	parts := []string{"no strategy yet"}
	if s.Total > 0 {
		if parts[0] = fmt.Sprint("best total ", s.Total); s.Opener != "" {
			parts[0] += " (" + s.Opener + ")"
		}
	}
	if s.LowerBound > 0 {
		parts = append(parts, fmt.Sprint("lower bound ", s.LowerBound))
	}
	if s.Openers > 1 {
		parts = append(parts, fmt.Sprintf("%d of %d openers not ruled out", s.Open, s.Openers))
	}
	return strings.Join(parts, ", ")
}
