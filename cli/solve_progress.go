package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/tourney/tourney/internal/document"
	"github.com/tourney/tourney/internal/search"
)

// searchProgress returns functions that show a search's standing on standard
// error, and clear it. A terminal gets one line that changes. A log gets a line
// for a change, but ever more seldom, so that it stays short.
func (a *app) searchProgress() (show func(search.Standing), clear func()) {
	start, shown := time.Now(), ""
	if isTerminal(a.stderr) {
		// Wrapping is off for the line, as a carriage return cannot undo it.
		const eraseLine, noWrap, wrap = "\r\x1b[K", "\x1b[?7l", "\x1b[?7h"
		show = func(s search.Standing) {
			fmt.Fprint(a.stderr, eraseLine, noWrap, time.Since(start).Truncate(time.Second), ": ", document.SafeLines(describeStanding(s)), wrap)
		}
		return show, func() { fmt.Fprint(a.stderr, eraseLine) }
	}
	var due time.Duration
	return func(s search.Standing) {
		if now, elapsed := describeStanding(s), time.Since(start); now != shown && elapsed >= due {
			shown, due = now, elapsed+max(time.Second, elapsed/10)
			a.notef("%v: %s", elapsed.Truncate(time.Second), now)
		}
	}, func() {}
}

func describeStanding(s search.Standing) string {
	parts := []string{"no strategy yet"}
	if len(s.Openers) > 0 {
		best := s.Openers[0]
		if parts[0] = fmt.Sprint("best total ", best.Total); best.Probe != "" {
			parts[0] += " (" + best.Probe + ")"
		}
	}
	if s.ShardBound < search.NoBound {
		parts = append(parts, fmt.Sprint("lower bound ", s.ShardBound))
	}
	if s.Dealt > 1 {
		parts = append(parts, fmt.Sprintf("%d of %d openers not ruled out", s.Open, s.Dealt))
	}
	return strings.Join(parts, ", ")
}
