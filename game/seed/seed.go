// Package seed derives a separate seed for each part of a run, such as its sample or its players,
// from the one seed that the user gives.
package seed

import (
	"crypto/sha256"
	"encoding/binary"
)

// For returns the seed for one purpose, such as "sample". It is a hash of the purpose and the
// run's seed, so an entrant cannot work back from the seed that it is given to the sample.
func For(run uint64, purpose string) uint64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(purpose), run))
	return binary.BigEndian.Uint64(sum[:])
}

// Player returns the seed that every player of a run is given.
func Player(run uint64) uint64 { return For(run, "player") }
