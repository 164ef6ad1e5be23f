package exam

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

// resumesReleased reports whether this grading resumes one that an earlier release
// began with the same options. Its results are then kept, because its journal holds
// only the students who come after them. Any other grading plays everyone again.
//
// That release always used the sandbox, and made its Setting from the values below.
func (b *Book) resumesReleased(stored contents) bool {
	var run struct{ Build record.Build }
	o := b.opts
	if !o.Resume || o.Sandbox.Confine == harness.ConfineNone || json.Unmarshal(stored.StoredRun, &run) != nil {
		return false
	}
	sandbox := struct {
		Read       []string
		BestEffort bool
	}{o.Sandbox.Read, true}
	setting, err := json.Marshal([]any{
		b.assignment.setting(), run.Build, os.Getenv("CXX"), os.Getenv("CXXFLAGS"), sandbox,
		o.Seed, o.Sample, o.SetupBudget, o.CallBudget, o.EntrantTimeout, o.MemoryLimit,
	})
	return err == nil && stored.Setting == fmt.Sprintf("%x", sha256.Sum256(setting))
}
