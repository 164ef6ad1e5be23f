package explain

// This file lets the reference player finish games that someone else has begun.

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/text/option"
)

// worthAJob is the fewest games that a subtree must have before we hand it to another goroutine.
const worthAJob = 8

// A playout has the reference play games on several goroutines. The games are only
// finished once jobs.Wait has returned.
type playout struct {
	*Reference
	jobs *errgroup.Group
}

// newPlayout returns a playout with up to so many goroutines, and a context that ends at its first error.
func (r *Reference) newPlayout(ctx context.Context, jobs int) (playout, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	return playout{r, group}, ctx
}

// A credit is a function that is called when the reference wins against a secret, with the probes
// that this took since it took over.
type credit func(secret int32, probes int)

// playOut lets p finish the games against the secrets, and calls win for each. p has just made
// probe, which is its nth since it took over from the entrant.
func (v playout) playOut(ctx context.Context, p game.Player, probe string, secrets []int32, nth int, win credit) error {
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
func (v playout) descend(ctx context.Context, p game.Player, move Move, games int, next func(game.Player) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p, err := v.after(ctx, p, move)
	if err != nil || games >= worthAJob && v.jobs.TryGo(func() error { return next(p) }) {
		return err
	}
	return next(p)
}
