// Package seed derives the seeds of a run's parts from its --seed.
package seed

import (
	"crypto/sha256"
	"encoding/binary"
)

// For returns the seed for one purpose. It is one-way, so that an entrant
// cannot work out the sample from the seed that it is given.
func For(run uint64, purpose string) uint64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(purpose), run))
	return binary.BigEndian.Uint64(sum[:])
}

// Player returns the seed that every player of a run is given.
func Player(run uint64) uint64 { return For(run, "player") }
