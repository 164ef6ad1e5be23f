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
	files sync.Map // of *cached, by the digest of all that the file depends on
}

type cached struct {
	mu      sync.Mutex // held while the file is made, so that others wait for it
	made    bool
	data    []byte
	sources cppfacts.Sources
}

// file makes the file at path by calling create, which must write it there. If create has
// succeeded for the same inputs before, file writes the kept copy and returns the kept result in
// its place. With an empty path there is no file, and only the result is kept.
func (c *Cache) file(path string, inputs []any, create func() (cppfacts.Sources, error)) (cppfacts.Sources, error) {
	if c == nil {
		return create()
	}
	found, _ := c.files.LoadOrStore(sha256.Sum256(fmt.Appendf(nil, "%#v", inputs)), new(cached))
	kept := found.(*cached)
	kept.mu.Lock()
	defer kept.mu.Unlock()
	switch {
	case kept.made && path == "":
		return kept.sources, nil
	case kept.made:
		return kept.sources, writeProgram(path, kept.data)
	}
	sources, err := create()
	if err == nil && path != "" {
		kept.data, err = os.ReadFile(path)
	}
	kept.made, kept.sources = err == nil, sources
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
