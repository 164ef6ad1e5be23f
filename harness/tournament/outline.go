package tournament

// This file makes an outline: a walk of only the top of a player's tree, which records no result.
// Shards use one to divide the tree among themselves (shard.go), and the review uses one to repeat
// a few games (review.go).

import (
	"slices"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/internal/seat"
)

// An outline is the top of a player's tree, as a list of stops, together with the pieces that hang
// below it.
type outline struct {
	stops  []*stop
	pieces []piece
	calls  []runner.Call // the times of the calls that made the outline
}

// A stop is a position in an outline, where the player has made a probe.
type stop struct {
	secret int // a secret whose game leads here
	probes []string
	path   []frame
	player *seat.Player // a copy of the player in this position, or nil if there can be none
}

// A piece is a class that the outline does not split any further.
type piece struct {
	slots []slot
	below *stop // nil for secrets whose game has not begun
}

func (p outline) sameProbes(other outline) bool {
	return slices.EqualFunc(p.stops, other.stops, func(a, b *stop) bool { return slices.Equal(a.probes, b.probes) })
}

// An outliner makes an outline. It follows a player into every class of more than limit secrets,
// and makes a piece of each smaller class.
type outliner struct {
	cursor
	outline
	limit int
	// feigns is true until the review has abandoned one game on purpose: see [outliner.feignWin].
	feigns bool
}

func (m *match) newOutliner(player *seat.Player, secrets []int, limit int) *outliner {
	return &outliner{cursor: cursor{match: m, player: player, order: m.newOrder(secrets)}, limit: limit}
}

// run makes the outline. After an error, the cursor is left at the position where the error came.
func (p *outliner) run(worker *runner.Worker) error {
	p.player.Worker = worker
	defer p.player.Close()
	classes := p.cut(p.order.all(), nil)
	if !p.players.Branches() {
		if err := p.feignWin(classes); err != nil {
			return err
		}
	}
	for _, class := range classes {
		if err := p.explore(class); err != nil {
			return err
		}
	}
	p.player.Finish()
	return nil
}

// explore adds the position of a class to the outline, and all that lies below it.
func (p *outliner) explore(class span) (err error) {
	p.current = class
	if err := p.counting(p.move()); err != nil {
		return err
	}
	here := &stop{secret: int(p.order.slots[class.lo].secret), probes: p.probes(), path: p.route()}
	if p.player.Copies() {
		if here.player, err = p.player.Copy(); p.counting(err) != nil {
			return err
		}
	}
	p.stops = append(p.stops, here)

	large := p.cut(class, here)
	if err := p.feignWin(large); err != nil {
		return err
	}
	for i, class := range large {
		p.current, err = class, p.checkLimit()
		last := i == len(large)-1
		if err == nil && !last {
			err = p.counting(p.player.Save())
		}
		if err == nil {
			err = p.explore(class)
		}
		if err == nil && !last {
			err = p.counting(p.player.Restore())
		}
		if err != nil {
			return err
		}
	}
	p.path = p.path[:len(p.path)-1]
	return nil
}

// cut makes pieces of the classes that are small or won, and returns the others.
func (p *outliner) cut(classes span, below *stop) (large []span) {
	for classes.len() > 0 {
		class := p.order.firstClass(classes)
		if slots := p.order.slots[class.lo:class.hi]; len(slots) <= p.limit || below != nil && slots[0].key == won {
			p.pieces = append(p.pieces, piece{slots, below})
		} else {
			large = append(large, class)
		}
		classes.lo = class.hi
	}
	return large
}

// counting adds the times of the player's latest calls to the outline, and returns err unchanged.
func (p *outliner) counting(err error) error {
	p.calls = append(p.calls, p.player.Calls()...)
	return err
}
