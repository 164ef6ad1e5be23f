package envelope

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tourney/tourney/harness/record"
)

// An Identity holds all that must be equal for one run to resume another, such as the list, the
// rules, the seed and the entrants. Its JSON is the first line of the run's journal.
type Identity struct {
	run    *record.Run
	states map[string]fs.FileInfo // of the files that the entrants' commands name, as the run found them
}

// newestFormat is the latest version of a journal. A journal has the version of
// its run file.
const newestFormat = 2

// A header is the part of a record that [record.Run.Resumes] looks at.
type header struct {
	Format    int             `json:"tourney_journal"`
	Kind      record.Kind     `json:"kind"`
	Words     string          `json:"words_sha256"`
	Rules     *record.Rules   `json:"rules,omitempty"`
	Puzzles   string          `json:"puzzles_sha256,omitempty"`
	Seed      uint64          `json:"seed"`
	Sample    int             `json:"sample"`
	Shard     int             `json:"shard"`
	Shards    int             `json:"shards"`
	Repeat    int             `json:"repeat"`
	KeepGoing bool            `json:"keep_going"`
	Sandbox   bool            `json:"sandbox,omitempty"`
	Confined  string          `json:"confined,omitempty"`
	Budgets   record.Budgets  `json:"budgets"`
	Names     []string        `json:"names"`
	Origins   []record.Origin `json:"origins"`
}

// MarshalJSON returns the first line of the run's journal.
func (id Identity) MarshalJSON() ([]byte, error) {
	r := id.run
	h := header{
		Format: r.Format, Kind: r.Kind, Words: r.Words.SHA256, Seed: r.Seed,
		Sample: r.Coverage.Sample, Shard: r.Coverage.Shard, Shards: r.Coverage.Shards,
		Repeat: r.Repeat, KeepGoing: r.KeepGoing, Sandbox: r.Sandbox, Confined: r.Confined, Budgets: r.Budgets,
	}
	if r.Tournament != nil {
		h.Rules = &r.Tournament.Rules
	}
	if r.Crossword != nil {
		h.Puzzles = r.Crossword.SHA256
	}
	for _, e := range r.Entrants {
		h.Names, h.Origins = append(h.Names, e.Name), append(h.Origins, e.Origin)
	}
	return json.Marshal(h)
}

// ParseHeader returns what the first line of a journal says of its run.
func ParseHeader(line []byte) (*record.Run, error) {
	var h header
	switch err := json.Unmarshal(line, &h); {
	case h.Format > newestFormat:
		return nil, fmt.Errorf("it has format %d, and this tourney reads up to format %d", h.Format, newestFormat)
	case err != nil || h.Format < 1 || h.Repeat < 1 || h.Kind == "":
		return nil, errors.New("it is not a journal of tourney")
	case len(h.Origins) != len(h.Names):
		return nil, fmt.Errorf("it describes %d of its %d entrants", len(h.Origins), len(h.Names))
	}
	earlier := &record.Run{
		Kind: h.Kind, Words: record.Words{SHA256: h.Words}, Seed: h.Seed,
		Coverage: record.Coverage{Sample: h.Sample, Shard: h.Shard, Shards: h.Shards},
		Repeat:   h.Repeat, KeepGoing: h.KeepGoing, Sandbox: h.Sandbox, Confined: h.Confined, Budgets: h.Budgets,
	}
	if h.Kind == record.KindCrossword {
		earlier.Crossword = &record.Crossword{SHA256: h.Puzzles}
	} else if earlier.Tournament = new(record.Tournament); h.Rules != nil {
		earlier.Tournament.Rules = *h.Rules
	}
	for i, name := range h.Names {
		earlier.Entrants = append(earlier.Entrants, record.Entrant{Name: name, Origin: h.Origins[i]})
	}
	return earlier, nil
}

// Run returns the record that the run is to fill in.
func (id Identity) Run() *record.Run { return id.run }
