package explain

// This file asks the reference player about each position of an entrant's tree: what it would
// probe there, and how many probes it would need to finish the games.

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tourney/tourney/game"
)

// An opinion holds the reference's probe at one node of the entrant's tree, and its total from
// there.
type opinion struct {
	probe string
	// total is the probes that the node's games take if the reference plays on from there. The
	// consultation plays those games only if the reference's probe differs from the entrant's. Otherwise
	// [Reference.Explain] adds up the total from those of the node's children.
	total atomic.Int64
}

// A consultation takes the reference down every path of an entrant's tree.
type consultation struct {
	playout
	opinions []opinion // by node

	mu       sync.Mutex
	done     int
	progress func(games int)
}

// consult returns the reference's opinion of each node of t.
func (r *Reference) consult(ctx context.Context, t *Tree, jobs int, progress func(games int)) ([]opinion, error) {
	v := &consultation{opinions: make([]opinion, t.nodes), progress: progress}
	v.playout, ctx = r.newPlayout(ctx, jobs)
	for position := range runs(t.Roots, func(n *Node) int { return n.Length }) {
		v.jobs.Go(func() error {
			p, err := r.begin(ctx, position[0].Length)
			if err != nil {
				return err
			}
			return v.visit(ctx, p, position)
		})
	}
	return v.opinions, v.jobs.Wait()
}

// visit asks about one position and all below it. p is the reference, and has learned the moves that
// lead there. position has the entrant's node for it, or several nodes if the entrant varies.
func (v *consultation) visit(ctx context.Context, p game.Player, position []*Node) error {
	own, err := p.GenerateProbeWord(ctx)
	if err != nil {
		return err
	}
	var disputed []*Node
	var secrets []int32
	for _, n := range position {
		if v.opinions[n.id].probe = own; n.Probe != own {
			disputed, secrets = append(disputed, n), append(secrets, n.Secrets...)
		}
	}
	if disputed != nil {
		if err := v.playOut(ctx, p, own, secrets, 1, v.creditTo(disputed)); err != nil {
			return err
		}
	}

	for _, n := range position {
		v.advance(len(n.Won))
		for next := range runs(n.Children, func(child *Node) game.Reply { return child.Reply }) {
			err := v.descend(ctx, p, Move{n.Probe, next[0].Reply}, next[0].Games, func(p game.Player) error {
				return v.visit(ctx, p, next)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// creditTo returns a credit that adds to the total of the node that has the secret.
func (v *consultation) creditTo(nodes []*Node) credit {
	return func(secret int32, probes int) {
		i := slices.IndexFunc(nodes, func(n *Node) bool {
			_, has := slices.BinarySearch(n.Secrets, secret)
			return has
		})
		v.opinions[nodes[i].id].total.Add(int64(probes))
	}
}

// advance counts games whose last move has been asked about.
func (v *consultation) advance(games int) {
	if v.progress == nil || games == 0 {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.done += games
	v.progress(v.done)
}
