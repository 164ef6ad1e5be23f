package cli

import (
	"os"
	"runtime/debug"
)

// spareMemory keeps a run on a long list from taking twice the memory that it
// needs, as Go's collector would let it. Such a run holds gigabytes of indexes
// and tables that have no pointers, so collecting more often costs it little.
func spareMemory(words int) {
	const longList, slackPercent = 100_000, 20
	if words > longList && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(slackPercent)
	}
}
