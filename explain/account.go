package explain

import (
	"cmp"
	"context"
	"slices"
)

// An Account explains the difference between an entrant's total probes and those of a reference
// player. It says how much of it each of the entrant's probes caused. The package's comment gives
// the formula.
type Account struct {
	Tree *Tree

	Reference      string // its name
	ReferenceTotal int    // over the tree's secrets

	// Deviations are all that lost or gained probes, the costliest first. Their losses add up to
	// the tree's total minus the reference's total. So do the losses less the gains in Depths.
	Deviations []Deviation
	Depths     []Depth // the first probes, the second probes, and so on
}

// A Deviation is a node at which the entrant made a probe that the reference would not have made.
type Deviation struct {
	*Node
	Better string // the reference's probe
	Lost   int    // over all games of the node; a gain is negative

	// BetterTotal is the probes that the node's games still take if the reference plays from here
	// on, starting with Better. If it takes over only after the entrant's probe, they take
	// BetterTotal + Lost.
	BetterTotal int
}

// A Depth sums up all positions at one depth of the tree, such as those of the second probe.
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

// Explain returns the account of a tree, which must have the same list and rules as the reference.
// It uses up to jobs goroutines, at least 1, and the result does not depend on how many. Unless
// progress is nil, it is called with the number of games done so far, by one goroutine at a time.
func (r *Reference) Explain(ctx context.Context, t *Tree, jobs int, progress func(games int)) (*Account, error) {
	opinions, err := r.consult(ctx, t, jobs, progress)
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
