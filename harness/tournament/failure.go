package tournament

import (
	"errors"
	"slices"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/internal/seat"
	"github.com/tourney/tourney/harness/record"
)

// errFoul marks a failure that is a breach of the rules by a player that is
// otherwise sound.
var errFoul = errors.New("a breach of the rules")

func foul(verdict record.Verdict, reason string) error {
	return &runner.Failure{Failure: record.Failure{Verdict: verdict, Reason: reason}, Err: errFoul}
}

func isFoul(err error) bool {
	f, ok := err.(*runner.Failure)
	return ok && f.Err == errFoul
}

// survives reports whether the walk can go on after err, and if so records the
// loss. It can after a foul, and when the saved positions are unharmed.
func (w *walker) survives(err error) bool {
	f, ok := err.(*runner.Failure)
	if ok = isFoul(err) || ok && !f.Retime && w.player.Copies() && len(w.path) > 0; ok {
		w.lose(f)
	}
	return ok
}

// fail deals with a failure that has cost the walker its player, and perhaps
// its goroutine.
func (w *walker) fail(f *runner.Failure) {
	heirs := w.heirs(span{})
	w.lose(f)
	for _, heir := range heirs {
		heir.queue()
	}
}

// again is fail for an overrun that does not count. It returns the task that
// takes a fresh player to the current secrets.
func (w *walker) again() runner.Task {
	heirs := w.heirs(w.current)
	w.heat.Count(w.calls...)
	for _, heir := range heirs[1:] {
		heir.queue()
	}
	heirs[0].player = w.players.Constructed()
	return heirs[0].task()
}

// heirs returns new walkers that play, from the start, the given secrets and
// all that w has not come to. Neighbouring spans share a walker.
func (w *walker) heirs(first span) (heirs []*walker) {
	w.rememberPath()
	left := []span{w.reopen(w.order, first)}
	for _, frame := range slices.Backward(w.path) {
		left = append(left, w.reopen(w.order, frame.pending))
	}
	for _, s := range append(left, w.waiting) {
		if n := len(heirs); n > 0 && s.len() > 0 && heirs[n-1].waiting.hi == s.lo {
			heirs[n-1].waiting.hi = s.hi
		} else if s.len() > 0 {
			heirs = append(heirs, w.newWalker(w.order, s))
		}
	}
	return heirs
}

// lose records that a failure has cost the current secrets.
func (w *walker) lose(f *runner.Failure) {
	w.countFailed(f)
	secrets := w.order.secrets(w.current)
	// A player that gives up by itself has not overrun, though its verdict is the same.
	gaveUp := f.Verdict != record.OverBudget && errors.Is(f.Err, game.ErrOverBudget)
	w.heat.Lose(runner.Loss{
		Failure: w.evidence(f, slices.Min(secrets), w.probes()), Rank: w.current.lo, Items: secrets, Calls: w.calls,
		Contained: gaveUp && w.opts.KeepGoing,
	})
	w.calls = w.calls[:0]
	w.finished += len(secrets)
	w.player.Worker.Release()
}

// forfeit records a failure that costs the given secrets, as far as they are
// this shard's to play, before any walk has begun.
func (m *match) forfeit(f *runner.Failure, secrets []int, probes []string) {
	m.countFailed(f)
	failure := m.evidence(f, slices.Min(secrets), probes)
	m.heat.Lose(runner.Loss{Failure: failure, Items: slices.DeleteFunc(secrets, func(s int) bool { return !m.isDealt(s) || !m.unplayed(s) })})
}

// countFailed records the time of the call that failed.
func (m *match) countFailed(f *runner.Failure) {
	switch {
	case f.Setup:
		m.heat.CountSetup(f.Took)
	case f.Took > 0:
		m.heat.Count(f.Took)
	}
}

// evidence describes a failure in the game of one secret.
func (m *match) evidence(f *runner.Failure, secret int, probes []string) record.Failure {
	failure := seat.Explain(f)
	failure.Secret, failure.Probes = m.secrets[secret], probes
	failure.Replay = m.replay(m.entrant, failure.Secret)
	return failure
}
