package explain

// This file asks the reference player about each position of an entrant's tree: what it would
// probe there, and how many probes it would need to finish the games.

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tourney/tourney/internal/text/option"

	"golang.org/x/sync/errgroup"

	"github.com/tourney/tourney/game"
)

// worthAJob is the fewest games that a subtree must have before we hand it to another goroutine.
const worthAJob = 8

// An opinion holds the reference's probe at one node of the entrant's tree, and its total from
// there.
type opinion struct {
	probe string
	// total is the probes that the node's games take if the reference plays on from there. The
	// review plays those games only if the reference's probe differs from the entrant's. Otherwise
	// [Reference.Explain] adds up the total from those of the node's children.
	total atomic.Int64
}

// A review takes the reference down every path of an entrant's tree.
type review struct {
	*Reference
	opinions []opinion // by node
	jobs     *errgroup.Group

	mu       sync.Mutex
	done     int
	progress func(games int)
}

// review returns the reference's opinion of each node of t.
func (r *Reference) review(ctx context.Context, t *Tree, jobs int, progress func(games int)) ([]opinion, error) {
	v := &review{Reference: r, opinions: make([]opinion, t.nodes), progress: progress}
	v.jobs, ctx = errgroup.WithContext(ctx)
	v.jobs.SetLimit(jobs)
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

// visit reviews one position and all below it. p is the reference, and has learned the moves that
// lead there. position has the entrant's node for it, or several nodes if the entrant varies.
func (v *review) visit(ctx context.Context, p game.Player, position []*Node) error {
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

// A credit is a function that is called when the reference wins against a secret, with the probes
// that this took since it took over.
type credit func(secret int32, probes int)

// creditTo returns a credit that adds to the total of the node that has the secret.
func (v *review) creditTo(nodes []*Node) credit {
	return func(secret int32, probes int) {
		i := slices.IndexFunc(nodes, func(n *Node) bool {
			_, has := slices.BinarySearch(n.Secrets, secret)
			return has
		})
		v.opinions[nodes[i].id].total.Add(int64(probes))
	}
}

// playOut lets p finish the games against the secrets, and calls win for each. p has just made
// probe, which is its nth since it took over from the entrant.
func (v *review) playOut(ctx context.Context, p game.Player, probe string, secrets []int32, nth int, win credit) error {
	won, classes := v.split(probe, secrets)
	for _, secret := range won {
		win(secret, nth)
	}
	// A low MaxProbes is meant to test the entrant. The reference takes over in bad positions, so
	// it gets at least the default limit.
	if limit := max(v.Rules.MaxProbes, game.DefaultRules().MaxProbes); nth >= limit && classes != nil {
		return option.Errorf("it has no win in %d probes; choose a stronger one with %v", limit,
			option.Named("against"))
	}
	for _, c := range classes {
		err := v.descend(ctx, p, Move{probe, c.reply}, len(c.members), func(p game.Player) error {
			next, err := p.GenerateProbeWord(ctx)
			if err != nil {
				return err
			}
			return v.playOut(ctx, p, next, c.members, nth+1, win)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// descend calls next with a copy of p that has learned a move. If a job is free and the move leads
// to enough games, the call runs on another goroutine, and descend does not wait for it.
func (v *review) descend(ctx context.Context, p game.Player, move Move, games int, next func(game.Player) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p, err := v.after(ctx, p, move)
	if err != nil || games >= worthAJob && v.jobs.TryGo(func() error { return next(p) }) {
		return err
	}
	return next(p)
}

// advance counts games whose last move has been reviewed.
func (v *review) advance(games int) {
	if v.progress == nil || games == 0 {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.done += games
	v.progress(v.done)
}
