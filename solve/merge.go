package solve

import (
	"cmp"
	"fmt"
	"slices"
)

// A File is a stored solution, with its name for messages.
type File struct {
	Name string
	*Solution
}

// Merge joins all shards of a search into the solution that one whole search
// would have found. A lone whole solution is its own merge.
func Merge(files []File) (*Solution, error) {
	if len(files) == 1 && files[0].Shard == nil {
		return files[0].Solution, nil
	}
	if err := checkShards(files); err != nil {
		return nil, err
	}

	// An entry is an opener, and the shard that has it.
	type entry struct {
		Opener
		place int32
		shard *Solution
	}
	var entries []entry
	first := files[0]
	whole := &Solution{Kind: kind, Format: format, Problem: first.Problem, Build: first.Build, Finished: true, Openers: []Opener{}}
	for _, f := range files {
		for i, place := range f.Shard.Places[:min(len(f.Shard.Places), len(f.Openers))] {
			entries = append(entries, entry{f.Openers[i], place, f.Solution})
		}
		if b := f.Shard.LowerBound; b != nil && (whole.LowerBound == nil || *b < *whole.LowerBound) {
			whole.LowerBound = b
		}
	}
	whole.Proven = whole.isProof()
	if len(entries) == 0 {
		return whole, nil
	}

	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.Total, b.Total), cmp.Compare(a.place, b.place)) })
	for _, e := range entries[:min(len(entries), whole.Top)] {
		whole.Openers = append(whole.Openers, e.Opener)
	}
	best := entries[0].shard
	whole.Total, whole.Longest, whole.Games = best.Total, best.Longest, best.Games
	if best.byLength() {
		whole.Openers = best.Openers // one shard has searched all lengths
	}
	return whole, nil
}

// checkShards returns the reason why files are not the shards of one search, each once.
func checkShards(files []File) error {
	first, named := files[0], map[int]string{}
	for _, f := range files {
		switch {
		case f.Shard == nil:
			return fmt.Errorf("%s is a whole search, and no shard", f.Name)
		case !f.Finished:
			return fmt.Errorf("%s was interrupted; finish it with the same command and --resume", f.Name)
		case f.Difference(first.Problem) != "":
			return fmt.Errorf("%s and %s differ in %s", first.Name, f.Name, f.Difference(first.Problem))
		case f.Build != first.Build:
			return fmt.Errorf("%s and %s are by different builds of tourney, which may deal the openers differently", first.Name, f.Name)
		case f.Shard.Count != first.Shard.Count:
			return fmt.Errorf("%s is one of %d shards, but %s is one of %d", first.Name, first.Shard.Count, f.Name, f.Shard.Count)
		case named[f.Shard.Index] != "":
			return fmt.Errorf("%s and %s are both shard %d/%d", named[f.Shard.Index], f.Name, f.Shard.Index, f.Shard.Count)
		}
		named[f.Shard.Index] = f.Name
	}
	for index := 1; index <= first.Shard.Count; index++ {
		if named[index] == "" {
			return fmt.Errorf("shard %d/%d is missing", index, first.Shard.Count)
		}
	}
	return nil
}

// Difference names the first thing in which two problems differ, or is empty.
func (p Problem) Difference(other Problem) string {
	switch {
	case p.Game != other.Game:
		return p.Game.difference(other.Game)
	case !slices.Equal(p.First, other.First):
		return "--first"
	case p.Top != other.Top:
		return "--top"
	case p.Width != other.Width:
		return "--width"
	}
	return ""
}

// difference is for games that differ.
func (g Game) difference(other Game) string {
	switch {
	case g.Words != other.Words:
		return "the list"
	case g.Rules.ProbeList != other.Rules.ProbeList:
		return "the probe list"
	}
	return "the rules"
}
