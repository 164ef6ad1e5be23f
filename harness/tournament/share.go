package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/internal/seat"
)

const (
	// partsPerJob is how finely a tree is divided before any worker asks. With
	// parts in the queue, none has to wait for another to come out of a call.
	partsPerJob = 32

	// Waking an idle worker pays for this many secrets, or for this much time.
	wakeSecrets = 32
	wakeTime    = 200 * time.Microsecond
)

// queue makes the walker a task of its heat.
func (w *walker) queue() {
	rank := w.waiting.lo
	if len(w.path) > 0 {
		rank = w.top().pending.lo
	}
	w.heat.Go(runner.Task{Rank: rank, Alone: w.alone, Run: w.walk, Failed: w.fail})
}

// offer gives other workers the later classes of the current secrets, each
// with a copy of the player, if it detaches. The first class stays.
func (w *walker) offer(first span) error {
	if !w.seats.detaches || w.opts.Jobs == 1 || w.survey != nil {
		return nil
	}
	for {
		rest := span{first.hi, w.current.hi}
		if rest.len() == 0 || !w.worthOffering(rest.len()) {
			return nil
		}
		part := w.order.secondHalf(w.current)
		other, err := w.detach(part)
		if err != nil {
			return err
		}
		w.current.hi = part.lo
		other.queue()
	}
}

// worthOffering reports whether that many secrets below the last probe are
// work enough for another worker.
func (w *walker) worthOffering(secrets int) bool {
	if secrets >= max(len(w.order.slots)/(partsPerJob*w.opts.Jobs), wakeSecrets) {
		return true
	}
	if !w.worker.Hungry() {
		return false
	}
	move := w.top().elapsed
	if n := len(w.path); n > 1 {
		move -= w.path[n-2].elapsed
	}
	return secrets >= wakeSecrets || move >= wakeTime
}

// detach returns a walker that stands at the last probe with a copy of the
// player, and has only the given classes to walk.
func (w *walker) detach(classes span) (*walker, error) {
	var copied seat.Seat
	err := w.copyCall(w.top(), "fork", func(ctx context.Context) (err error) {
		copied, err = w.player.Seat.(seat.Detacher).Detach(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	other := &walker{match: w.match, order: w.order, player: &player{Seat: copied}, path: slices.Clone(w.path)}
	for i := range other.path {
		other.path[i].pending, other.path[i].saved = span{}, false
	}
	other.top().pending = classes
	return other, nil
}

// share gives an idle worker half of the secrets nearest to the root, to play
// from the start on a player of its own. That may cost a constructor, and it
// costs the calls down to where the secrets part, so it waits until the walk
// has taken that long itself, and the share promises to take twice as long.
func (w *walker) share() {
	if !w.worker.Hungry() || w.survey != nil {
		return
	}
	from, cost := &w.waiting, wakeTime
	for i := 0; from.len() == 0; i++ {
		if i == len(w.path) || w.seats.detaches {
			return
		}
		from, cost = &w.path[i].pending, wakeTime+w.path[i].elapsed
	}
	part := span{from.lo + from.len()/2, from.hi}
	if w.seats.traits.Stack {
		part = w.order.secondHalf(*from)
	}
	if !w.seats.detaches {
		cost += w.seats.cost()
		spent := time.Since(w.began)
		if w.settled == 0 || spent < cost || spent/time.Duration(w.settled)*time.Duration(part.len()) < 2*cost {
			return
		}
		w.rememberPath()
	}
	// A state that was saved for these secrets alone stays at the bottom of the
	// seat's stack, which the walk has no cause to reach again.
	from.hi = part.lo
	(&walker{match: w.match, order: w.order, waiting: part}).queue()
}

// rememberPath readies the positions on the path for another walk that passes them.
func (w *walker) rememberPath() {
	if len(w.path) > 0 && w.current.len() > 0 {
		w.positions.keepGame(int(w.order.slots[w.current.lo].secret), w.probes())
	}
}
