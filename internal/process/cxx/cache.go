package cxx

import (
	"crypto/sha256"
	"fmt"
	"os"
	"sync"
	"syscall"

	"github.com/tourney/tourney/internal/process"
	"github.com/tourney/tourney/internal/process/cppfacts"
)

// A Cache holds files that a compiler has made, in memory, so that the same
// work is not done twice. The zero value is empty, and a nil Cache holds
// nothing. It is safe for concurrent use.
type Cache struct {
	entries sync.Map // of *cached, by the digest of all that the file depends on
}

type cached struct {
	mu      sync.Mutex // held while the file is made, so that others wait for it
	made    bool
	data    []byte
	sources cppfacts.Sources
}

// file puts at path what create has made before from the same inputs, or else
// calls create, which must write it there. With an empty path, only what create
// returns is kept. A failure is not remembered.
func (c *Cache) file(path string, inputs []any, create func() (cppfacts.Sources, error)) (cppfacts.Sources, error) {
	if c == nil {
		return create()
	}
	found, _ := c.entries.LoadOrStore(sha256.Sum256(fmt.Appendf(nil, "%#v", inputs)), new(cached))
	entry := found.(*cached)
	entry.mu.Lock()
	defer entry.mu.Unlock()
	switch {
	case entry.made && path == "":
		return entry.sources, nil
	case entry.made:
		return entry.sources, writeProgram(path, entry.data)
	}
	sources, err := create()
	if err == nil && path != "" {
		entry.data, err = os.ReadFile(path)
	}
	entry.made, entry.sources = err == nil, sources
	return sources, err
}

// writeProgram writes a file that may be run at once.
func writeProgram(path string, data []byte) error {
	// A child that is forked while the file is open for writing would hold it
	// open, and running it would then fail with "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, data, 0o700); err != nil {
		return process.Trouble(err)
	}
	return nil
}
