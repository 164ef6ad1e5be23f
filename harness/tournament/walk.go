package tournament

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/record"
)

// restartAfter is how many games a process that varies may play in a row. A
// player that remembers earlier secrets would otherwise beat the optimum.
const restartAfter = 256

// A walker takes one player through a part of its decision tree, depth first.
//
// Its stack is explicit, so that what is left to do can be given to another
// worker, also when this one is lost in a call that never returns.
type walker struct {
	*match
	worker *runner.Worker
	player *player
	order  order
	alone  bool    // it times an overrun again, on a fresh player
	survey *survey // if not nil, it only maps the top of the tree

	waiting span    // secrets whose games have not started
	path    []frame // a frame for each probe so far
	current span    // the secrets that the next call is made for

	elapsed time.Duration   // of the current game
	entry   []time.Duration // calls that count if they lead to a fresh position
	calls   []time.Duration // calls that count, and that the heat lacks

	began   time.Time // of its first game
	settled int       // secrets solved or lost
}

// A frame is a position whose probe is known.
type frame struct {
	probe   string
	pending span // its classes that have not been entered
	saved   bool // its state is on top of the seat's stack

	position *position // nil unless it is remembered
	fresh    bool      // no walk has been here before

	elapsed time.Duration // of a game up to here
	offList int32         // probes up to here that are no list word
}

// walk plays all of the walker's secrets. It is the Run of its task.
func (w *walker) walk(worker *runner.Worker) error {
	w.worker = worker
	defer func() {
		if w.player != nil {
			w.player.Close()
		}
	}()
	w.groupWaiting()
	if w.survey != nil {
		w.waiting = w.survey.sift(w.order, w.waiting, nil)
	}
	for {
		for len(w.path) > 0 && w.top().pending.len() == 0 {
			w.path = w.path[:len(w.path)-1]
		}
		next := w.waiting
		if len(w.path) > 0 {
			next = w.top().pending
		}
		if next.len() == 0 || !w.heat.Wanted(next.lo) {
			break
		}
		if err := w.step(); err != nil && !w.survives(err) {
			return err
		}
	}
	w.putPlayer()
	if w.survey != nil {
		w.survey.finish(w.calls)
	} else {
		w.heat.Count(w.calls...)
	}
	return nil
}

func (w *walker) top() *frame { return &w.path[len(w.path)-1] }

// step deals with the next class: of the last probe, or else of the secrets
// that wait for a game.
func (w *walker) step() error {
	if len(w.path) == 0 {
		return w.start()
	}
	f := w.top()
	class := w.order.firstClass(f.pending)
	switch k := w.order.slots[class.lo].key; {
	case k == won:
		f.pending.lo = class.hi
		w.solve(class)
		return nil
	case len(w.path) >= w.Rules.MaxProbes:
		w.current, f.pending = f.pending, span{}
		return w.foul(record.ProbeLimit, fmt.Sprintf("no win in %d probes", len(w.path)))
	default:
		return w.learn(class, k)
	}
}

// start begins a game for the next secrets, and asks for its first probe.
func (w *walker) start() (err error) {
	w.current = span{w.waiting.lo, w.waiting.lo + 1}
	if w.seats.traits.Stack {
		w.current = w.order.firstClass(w.waiting)
	}
	w.waiting.lo = w.current.hi
	if err := w.takePlayer(); err != nil {
		return err
	}
	w.share()

	length := w.told(int(w.order.slots[w.current.lo].secret))
	took, err := w.worker.Call("the start of a game", func(ctx context.Context) error {
		return w.player.Start(ctx, int(length))
	})
	if err != nil {
		return err
	}
	w.elapsed, w.entry = 0, w.entry[:0]
	if t := w.seats.traits; !t.Adapted && (t.Process || length > 0) {
		w.elapsed, w.entry = took, append(w.entry, took)
	}
	return w.probe(edge{nil, length})
}

// learn tells the player the feedback of a class, and asks for its next probe.
func (w *walker) learn(class span, k key) error {
	// Until the player is safely copied, all the position's classes are at stake.
	f := w.top()
	w.current, f.pending = f.pending, span{}
	if f.saved {
		if err := w.restore(f); err != nil {
			return err
		}
	}
	if err := w.offer(class); err != nil {
		return err
	}
	if rest := (span{class.hi, w.current.hi}); rest.len() > 0 {
		if err := w.copyCall(f, "fork", w.player.Save); err != nil {
			return err
		}
		w.current, f.pending, f.saved = class, rest, true
	}
	w.share()

	took, err := w.worker.Call("learn", func(ctx context.Context) error {
		return w.player.Learn(ctx, f.probe, k.feedback())
	})
	if err != nil {
		return err
	}
	w.elapsed, w.entry = f.elapsed+took, append(w.entry[:0], took)
	return w.probe(edge{f.position, k})
}

