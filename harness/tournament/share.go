package tournament

// A walker gives work to other workers in two ways. If its player can be copied,
// it offers classes together with a copy. Otherwise it shares secrets, which
// the other worker plays from the start.

import "time"

const (
	// partsPerJob is how finely a tree is divided before any worker is idle. With
	// parts in the queue, none has to wait for another to come out of a call.
	partsPerJob = 32

	// Waking an idle worker is worth it for this many secrets, or this much time.
	wakeSecrets = 32
	wakeTime    = 200 * time.Microsecond
)

// offer gives away later classes of the current secrets, half at a time. The
// first class stays.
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

// share gives an idle worker half of the unplayed secrets that are nearest to
// the root, since those have the fewest calls to repeat.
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
		// If that leaves a saved position with no classes, it is never restored.
		// That does no harm, since all that is left to walk lies below it.
		from.hi = part.lo
		w.newWalker(w.order, w.reopen(w.order, part)).queue()
	}
}

// rememberPath readies the positions on the path for another walk that passes them.
func (w *walker) rememberPath() {
	if len(w.path) > 0 && w.current.len() > 0 {
		w.known.keepGame(int(w.order.slots[w.current.lo].secret), w.probes())
	}
}
