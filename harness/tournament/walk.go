package tournament

import (
	"strings"
	"time"

	"github.com/tourney/tourney/harness/internal/runner"
)

// A walker takes one player through a part of its decision tree, depth first.
// It asks for a probe, splits the secrets by their replies, and goes on with a
// copy of the player for each class.
//
// Its stack is the cursor's path and not Go's, so that what is left to do can be
// given to another worker, also when this one is lost in a call that never returns.
type walker struct {
	cursor
	waiting span // secrets whose games have not begun

	calls    []time.Duration // that count, and that the heat has not been told of
	finished int             // secrets solved or lost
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

// park has the match queue the walker again after the test of the player's memory.
func (w *walker) park() {
	w.parking.Lock()
	defer w.parking.Unlock()
	w.parked = append(w.parked, w)
}

// next backs up to the nearest position that has classes left, and returns
// them. Above the first probe, they are the waiting secrets.
func (w *walker) next() *span {
	for ; len(w.path) > 0; w.path = w.path[:len(w.path)-1] {
		if w.top().pending.len() > 0 {
			return &w.top().pending
		}
	}
	return &w.waiting
}

// step takes the first class out of the classes that are next, and deals with it.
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

// branch takes the player back to the last probe, and saves it there again for
// the classes after this one.
func (w *walker) branch(class span) error {
	// Until the player is safely saved, all the position's classes are at stake.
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

// enter moves to the position of the current secrets, and holds its probe
// against what the player has said there before.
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
		// It has just been seen to vary, perhaps for what it knows of earlier games.
		// So this game begins again, after the test of its memory.
		w.path, w.waiting.lo = nil, w.reopen(w.order, w.current).lo
		return nil
	}
	if w.onProbe != nil {
		w.onProbe(f.probe, f.elapsed)
	}
	return w.counting(nil)
}

// counting counts the player's last calls, unless they failed with err, which
// it returns. Each position's calls count on the first walk that passes it.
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
	w.finished += class.len()
	w.player.Worker.Release()
}
