package cli

import (
	"os"
	"runtime/debug"
)

// spareMemory makes Go collect garbage more often, if the list has that many words. By default
// the collector lets the heap double, and a run on a long list holds gigabytes. Nearly all of
// that has no pointers, so collecting more often costs little time.
func spareMemory(words int) {
	const longList, slackPercent = 100_000, 20
	if words > longList && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(slackPercent)
	}
}
