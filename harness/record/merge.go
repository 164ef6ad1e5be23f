package record

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// A File is a run, with the name that errors give it.
type File struct {
	Name string
	Run  *Run
}

// ErrRepeatedEntrant is what [Merge] wraps when two runs have an entrant of
// the same name.
var ErrRepeatedEntrant = errors.New("an entrant is repeated")

// Merge makes one run of several: the shards of a run, runs of different
// entrants, or both. It leaves its arguments as they are.
//
// It refuses runs that are not [Comparable], a partial run, and shards that
// are missing, repeated or of another run. If two runs have an entrant of the
// same name, replace lets the later one take the place of the earlier.
//
// The result has the seed, budgets, machine and build of the first file. An entrant
// that ran under others has a note that says so: see [Run.ConditionsOf].
func Merge(files []File, replace bool) (*Run, error) {
	return MergeEach(func(yield func(File, error) bool) {
		for _, f := range files {
			if !yield(f, nil) {
				return
			}
		}
	}, replace)
}

// MergeEach is [Merge] for files that are read one at a time. It stops at the
// first error of the sequence. It keeps only what the result needs of each
// file, so its memory follows the size of the result, not the number of shards.
func MergeEach(each iter.Seq2[File, error], replace bool) (*Run, error) {
	var files []input
	for f, err := range each {
		if err != nil {
			return nil, err
		}
		if len(files) > 0 {
			if err := Comparable(files[0].File, f); err != nil {
				return nil, err
			}
		}
		if f.Run.Coverage.Extent == Partial {
			return nil, f.Complete()
		}
		if replace && !isShard(f) {
			dropReplaced(files, f.Run)
		}
		files = append(files, newInput(f, files))
	}
	if len(files) == 0 {
		return nil, errors.New("no runs to merge")
	}
	whole, err := joinShards(files)
	if err != nil {
		return nil, err
	}
	merged, err := joinEntrants(whole, replace)
	if err != nil {
		return nil, err
	}
	for _, f := range files[1:] {
		merged.Command = nil // no single command made it
		if f.Run.Started.Before(merged.Started) {
			merged.Started = f.Run.Started
		}
	}
	merged.Summarize()
	return merged, nil
}

// Complete returns an error if f is a partial run or a lone shard.
func (f File) Complete() error {
	switch c := f.Run.Coverage; c.Extent {
	case Partial:
		return fmt.Errorf("%s is a partial run, which was interrupted; finish it with --resume", f.Name)
	case Shard:
		return fmt.Errorf("%s is only shard %d of %d; join all shards with tourney merge", f.Name, c.Shard, c.Shards)
	}
	return nil
}

// joinEntrants gathers the entrants of whole runs under the first one's envelope.
func joinEntrants(files []File, replace bool) (*Run, error) {
	merged := *files[0].Run
	merged.Entrants = nil
	var from []File // for each entrant
	for _, f := range files {
		for _, e := range f.Run.Entrants {
			if e.Crossword != nil && e.Crossword.Sample > 0 && f.Run.Seed != merged.Seed {
				return nil, fmt.Errorf("%s and %s differ in their seed, which draws the sample for %q: --seed %d against --seed %d",
					files[0].Name, f.Name, e.Name, merged.Seed, f.Run.Seed)
			}
			e.noteConditions(f.Run, &merged)
			switch i := slices.IndexFunc(merged.Entrants, func(m Entrant) bool { return m.Name == e.Name }); {
			case i < 0:
				merged.Entrants, from = append(merged.Entrants, e), append(from, f)
			case replace:
				merged.Entrants[i], from[i] = e, f
			default:
				return nil, fmt.Errorf("%w: %q is in both %s and %s", ErrRepeatedEntrant, e.Name, from[i].Name, f.Name)
			}
		}
	}

	merged.noteAllSeeds()

	// Shards agree on who plays what only if a player gives them all the same
	// first probes.
	for i, e := range merged.Entrants {
		if e.Verdict == OK && !e.playedAll() {
			return nil, fmt.Errorf("%s and its fellow shards leave part of %q unplayed, as happens when a player's probes vary; run it without --shard, and merge that run too with --replace",
				from[i].Name, e.Name)
		}
	}

	// Figures over the solved secrets mean something only if every entrant
	// that failed was allowed to go on.
	merged.KeepGoing = slices.ContainsFunc(from, func(f File) bool { return f.Run.KeepGoing })
	for i := range merged.Entrants {
		if e := &merged.Entrants[i]; merged.KeepGoing && e.Verdict != OK && !from[i].Run.KeepGoing {
			e.noteOnce("ran without --keep-going", ", so no failed entrant of these runs shows probe counts")
			merged.KeepGoing = false
		}
	}
	return &merged, nil
}
