package study

// This file keeps a summary of each run file in a study's folder, so that a study which
// is finished need not read them all again.

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report"
	"github.com/tourney/tourney/internal/store"
)

// An index holds nothing that the run files lack. So it does no harm if it is lost, or if
// two shards overwrite each other's.
type index struct {
	path      string
	summaries map[string]summary // by the name of the run file
	changed   bool
}

// A summary is what a study needs of a run file.
type summary struct {
	Stamp  string // see stampOf
	Origin record.Origin
	Result report.Result
}

func readIndex(dir string) *index {
	// A release that changes the fields of a summary must change this name.
	x := &index{path: filepath.Join(dir, ".tourney-study-1")}
	if data, err := os.ReadFile(x.path); err != nil || json.Unmarshal(data, &x.summaries) != nil || x.summaries == nil {
		x.summaries = make(map[string]summary)
	}
	return x
}

// stampOf returns a text that changes with a run file and with the weights of its mean.
func stampOf(path string, weights *report.Weights) (stamp string) {
	if info, err := os.Stat(path); err == nil {
		stamp = fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
	}
	if weights != nil {
		stamp += " " + weights.ID
	}
	return stamp
}

// summaryOf returns the summary of the run file at path, and reports whether that is a finished cell.
func (x *index) summaryOf(path string, weights *report.Weights) (summary, bool) {
	if s, ok := x.summaries[filepath.Base(path)]; ok && s.Stamp == stampOf(path, weights) {
		return s, true
	}
	run, err := record.ReadFile(path)
	if err != nil || (record.File{Run: run}).Complete() != nil || len(run.Entrants) != 1 || run.Tournament == nil {
		return summary{}, false
	}
	return x.put(path, run, weights), true
}

// put notes the run that is stored at path.
func (x *index) put(path string, run *record.Run, weights *report.Weights) summary {
	s := summary{stampOf(path, weights), run.Entrants[0].Origin, report.ResultOf(run, weights)}
	x.summaries[filepath.Base(path)], x.changed = s, true
	return s
}

func (x *index) save() {
	if x.changed {
		// Without the index, the next call is only slower.
		_ = store.Write(x.path, func(w io.Writer) error { return json.NewEncoder(w).Encode(x.summaries) })
	}
}
