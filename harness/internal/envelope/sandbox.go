package envelope

import (
	"bufio"
	"encoding/json"
	"os"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process"
)

// SandboxOf returns the sandbox that an entrant runs in, or nil if it runs in none.
func SandboxOf(origin record.Origin, s harness.Sandbox) *process.Sandbox {
	if !s.Confines(origin) {
		return nil
	}
	return &process.Sandbox{Read: s.Read}
}

// An Inheritance says that a run keeps the sandbox setting of the journal that it
// resumes, in place of the default.
type Inheritance bool

// Inherit turns the default sandbox off in opts, if they resume the journal of a
// release that confined nothing by default. A program may play other games in the
// sandbox than outside, and one run must not mix the two. Call it before any
// entrant is loaded.
func Inherit(opts *harness.Options) Inheritance {
	if !opts.Resume || opts.Sandbox.Confine != harness.ConfineCPP {
		return false
	}
	// Whatever is wrong with the journal is reported when the run loads it.
	file, err := os.Open(opts.Journal)
	if err != nil {
		return false
	}
	defer file.Close()
	var h header
	line, err := bufio.NewReader(file).ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &h) != nil || h.Format < 1 || h.Confined != "" || h.Sandbox {
		return false
	}
	opts.Sandbox.Confine = harness.ConfineNone
	return true
}

// Note tells of an inherited setting in the record of a run that has been played.
// The record leaves out Confined as its journal did, so that the same command
// finds the run finished when it is resumed once more.
func (inherited Inheritance) Note(rec *record.Run) {
	if !inherited {
		return
	}
	rec.Confined = ""
	for i := range rec.Entrants {
		if e := &rec.Entrants[i]; new(harness.Sandbox).Confines(e.Origin) {
			e.Notes = append(e.Notes, "ran outside the sandbox, since an earlier release began this run without it")
		}
	}
}
