package runner

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

// A journal is a file of JSON lines: the run's identity, then updates. It only grows,
// and a line counts once its line feed is there. So whenever the process
// dies, the file describes a state that the run was in.
type journal struct {
	path string
}

// An update replaces the state of one heat, and the outcomes of some items.
type update struct {
	Entrant int `json:"entrant"`
	Round   int `json:"round"`
	heatState

	Failure     *record.Failure `json:"failure,omitempty"`
	FailureRank int             `json:"failure_rank,omitempty"`

	Items  []int    `json:"items,omitempty"`
	Scores []int32  `json:"scores,omitempty"`
	Extras []int32  `json:"tallies,omitempty"`
	Texts  []string `json:"texts,omitempty"`
}

// openJournal starts the journal, or loads it for a run that resumes.
func (r *Run) openJournal() error {
	var length int64
	if r.opts.Resume {
		var err error
		if length, err = r.load(); err != nil {
			return err
		}
		if p := r.opts.Previous; length == 0 && p != nil && p.Coverage.Extent != record.Partial {
			if err := r.identity.CheckRecord(p); err != nil {
				return fmt.Errorf("cannot resume the run that is stored already: %w; leave out --resume to replace it", err)
			}
			return harness.ErrFinished
		}
	} else if err := os.Rename(r.opts.Journal, r.opts.Journal+".old"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot set the last run's journal aside: %w", err)
	}

	r.journal = &journal{r.opts.Journal}
	err := os.MkdirAll(filepath.Dir(r.journal.path), 0o777)
	if err == nil {
		err = os.Truncate(r.journal.path, length)
	}
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot write the journal: %w", err)
	case length == 0:
		return r.journal.write(r.identity)
	}
	return nil
}

// load takes over the work in the journal, and returns the length of its
// whole lines, which is 0 if there is no journal.
func (r *Run) load() (length int64, err error) {
	path := r.opts.Journal
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, fmt.Errorf("cannot resume: %w", err)
	}
	defer file.Close()

	lines := bufio.NewReader(file)
	for n := 1; ; n++ {
		line, err := lines.ReadBytes('\n')
		switch {
		case err == io.EOF:
			return length, nil
		case err != nil:
			return 0, fmt.Errorf("cannot resume: %w", err)
		case n == 1:
			if err := r.identity.CheckJournal(line); err != nil {
				return 0, fmt.Errorf("cannot resume from %s: %w; leave out --resume to start afresh", path, err)
			}
		default:
			if err := r.apply(line); err != nil {
				return 0, fmt.Errorf("%s:%d: the journal is damaged (%w); delete the lines from this one on, or leave out --resume", path, n, err)
			}
		}
		length += int64(len(line))
	}
}

// apply takes over one update.
func (r *Run) apply(line []byte) error {
	var u update
	if err := json.Unmarshal(line, &u); err != nil {
		return err
	}
	n := len(u.Items)
	switch {
	case u.Entrant < 0 || u.Entrant >= len(r.lanes):
		return fmt.Errorf("there is no entrant %d", u.Entrant)
	case u.Round < 0 || u.Round >= r.rounds || u.Round > len(r.lanes[u.Entrant].heats):
		return fmt.Errorf("round %d is out of turn", u.Round)
	case len(u.Scores) != n || len(u.Extras) != n || len(u.Texts) != n:
		return errors.New("its lists differ in length")
	case u.Times.Calls.First < 0 || u.Times.Calls.First > 1<<10:
		return errors.New("its times are impossible")
	}
	h := r.heat(u.Entrant, u.Round)
	if was := h.state; was.Ended && !u.Ended || was.Times.Calls.Count > u.Times.Calls.Count || h.contained != nil && u.Failure == nil {
		return errors.New("it takes back what an earlier line said, as if two runs had written it")
	}
	if h.state = u.heatState; u.Failure != nil {
		// A fatal loss is stored only once it has ended its heat, and needs no more.
		h.contained = &Loss{Failure: *u.Failure, Rank: u.FailureRank &^ (1 << 30)} // format 1 may set that bit
	}
	for i, item := range u.Items {
		o := Outcome{u.Scores[i], u.Extras[i], u.Texts[i]}
		if item < 0 || item >= r.items || o.Score < record.Lost {
			return fmt.Errorf("item %d cannot have score %d", item, o.Score)
		}
		if err := h.checkOutcome(item, o); err != nil {
			return fmt.Errorf("item %d %w", item, err)
		}
		h.outcomes[item] = o
	}
	h.done += n
	return nil
}

// checkOutcome returns an error if an outcome from the journal contradicts the rest.
// One replaces another only where a fatal loss voids it.
func (h *Heat) checkOutcome(item int, o Outcome) error {
	switch was := h.outcomes[item]; {
	case o.Score <= 0 && h.contained == nil:
		return errors.New("is lost or void, but nothing has failed")
	case o.Score != record.NotPlayed && was.Score != record.NotPlayed && was != o:
		return errors.New("has another result on an earlier line, as if two runs had written it")
	case o.Score > 0:
		return h.run.check(item, o)
	}
	return nil
}

// save appends what is new in a heat. A nil journal keeps nothing.
func (j *journal) save(h *Heat) error {
	if j == nil {
		return nil
	}
	if u, ok := h.takeUpdate(); ok {
		return j.write(u)
	}
	return nil
}

// write appends a line. It closes the file each time, since a network file
// system may hold data back until then.
func (j *journal) write(v any) error {
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		err = cmp.Or(json.NewEncoder(file).Encode(v), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the journal: %w", err)
	}
	return nil
}

// takeUpdate returns what has changed since it was last called, if anything.
func (h *Heat) takeUpdate() (update, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.dirty {
		return update{}, false
	}
	u := update{Entrant: h.Entrant, Round: h.Round, heatState: h.state, Items: h.unsaved}
	u.Times.Calls.Buckets = slices.Clone(u.Times.Calls.Buckets)
	l := h.reported()
	if !u.Ended {
		l = h.contained // a fatal loss may yet be replaced by one of lower rank
	}
	if l != nil {
		u.Failure, u.FailureRank = &l.Failure, l.Rank
	}
	for _, item := range u.Items {
		o := h.outcomes[item]
		u.Scores, u.Extras, u.Texts = append(u.Scores, o.Score), append(u.Extras, o.Extra), append(u.Texts, o.Text)
		if o.Score > 0 && !h.KeepTexts {
			h.outcomes[item].Text = ""
		}
	}
	h.unsaved, h.dirty = nil, false
	return u, true
}
