package exam

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

// A Book holds the results of one assignment under one set of options.
type Book struct {
	contents
	// Outdated says that its file held the results of another setting, which it will replace.
	Outdated bool

	shelf      Shelf // or nil, if it is kept in memory alone
	assignment Assignment
	opts       harness.Options
	private    privatePlaces // of the examination at hand
}

// contents is a book's file.
type contents struct {
	// Setting is a hash of everything that the results depend on, except the sources: the
	// list, the options, the compiler and the release. Results of another setting are not
	// used.
	Setting string             `json:"setting"`
	Means   *Means             `json:"means,omitempty"`
	Results map[string]*Result `json:"results"` // by the submission's name
	// StoredRun is a run file with the entrants of all results.
	StoredRun json.RawMessage `json:"run,omitempty"`
}

// A Shelf is the place of a book's file.
type Shelf interface {
	Results() string // the file's path
	SaveResults(fill func(io.Writer) error) error
}

// Open returns the book on a shelf, which may be nil. The book is empty if there is
// no file yet, or if that is of another list, other options or another release.
func Open(shelf Shelf, a Assignment, opts harness.Options) (*Book, error) {
	setting, err := json.Marshal([]any{
		a.setting(), harness.Build(), os.Getenv("CXX"), os.Getenv("CXXFLAGS"),
		opts.Sandbox.Confine == harness.ConfineNone, opts.Sandbox.Read,
		opts.Seed, opts.Sample, opts.SetupBudget, opts.CallBudget, opts.EntrantTimeout, opts.MemoryLimit,
	})
	if err != nil {
		return nil, err
	}
	b := &Book{shelf: shelf, assignment: a, opts: opts}
	b.Setting, b.Results = fmt.Sprintf("%x", sha256.Sum256(setting)), make(map[string]*Result)

	if shelf == nil {
		return b, nil
	}
	path := shelf.Results()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	} else if err == nil {
		err = b.load(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the earlier results in %s: %w; delete that file to play everything again",
			path, err)
	}
	return b, nil
}

func (b *Book) load(data []byte) error {
	var stored contents
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if b.Outdated = stored.Setting != b.Setting && !b.resumesReleased(stored); b.Outdated {
		return nil
	}
	run, err := record.Read("its run", bytes.NewReader(stored.StoredRun))
	if err != nil {
		return err
	}
	b.Means = stored.Means
	for i, e := range run.Entrants {
		if r := stored.Results[e.Name]; r != nil {
			r.Entrant, r.run, b.Results[e.Name] = &run.Entrants[i], run, r
		}
	}
	return nil
}

func (b *Book) save() error {
	if b.shelf == nil {
		return nil
	}
	var run bytes.Buffer
	if err := b.runOf(slices.Sorted(maps.Keys(b.Results))).Write(&run); err != nil {
		return err
	}
	stored := b.contents
	stored.StoredRun = run.Bytes()
	return b.shelf.SaveResults(func(w io.Writer) error { return json.NewEncoder(w).Encode(stored) })
}

// Result returns the result of a submission as it is now, or nil if there is none.
func (b *Book) Result(s *intake.Submission) *Result {
	if r := b.Results[s.Name]; r != nil && r.SHA256 == s.SHA256 {
		return r
	}
	return nil
}

// Run returns the record of the submissions that have a result, or nil if none has.
func (b *Book) Run(submissions []*intake.Submission) *record.Run {
	var names []string
	for _, s := range submissions {
		if b.Result(s) != nil {
			names = append(names, s.Name)
		}
	}
	if names == nil {
		return nil
	}
	return b.runOf(names)
}

func (b *Book) runOf(names []string) *record.Run {
	run := *b.Results[names[0]].run
	run.Entrants = nil
	for _, name := range names {
		run.Entrants = append(run.Entrants, *b.Results[name].Entrant)
	}
	return &run
}
