package tournament

// A walker takes one player through a part of its decision tree (walk.go), and gives work to other workers in two
// ways. If its player can be copied, it offers classes together with a copy. Otherwise it shares secrets, which the
// other worker plays from the start.

import "time"

const (
	// A walker divides its tree into about partsPerJob parts for each worker, even while none is
	// idle. A worker that runs out of work then finds a part in the queue, and need not wait for
	// another to finish a call.
	partsPerJob = 32

	// Waking an idle worker is worth it for this many secrets, or this much time.
	wakeSecrets = 32
	wakeTime    = 200 * time.Microsecond
)

// offer gives some classes of the current secrets to new walkers, each with a copy of the player.
// It gives away the later half again and again, for as long as that is worth it. The class first
// stays with w.
func (w *walker) offer(first span) error {
	for w.opts.Jobs > 1 && w.player.Copies() && w.current.hi > first.hi && w.worthOffering(w.current.hi-first.hi) {
		copied, err := w.player.Copy()
		if w.counting(err) != nil {
			return err
		}
		other := &walker{cursor: cursor{match: w.match, player: copied, order: w.order, path: w.route()}}
		other.top().pending = w.order.secondHalf(w.current)
		w.current.hi = other.top().pending.lo
		other.queue()
	}
	return nil
}

// worthOffering reports whether that many secrets below the last probe are
// work enough for another worker.
func (w *walker) worthOffering(secrets int) bool {
	if secrets >= max(len(w.order.slots)/(partsPerJob*w.opts.Jobs), wakeSecrets) {
		return true
	}
	lastMove := w.top().elapsed
	if n := len(w.path); n > 1 {
		lastMove -= w.path[n-2].elapsed
	}
	return w.player.Worker.OthersIdle() && (secrets >= wakeSecrets || lastMove >= wakeTime)
}

// share gives about half of some unplayed secrets to a new walker, if a worker is idle. The new
// walker starts its games from the beginning. So share takes the secrets that are waiting nearest
// to the root of the tree, where it has the fewest calls to repeat.
func (w *walker) share() {
	if !w.player.Worker.OthersIdle() {
		return
	}
	from, repeated := &w.waiting, time.Duration(0)
	for i := 0; from.len() == 0; i++ {
		if i == len(w.path) || w.player.Copies() {
			return
		}
		from, repeated = &w.path[i].pending, w.path[i].elapsed
	}
	if part := w.order.secondHalf(*from); w.player.WorthAnother(w.finished, part.len(), wakeTime+repeated) {
		w.rememberPath()
		// This may take all classes of a saved position, which is then never restored. That does
		// no harm, since w has nothing left to walk above that position.
		from.hi = part.lo
		w.newWalker(w.order, w.reopen(w.order, part)).queue()
	}
}

// rememberPath adds the positions on the walker's path to those that the match remembers (known.go), so that
// another walker that passes them does not count their calls again.
func (w *walker) rememberPath() {
	if len(w.path) > 0 && w.current.len() > 0 {
		w.known.keepGame(int(w.order.slots[w.current.lo].secret), w.probes())
	}
}
