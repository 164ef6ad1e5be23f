package tournament

import (
	"strings"

	"github.com/tourney/tourney/harness/internal/runner"
)

// A walker takes one player through a part of its decision tree, depth first.
// It asks for a probe, splits the secrets by their replies, and goes on with a
// copy of the player for each class.
//
// A walker does not recurse, but keeps its stack in the cursor's path. So the classes that it has
// not reached can be given to another worker, even when its own goroutine is stuck in a call that
// never returns.
type walker struct {
	cursor
	waiting span // secrets whose games have not begun

	calls    []runner.Call // times of calls that it has yet to report to the heat
	finished int           // secrets solved or lost
}

// newWalker returns a walker for secrets that are grouped by [match.opening].
func (m *match) newWalker(o order, waiting span) *walker {
	return &walker{cursor: cursor{match: m, player: m.players.Player(), order: o}, waiting: waiting}
}

func (w *walker) task() runner.Task {
	return runner.Task{Rank: w.next().lo, Run: w.walk, Failed: w.fail, Again: w.again}
}

func (w *walker) queue() { w.heat.Go(w.task()) }

// walk plays all of the walker's secrets.
func (w *walker) walk(worker *runner.Worker) error {
	w.player.Worker = worker
	defer w.player.Close()
	for next := w.next(); next.len() > 0 && w.heat.Wanted(next.lo); next = w.next() {
		if len(w.path) == 0 && w.memoryTestDue() {
			w.park()
			break
		}
		if err := w.step(w.order.firstClass(*next), next); err != nil && !w.survives(err) {
			return err
		}
	}
	w.player.Finish()
	w.heat.Count(w.calls...)
	w.calls = nil
	return nil
}

// park sets the walker aside until the test of whether the player remembers earlier games is over. The match then
// queues it again.
func (w *walker) park() {
	w.parking.Lock()
	defer w.parking.Unlock()
	w.parked = append(w.parked, w)
}

// next backs up to the nearest position that has classes left, and returns them. If there is none, it returns the
// secrets whose games have not begun.
func (w *walker) next() *span {
	for ; len(w.path) > 0; w.path = w.path[:len(w.path)-1] {
		if w.top().pending.len() > 0 {
			return &w.top().pending
		}
	}
	return &w.waiting
}

// step removes a class from the front of next, and plays it. If the last probe has won against the
// class, it records those games. Otherwise it asks the player for its probe in that class.
func (w *walker) step(class span, next *span) error {
	switch {
	case len(w.path) == 0:
		w.current, next.lo = class, class.hi
	case w.order.slots[class.lo].key == won:
		next.lo = class.hi
		w.solve(class)
		return nil
	default:
		if err := w.branch(class); err != nil {
			return err
		}
	}
	w.share()
	return w.enter()
}

// branch readies the player to enter a class of the last probe. It restores the player to that
// position if it has left it, offers later classes to other workers, and saves the position again
// if any remain.
func (w *walker) branch(class span) error {
	// If a call fails before the position is saved, all its remaining classes are lost. A failure costs the secrets
	// in w.current, so for now that holds them all.
	f := w.top()
	w.current, f.pending = f.pending, span{}
	if err := w.checkLimit(); err != nil {
		return err
	}
	if f.saved {
		f.saved = false
		if err := w.counting(w.player.Restore()); err != nil {
			return err
		}
	}
	if err := w.offer(class); err != nil {
		return err
	}
	if rest := (span{class.hi, w.current.hi}); rest.len() > 0 {
		if err := w.counting(w.player.Save()); err != nil {
			return err
		}
		w.current, f.pending, f.saved = class, rest, true
	}
	return nil
}

// enter asks for the probe at the position of the current secrets. If the position has been passed
// before, it compares that probe with the earlier one.
func (w *walker) enter() error {
	way, shared := edge{key: w.told(int(w.order.slots[w.current.lo].secret))}, true
	if len(w.path) > 0 {
		way = edge{w.top().known, w.order.slots[w.current.lo].key}
		shared = way.from != nil
	}
	w.player.Repeats = shared && w.known.has(way)
	if err := w.move(); err != nil {
		if isFoul(err) {
			w.calls = append(w.calls, w.player.Calls()...)
		}
		return err
	}
	f := w.top()
	if shared {
		f.known, f.fresh = w.known.visit(way, f.probe, w.known.keepAll)
	}
	if f.known == nil && !w.players.Branches() && w.memoryTestDue() {
		// The player has just made another probe here than before, perhaps because it remembers
		// earlier games. So this game is put back, and begins again after the test of its memory.
		w.path, w.waiting.lo = nil, w.reopen(w.order, w.current).lo
		return nil
	}
	if w.onProbe != nil {
		w.onProbe(f.probe, f.elapsed)
	}
	return w.counting(nil)
}

// counting adds the times of the player's last calls to those to be reported, and returns err. It
// leaves them out if the calls failed, or if an earlier walk has counted this position.
func (w *walker) counting(err error) error {
	if err == nil && w.top().fresh {
		w.calls = append(w.calls, w.player.Calls()...)
	}
	return err
}

// solve records the games that the last probe has won.
func (w *walker) solve(class span) {
	f := w.top()
	outcome := runner.Outcome{Score: int32(len(w.path)), Extra: f.offList}
	if w.keepGames {
		outcome.Text = strings.Join(w.probes(), w.separator())
	}
	for rank := class.lo; rank < class.hi; rank++ {
		secret := int(w.order.slots[rank].secret)
		w.heat.Solve(rank, secret, outcome, f.elapsed, w.calls...)
		w.calls = w.calls[:0]
		if w.witnesses[secret] {
			w.known.keepGame(secret, w.probes())
		}
	}
	if w.transcript != nil {
		w.transcribe(w.order.secrets(class), outcome, runner.LostGame{})
	}
	w.finished += class.len()
	w.player.Worker.Release()
}
