package compare

// This file judges paired times that are taken until the answer is clear: it must
// be shown that a slowdown is above the threshold, or that it is below.
//
// Elapsed time has the last word, but on a busy machine it is noisy. Processor time
// is steadier, and blind to sleep. So where both sides record it, it gives each answer
// a second way, guarded by elapsed time. The two ways share the chance of an error.

import (
	"math"
	"slices"

	"github.com/tourney/tourney/harness/internal/stats"
)

// decide fills in only the Outcome, P and Measure of each sample's test, which is quick
// enough for every round.
//
// Any entrant's false alarm fails the gate, so alarms are corrected for the number
// of entrants. A false pass needs the slow entrant itself to pass, so passes are not.
func (c comparison) decide(samples []sample) []Test {
	above, below := make([]evidence, len(samples)), make([]evidence, len(samples))
	ps := make([]float64, len(samples))
	for i, s := range samples {
		above[i], below[i] = s.weigh(math.Log1p(c.opts.Threshold))
		ps[i] = above[i].p
	}
	tests := make([]Test, len(samples))
	for i, p := range stats.Holm(ps) {
		switch {
		case p <= alpha:
			tests[i] = Test{Outcome: Regression, P: p, Measure: above[i].measure}
		case below[i].p <= alpha:
			tests[i] = Test{Outcome: NoRegression, P: p, Measure: below[i].measure}
		default:
			tests[i] = Test{Outcome: CannotTell, P: p, Measure: samples[i].elapsed()}
		}
	}
	return tests
}

// An evidence is a p-value, and the time that it comes from.
type evidence struct {
	p       float64
	measure Measure
}

// weigh returns the evidence that the log ratio of the times is above limit, and
// that it is below.
func (s sample) weigh(limit float64) (above, below evidence) {
	elapsed := s.logRatios(s.elapsed())
	above, below = evidence{elapsed.PAbove(limit), s.elapsed()}, evidence{elapsed.PBelow(limit), s.elapsed()}
	if !s.hasCPU() {
		return above, below
	}
	// More work is no slowdown if more threads share it, so elapsed time must agree.
	if p := s.logRatios(CPUTime).PAbove(limit); p < above.p && stats.PairedShift(elapsed, trim).Estimate > limit {
		above = evidence{p, CPUTime}
	}
	if p := s.ceilings().PBelow(limit); p < below.p {
		below = evidence{p, CPUTime}
	}
	above.p, below.p = min(2*above.p, 1), min(2*below.p, 1)
	return above, below
}

// ceilings returns for each round the most that its log ratio could be on an idle
// machine. Net time off the processor is sleep, or waiting that the system did not
// count, and only sleep comes back in every round. So the new entrant is charged the
// least such time of any round as if it were all sleep, and the old one is charged none.
func (s sample) ceilings() stats.Sequence {
	sleep := math.Inf(1)
	for _, r := range s.after {
		sleep = min(sleep, max(r.NetSeconds-r.CPUSeconds, 0))
	}
	ratios := make(stats.Sequence, len(s.after))
	for i, old := range s.before {
		ratios[i] = logSeconds(s.after[i].CPUSeconds+sleep) - logSeconds(min(old.CPUSeconds, old.NetSeconds))
	}
	return ratios
}

// probesAreClear reports whether no player that varies needs another round. One
// that is accepted never does, and nor does one that has regressed in another way.
func (c comparison) probesAreClear() bool {
	pairs := slices.DeleteFunc(pairUp(c.before.Run, c.after.Run), func(p pair) bool { return !p.varies() })
	entrants := make([]Entrant, len(pairs))
	for i, p := range pairs {
		entrants[i] = c.judgeVerdicts(p)
	}
	c.judgeProbes(pairs, entrants)
	return !slices.ContainsFunc(entrants, func(e Entrant) bool {
		return status(e, slices.Contains(c.opts.Accept, e.Name)) == Undecided
	})
}

// timesAreClear reports whether no entrant needs another round. One whose changes
// are accepted never does.
func (c comparison) timesAreClear() bool {
	pairs := slices.DeleteFunc(pairUp(c.before.Run, c.after.Run), func(p pair) bool { return !c.tested(p) })
	samples := make([]sample, len(pairs))
	for i, p := range pairs {
		samples[i] = p.sample()
	}
	for i, t := range c.decide(samples) {
		if t.Outcome == CannotTell && !slices.Contains(c.opts.Accept, pairs[i].name) {
			return false
		}
	}
	return true
}

// testSequentially returns the tests of [comparison.decide], with their intervals.
func (c comparison) testSequentially(samples []sample) []Test {
	tests := c.decide(samples)
	for i, s := range samples {
		t := &tests[i]
		ratios, estimate := s.logRatios(t.Measure), c.shift(s, t.Measure).Estimate
		low, high := ratios.Bounds(0.025)
		t.Interval = [2]float64{change(min(low, estimate)), change(max(high, estimate))}
		// An alarm needs this stricter bound to be above the threshold.
		low, _ = ratios.Bounds(alpha / float64(len(samples)))
		t.Detectable = change(math.Log1p(c.opts.Threshold) + max(estimate-low, 0))
		t.Noisy = t.Outcome == CannotTell
	}
	return tests
}
