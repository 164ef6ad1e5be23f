package explain

import (
	"cmp"
	"context"
	"slices"
)

// An Account charges the difference between an entrant's total and the
// reference's to the entrant's deviations, as the package's comment defines.
type Account struct {
	Tree *Tree

	Reference      string // its name
	ReferenceTotal int    // over the tree's secrets

	// Deviations are all that lost or gained, the costliest first. Their losses add
	// up to the tree's total less the reference's, and so do those of Depths.
	Deviations []Deviation
	Depths     []Depth // the first probes, the second probes, and so on
}

// A Deviation is a probe of the entrant's that the reference would not have made.
type Deviation struct {
	*Node
	Better string // the reference's probe
	Lost   int    // over all games of the node; a gain is negative

	// BetterTotal is what the node's games take from here on, this probe
	// included, if the reference plays them. Lost comes on top of it.
	BetterTotal int
}

// A Depth sums up the deviations that are equally far into their games.
type Depth struct {
	Positions    int
	Differing    int // positions where the reference has another probe
	Lost, Gained int // neither is negative
}

// Costliest returns the n deviations that lost most, or fewer if no others lost.
func (a *Account) Costliest(n int) []Deviation {
	deviations := a.Deviations[:min(n, len(a.Deviations))]
	if gain := slices.IndexFunc(deviations, func(m Deviation) bool { return m.Lost < 0 }); gain >= 0 {
		return deviations[:gain]
	}
	return deviations
}

// Explain draws up the account of a tree that has the reference's list and
// rules. It is the same for any number of jobs, which must be at least 1. Unless
// nil, progress is told how many games are done; its calls never overlap.
func (r *Reference) Explain(ctx context.Context, t *Tree, jobs int, progress func(games int)) (*Account, error) {
	opinions, err := r.review(ctx, t, jobs, progress)
	if err != nil {
		return nil, r.blame(err)
	}

	a := &Account{Tree: t, Reference: r.Name, Depths: make([]Depth, t.Longest)}
	for _, n := range slices.Backward(t.Nodes()) { // children first
		total := n.Games
		for _, child := range n.Children {
			total += int(opinions[child.id].total.Load())
		}
		o, depth := &opinions[n.id], &a.Depths[n.Depth-1]
		depth.Positions++
		if o.probe == n.Probe {
			o.total.Store(int64(total))
			continue
		}
		better := int(o.total.Load())
		lost := total - better
		depth.Differing++
		depth.Lost += max(lost, 0)
		depth.Gained += max(-lost, 0)
		if lost != 0 {
			a.Deviations = append(a.Deviations, Deviation{n, o.probe, lost, better})
		}
	}
	for _, root := range t.Roots {
		a.ReferenceTotal += int(opinions[root.id].total.Load())
	}
	slices.SortFunc(a.Deviations, func(x, y Deviation) int { return cmp.Or(y.Lost-x.Lost, x.Depth-y.Depth, x.id-y.id) })
	return a, nil
}
