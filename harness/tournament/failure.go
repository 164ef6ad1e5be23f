package tournament

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/internal/seat"
	"github.com/tourney/tourney/harness/record"
)

// foul makes the current secrets lost to a breach of the rules. The player
// itself is sound, so the walk goes on.
func (w *walker) foul(verdict record.Verdict, reason string) error {
	f := &runner.Fault{Verdict: verdict, Reason: reason}
	if w.survey != nil {
		return f
	}
	w.lose(f)
	return nil
}

// survives reports whether the walk can go on after err, and if so records
// the loss. It can when a Go player's copies are safe on the stack.
func (w *walker) survives(err error) bool {
	f, ok := err.(*runner.Fault)
	if !ok || f.Retime || !w.seats.detaches || len(w.path) == 0 || w.survey != nil {
		return false
	}
	w.lose(f)
	return true
}

// fail deals with a fault that has cost the walker its player, and perhaps its
// goroutine. New walkers play what is left, from the start.
func (w *walker) fail(f *runner.Fault) {
	if w.survey != nil {
		w.survey.fail(w, f)
		return
	}
	w.rememberPath()
	var left []span
	if f.Retime {
		w.heat.Count(w.calls...)
		left = append(left, w.current)
	} else {
		w.lose(f)
	}
	add := func(s span) {
		if n := len(left); n > 0 && s.len() > 0 && left[n-1].hi == s.lo {
			left[n-1].hi = s.hi
		} else if s.len() > 0 {
			left = append(left, s)
		}
	}
	for _, frame := range slices.Backward(w.path) {
		add(frame.pending)
	}
	add(w.waiting)
	for i, s := range left {
		if w.heat.Wanted(s.lo) {
			(&walker{match: w.match, order: w.order, waiting: s, alone: f.Retime && i == 0}).queue()
		}
	}
}

// lose records that a fault has cost the current secrets.
func (w *walker) lose(f *runner.Fault) {
	w.countFault(f)
	w.heat.Count(w.calls...)
	w.calls = w.calls[:0]
	secrets := w.currentSecrets()
	w.heat.Lose(w.current.lo, w.failure(f, slices.Min(secrets), w.probes()), secrets...)
	w.settled += len(secrets)
	w.worker.Release()
}

func (w *walker) currentSecrets() []int {
	secrets := make([]int, w.current.len())
	for i := range secrets {
		secrets[i] = int(w.order.slots[w.current.lo+i].secret)
	}
	return secrets
}

// countFault records the time of the call that failed.
func (m *match) countFault(f *runner.Fault) {
	switch {
	case f.Setup:
		m.heat.CountSetup(f.Took)
	case f.Took > 0:
		m.heat.Count(f.Took)
	}
}

// failure returns the evidence of a fault in the game of one secret.
func (m *match) failure(f *runner.Fault, secret int, probes []string) record.Failure {
	failure := f.Failure()
	if own, ok := errors.AsType[*seat.Fault](f.Err); ok {
		failure.Detail = cmp.Or(own.Detail, failure.Detail)
		if own.Err == nil && !f.Final {
			failure.Verdict, failure.Reason = own.Verdict, own.Reason
		} else {
			// The seat knows what it was waiting for, and the runner why that ended.
			failure.Reason += "; it " + own.Reason
		}
	} else if errors.Is(f.Err, game.ErrOverBudget) {
		failure.Verdict = record.OverBudget
	}
	failure.Secret, failure.Probes = m.secrets[secret], probes
	failure.Replay = m.replay(m.entrant, failure.Secret)
	return failure
}
