package record

// This file joins shards. A shard is a part of a run that was played by itself, perhaps on another
// machine. Each shard has all the entrants, and results for some of the items.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// joinShards replaces the shards of each run with the whole run that they add up to. That run
// takes the place of its first shard among the files.
func joinShards(files []input) ([]File, error) {
	var groups [][]input // a whole run, or the shards of one
	for _, f := range files {
		i := slices.IndexFunc(groups, func(g []input) bool {
			return isShard(f.File) && isShard(g[0].File) && differ(g[0].File, f.File, joining) == nil
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}

	whole := make([]File, len(groups))
	for i, group := range groups {
		whole[i] = group[0].File
		if !isShard(group[0].File) {
			continue
		}
		slices.SortStableFunc(group, func(a, b input) int { return a.Run.Coverage.Shard - b.Run.Coverage.Shard })
		if err := checkShards(group, files); err != nil {
			return nil, err
		}
		whole[i].Run = addShards(group)
	}
	return whole, nil
}

func isShard(f File) bool { return f.Run.Coverage.Extent == Shard }

// checkShards returns an error unless shards, which are sorted by number, has each shard of its run exactly once.
// The argument all has every file of the merge. If a shard is missing and one of another run is among those, the
// user probably meant that to be the missing one. The error then says how the two runs differ.
func checkShards(shards, all []input) error {
	for i, f := range shards[1:] {
		if c := f.Run.Coverage; c.Shard == shards[i].Run.Coverage.Shard {
			return fmt.Errorf("shard %d of %d is repeated: it is in both %s and %s", c.Shard, c.Shards, shards[i].Name,
				f.Name)
		}
	}
	n := shards[0].Run.Coverage.Shards
	if len(shards) == n {
		return nil
	}
	for _, f := range all {
		if err := differ(shards[0].File, f.File, joining); isShard(f.File) && err != nil {
			return fmt.Errorf("the shards are not of one run: %w", err)
		}
	}

	var names, missing []string
	next := 1
	gapBefore := func(shard int) {
		if shard-next > 3 {
			missing = append(missing, fmt.Sprintf("%d/%d to %d/%d", next, n, shard-1, n))
		} else {
			for ; next < shard; next++ {
				missing = append(missing, fmt.Sprintf("%d/%d", next, n))
			}
		}
		next = shard + 1
	}
	for _, f := range shards {
		gapBefore(f.Run.Coverage.Shard)
		names = append(names, f.Name)
	}
	gapBefore(n + 1)
	if len(names) > 4 {
		names = []string{names[0] + " to " + names[len(names)-1]}
	}
	return fmt.Errorf("missing shard %s of the run in %s", strings.Join(missing, ", "), strings.Join(names, ", "))
}

// addShards returns the whole run that the shards add up to. They must be complete, and sorted by
// number.
func addShards(shards []input) *Run {
	whole := *shards[0].Run
	whole.Coverage = Coverage{Extent: Whole, Sample: whole.Coverage.Sample}
	if whole.Coverage.Sample > 0 {
		whole.Coverage.Extent = Sample
	}
	mixed := slices.ContainsFunc(shards, func(f input) bool { return f.Run.platform() != whole.platform() })

	whole.Entrants = slices.Clone(whole.Entrants)
	for i := range whole.Entrants {
		e := &whole.Entrants[i]
		for _, f := range shards[1:] {
			e.add(f.Run.Entrants[i])
		}
		results := make([]int, len(whole.Items()))
		for _, f := range shards {
			f.fill(results, i)
		}
		if e.Verdict == Remembers { // then no game of any shard counts
			clear(results)
			e.Failures = nil
		}
		e.setResults(results)
		if mixed {
			e.noteOnce(platformNote, "its shards differ in machine, kernel or jobs")
			e.TimedElsewhere = true
		}
	}
	return &whole
}

// add adds to e what the same entrant did in another shard, apart from its results for the items.
// It copies each slice, map or section before changing it, since the caller's runs share them.
func (e *Entrant) add(part Entrant) {
	if e.Verdict == OK || part.Verdict == Remembers && e.Verdict != Remembers {
		e.Verdict, e.Failure = part.Verdict, part.Failure
	}
	e.Varies = e.Varies || part.Varies
	e.Disturbed = e.Disturbed || part.Disturbed
	e.MemoryBytes = max(e.MemoryBytes, part.MemoryBytes)
	e.Rounds = addRounds(e.Rounds, part.Rounds)
	for _, note := range part.Notes {
		e.noteOnce(note, "")
	}
	if len(part.Failures) > 0 {
		sum := maps.Clone(part.Failures)
		for verdict, n := range e.Failures {
			sum[verdict] += n
		}
		e.Failures = sum
	}

	e.Sources = cmp.Or(e.Sources, part.Sources)
	part.result().addTo(e)
}

// addRounds adds up the timings of two shards, round by round, for the rounds that both finished.
// The calls add up, since each call counts in only one shard. Every shard repeats the set-up, so
// we keep just the slowest one, which came nearest to the budget.
func addRounds(a, b []Round) []Round {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0:
		return a
	}
	sum := make([]Round, min(len(a), len(b)))
	for i := range sum {
		sum[i].SetupSeconds = max(a[i].SetupSeconds, b[i].SetupSeconds)
		sum[i].CPUSeconds = a[i].CPUSeconds + b[i].CPUSeconds
		sum[i].NetSeconds = a[i].NetSeconds + b[i].NetSeconds
		sum[i].Calls.Merge(a[i].Calls)
		sum[i].Calls.Merge(b[i].Calls)
		sum[i].ProbeCalls.Merge(a[i].ProbeCalls)
		sum[i].ProbeCalls.Merge(b[i].ProbeCalls)
	}
	return sum
}