// probe asks for the probe at the end of e, and splits the current secrets by it.
func (w *walker) probe(e edge) error {
	var probe string
	took, err := w.worker.Call("probe", func(ctx context.Context) (err error) {
		probe, err = w.player.Probe(ctx)
		return err
	})
	if err != nil {
		return err
	}
	f := frame{probe: probe, pending: w.current, fresh: true, elapsed: w.elapsed + took}
	if len(w.path) > 0 {
		f.offList = w.top().offList
	}

	// A list word is legal as it stands. Most probes are one of a few secrets,
	// which are nearer at hand than the list's index.
	slots := w.order.slots[w.current.lo:w.current.hi]
	isSecret := slices.ContainsFunc(slots[:min(len(slots), 8)], func(s slot) bool { return w.secrets[s.secret] == probe })
	if !isSecret && !w.Words.Contains(probe) {
		if f.probe, err = w.Rules.CheckProbe(w.Words, probe); err != nil {
			w.calls = append(append(w.calls, w.entry...), took)
			return w.foul(record.IllegalProbe, err.Error())
		}
		if !w.Words.Contains(f.probe) {
			f.offList++
		}
	}
	if w.survey == nil && (e.from != nil || len(w.path) == 0) {
		var varies bool
		if f.position, f.fresh, varies = w.positions.visit(e, f.probe, false); varies {
			w.markVaries()
		}
	}
	if f.fresh {
		w.calls = append(append(w.calls, w.entry...), took)
	}

	for i := range slots {
		slots[i].key = keyOf(&w.Rules, f.probe, w.secrets[slots[i].secret])
	}
	w.order.sort(w.current)
	w.path = append(w.path, f)
	if w.onProbe != nil {
		w.onProbe(f.probe, f.elapsed)
	}
	if w.survey != nil {
		return w.survey.reach(w)
	}
	return nil
}

// restore takes the player back to the position f.
func (w *walker) restore(f *frame) error {
	f.saved = false
	if !w.seats.traits.Process {
		// Going back to a copy in this process runs none of the player's code.
		return w.player.Restore(context.Background())
	}
	return w.copyCall(f, "restore", w.player.Restore)
}

// copyCall times a call that copies the position f or returns to it. Such a
// call is the player's work, but no part of any game.
func (w *walker) copyCall(f *frame, name string, call func(context.Context) error) error {
	took, err := w.worker.Call(name, call)
	if err == nil && f.fresh && !w.seats.traits.Adapted {
		w.calls = append(w.calls, took)
	}
	return err
}

// solve records the games that the last probe has won.
func (w *walker) solve(class span) {
	f := w.top()
	outcome := runner.Outcome{Score: int32(len(w.path)), Tally: f.offList}
	if w.keepGames {
		outcome.Text = strings.Join(w.probes(), ",")
	}
	for rank := class.lo; rank < class.hi; rank++ {
		w.heat.Solve(rank, int(w.order.slots[rank].secret), outcome, f.elapsed, w.calls...)
		w.calls = w.calls[:0]
	}
	w.settled += class.len()
	w.worker.Release()
}

func (w *walker) probes() []string {
	probes := make([]string, len(w.path))
	for i := range w.path {
		probes[i] = w.path[i].probe
	}
	return probes
}

// groupWaiting makes a class of the waiting secrets of each told length.
func (w *walker) groupWaiting() {
	if !w.seats.traits.Stack {
		return
	}
	for i := w.waiting.lo; i < w.waiting.hi; i++ {
		w.order.slots[i].key = w.told(int(w.order.slots[i].secret))
	}
	w.order.sort(w.waiting)
}

// takePlayer gets the walker a player that can start a game.
func (w *walker) takePlayer() (err error) {
	if !w.seats.traits.Reusable {
		w.putPlayer()
	}
	for w.player == nil || w.spent() {
		if w.player != nil {
			w.player.Close()
			w.player = nil
		}
		if w.alone && w.began.IsZero() {
			w.player, _, err = w.seats.open(w.worker)
		} else {
			w.player, err = w.seats.take(w.worker)
		}
		if err != nil {
			return err
		}
	}
	w.player.games++
	if w.began.IsZero() {
		w.began = time.Now()
	}
	return nil
}

// spent reports whether the player is due for a restart.
func (w *walker) spent() bool {
	return w.player.games >= restartAfter && !w.seats.traits.Stack && w.varies.Load()
}

func (w *walker) putPlayer() {
	if w.player != nil {
		w.seats.put(w.player)
		w.player = nil
	}
}
