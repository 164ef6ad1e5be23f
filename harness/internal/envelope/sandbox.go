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

// An Inheritance is true for a run that has turned the default sandbox off, because the journal
// that it resumes was written without one. See [Inherit].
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

// Note adds a note to each entrant that ran outside the sandbox because of the inheritance. It
// also clears the record's Confined, which the journal did not have either. Then the same command,
// when it is resumed once more, recognizes the record as its own finished run.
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
