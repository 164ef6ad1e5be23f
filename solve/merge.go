package solve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tourney/tourney/internal/text/option"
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

	// A candidate is an opener that may be among the best, and the shard that has it.
	type candidate struct {
		Opener
		place int32
		shard *Solution
	}
	var candidates []candidate
	first := files[0]
	whole := &Solution{
		Kind:     kind,
		Format:   format,
		Problem:  first.Problem,
		Build:    first.Build,
		Finished: true,
		Openers:  []Opener{},
	}
	for _, f := range files {
		for i, place := range f.Shard.Places[:min(len(f.Shard.Places), len(f.Openers))] {
			candidates = append(candidates, candidate{f.Openers[i], place, f.Solution})
		}
		if b := f.Shard.LowerBound; b != nil && (whole.LowerBound == nil || *b < *whole.LowerBound) {
			whole.LowerBound = b
		}
	}
	whole.Proven = whole.isProof()
	if len(candidates) == 0 {
		return whole, nil
	}

	slices.SortFunc(candidates,
		func(a, b candidate) int { return cmp.Or(cmp.Compare(a.Total, b.Total), cmp.Compare(a.place, b.place)) })
	for _, e := range candidates[:min(len(candidates), whole.Top)] {
		whole.Openers = append(whole.Openers, e.Opener)
	}
	best := candidates[0].shard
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
		switch difference, differs := f.difference(first.Problem); {
		case f.Shard == nil:
			return fmt.Errorf("%s is a whole search, and no shard", f.Name)
		case !f.Finished:
			return option.Errorf("%s was interrupted; finish it with the same command and %v", f.Name,
				option.Named("resume"))
		case differs:
			return option.Errorf("%s and %s differ in %v", first.Name, f.Name, difference)
		case f.Build != first.Build:
			return fmt.Errorf("%s and %s are by different builds of tourney, which may deal the openers differently",
				first.Name, f.Name)
		case f.Shard.Count != first.Shard.Count:
			return fmt.Errorf("%s is one of %d shards, but %s is one of %d", first.Name, first.Shard.Count, f.Name,
				f.Shard.Count)
		case named[f.Shard.Index] != "":
			return fmt.Errorf("%s and %s are both shard %d/%d", named[f.Shard.Index], f.Name, f.Shard.Index,
				f.Shard.Count)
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

// difference names the first thing in which two problems differ, if they do.
func (p Problem) difference(other Problem) (what any, differs bool) {
	switch {
	case p.Game != other.Game:
		return p.Game.difference(other.Game), true
	case !slices.Equal(p.First, other.First):
		return option.Named("first"), true
	case p.Top != other.Top:
		return option.Named("top"), true
	case p.Width != other.Width:
		return option.Named("width"), true
	}
	return nil, false
}

// difference names the first thing in which two games differ. They must differ.
func (g Game) difference(other Game) string {
	switch {
	case g.Words != other.Words:
		return "the list"
	case g.Rules.ProbeList != other.Rules.ProbeList:
		return "the probe list"
	}
	return "the rules"
}
