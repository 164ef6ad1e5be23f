// Package record defines what a run leaves behind, and reads, writes and merges it.
//
// A [Run] holds all that a report needs, and is stored as a run file in JSON. It has an [Entrant]
// for each player or crossword validator. The secrets or puzzles that they played are the run's
// items. A [Merger] joins several runs into one, and [Comparable] says whether two runs had the
// same task.
//
// A games file lists the probes of each of one player's games: see [Game].
package record

import "time"

// Format is the version number that a run file has, unless its rules need a later one: see
// [Rules].
const Format = 1

// newestFormat is the latest version that this package reads and writes.
const newestFormat = 2

// A Run is the record of one tournament or crossword bench. Exactly one of
// Tournament and Crossword is set, as Kind says.
type Run struct {
	Format  int       `json:"format"`
	Kind    Kind      `json:"kind"`
	Started time.Time `json:"started"`
	Command []string  `json:"command,omitempty"`

	Build     Build    `json:"build"`
	Machine   Machine  `json:"machine"`
	Kernel    string   `json:"kernel,omitempty"`
	Jobs      int      `json:"jobs"`
	Budgets   Budgets  `json:"budgets"`
	Seed      uint64   `json:"seed"`
	Repeat    int      `json:"repeat,omitempty"` // timed rounds; 0 if the record does not say
	KeepGoing bool     `json:"keep_going,omitempty"`
	Sandbox   bool     `json:"sandbox,omitempty"`  // the user asked for all programs to be confined
	Confined  string   `json:"confined,omitempty"` // see [ConfinedCPP]
	Coverage  Coverage `json:"coverage"`

	// Words is the word list, or the dictionary of a crossword bench.
	Words Words `json:"words"`

	// Entrants keep the order of the command line.
	Entrants []Entrant `json:"entrants"`

	Tournament *Tournament `json:"tournament,omitempty"`
	Crossword  *Crossword  `json:"crossword,omitempty"`
}

// The values of [Run].Confined, which say what programs were put in the sandbox.
//
// The field is empty in a run that was begun by a release without it. Such a release
// confined all programs if [Run].Sandbox is set, and otherwise none.
const (
	ConfinedCPP  = "cpp"  // folders of C++, which is the default
	ConfinedAll  = "all"  // every program
	ConfinedNone = "none" // no program
)

// Build identifies the program that made a run.
type Build struct {
	Version  string `json:"version"`
	Revision string `json:"revision,omitempty"`
	Go       string `json:"go"`
}

// Machine describes where a run was timed.
type Machine struct {
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu,omitempty"`
	Cores int    `json:"cores"`
}

// Budgets are the limits that the entrants were held to. Zero means none.
type Budgets struct {
	SetupSeconds   float64 `json:"setup_seconds"`
	CallSeconds    float64 `json:"call_seconds"`
	EntrantSeconds float64 `json:"entrant_seconds,omitempty"`
	MemoryBytes    int64   `json:"memory_bytes,omitempty"`
}

// An Extent says how much of the secrets or puzzles a run covers.
type Extent string

// The extents of a run. A Shard is one of several parts that are played separately, even
// if they are parts of a sample. Any run that was interrupted is Partial.
const (
	Whole   Extent = "whole"
	Sample  Extent = "sample"
	Shard   Extent = "shard"
	Partial Extent = "partial"
)

// Coverage says which secrets or puzzles a run covers.
type Coverage struct {
	Extent Extent `json:"extent"`
	Sample int    `json:"sample,omitempty"` // how many were drawn
	Shard  int    `json:"shard,omitempty"`  // from 1
	Shards int    `json:"shards,omitempty"`
}

// Words identifies a word list.
type Words struct {
	Count int `json:"count"`
	// SHA256 is the hash of the words in the spelling in which they are played, with a line feed after each.
	SHA256 string `json:"sha256"`
	Source string `json:"source,omitempty"` // the file as typed, or "built-in"
}
