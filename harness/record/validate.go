package record

// This file checks a run that was read from a file, which may be damaged or edited by hand.

import (
	"errors"
	"fmt"
	"slices"
)

// These bounds lie beyond any real run. They keep the sums, ratios and tables
// that are made from a damaged file finite.
const (
	maxProbeCount = 10_000_000
	maxCalls      = 1 << 48
	minSeconds    = 1e-12 // the shortest time other than 0
	maxSeconds    = 1e10
	timeBuckets   = 488 // as many as a time.Duration can reach
)

// validate returns an error for the first impossible value or contradiction in r. Code that gets a
// run from [Read] can rely on all that is checked here, and need not check it again.
func (r *Run) validate() error {
	if r.task() == nil || r.task().kind() != r.Kind {
		return fmt.Errorf("its kind is %q, so it needs a %[1]q section and no other kind's", r.Kind)
	}
	if err := r.task().validate(r); err != nil {
		return err
	}
	if err := r.Coverage.validate(); err != nil {
		return err
	}
	if !validSeconds(r.Budgets.SetupSeconds, r.Budgets.CallSeconds, r.Budgets.EntrantSeconds) {
		return errors.New("a budget is out of range")
	}
	if len(r.Entrants) == 0 {
		return errors.New("it has no entrants")
	}
	names := make(map[string]bool)
	for i := range r.Entrants {
		e := &r.Entrants[i]
		switch {
		case e.Name == "":
			return fmt.Errorf("entrant %d has no name", i+1)
		case names[e.Name]:
			return fmt.Errorf("two entrants are named %q", e.Name)
		}
		names[e.Name] = true
		if err := r.validateEntrant(e); err != nil {
			return fmt.Errorf("entrant %q: %w", e.Name, err)
		}
	}
	return nil
}

func (c Coverage) validate() error {
	switch {
	case !slices.Contains([]Extent{Whole, Sample, Shard, Partial}, c.Extent):
		return fmt.Errorf("unknown extent %q", c.Extent)
	case c.Sample < 0, c.Sample == 0 && c.Extent == Sample:
		return fmt.Errorf("it claims a sample of %d", c.Sample)
	case (c.Extent == Shard || c.Shard != 0 || c.Shards != 0) && (c.Shard < 1 || c.Shard > c.Shards):
		return fmt.Errorf("it claims to be shard %d of %d", c.Shard, c.Shards)
	}
	return nil
}

func (r *Run) validateEntrant(e *Entrant) error {
	if e.result() == nil || e.result().kind() != r.Kind {
		return fmt.Errorf("it needs a %q section and no other kind's", r.Kind)
	}
	if err := e.validateVerdicts(); err != nil {
		return err
	}
	if err := r.validateResults(e); err != nil {
		return err
	}
	for i, round := range e.Rounds {
		if !validSeconds(round.SetupSeconds, round.CPUSeconds, round.NetSeconds) ||
			!round.Calls.valid() || !round.ProbeCalls.valid() {
			return fmt.Errorf("the times of round %d are impossible", i+1)
		}
	}
	if e.MemoryBytes < 0 {
		return fmt.Errorf("its memory is %d bytes", e.MemoryBytes)
	}
	return e.result().validate()
}

func (e *Entrant) validateVerdicts() error {
	verdicts := []Verdict{e.Verdict}
	if e.Failure != nil {
		verdicts = append(verdicts, e.Failure.Verdict)
	}
	for verdict := range e.Failures {
		verdicts = append(verdicts, verdict)
	}
	for _, v := range verdicts {
		if err := v.validate(); err != nil {
			return err
		}
	}
	return nil
}

func (v Verdict) validate() error {
	switch v {
	case OK, OverBudget, ProbeLimit, IllegalProbe, Crashed, BuildFailed, WrongAnswer, Remembers:
		return nil
	}
	return fmt.Errorf("unknown verdict %q", v)
}

func (r *Run) validateResults(e *Entrant) error {
	results, items, limit := e.Results(), len(r.Items()), r.task().highestResult()
	if len(results) != items {
		return fmt.Errorf("it has %d results, but the run has %d secrets or puzzles", len(results), items)
	}
	unfinished := (r.Coverage.Extent == Whole || r.Coverage.Extent == Sample) && !e.playedAll()
	for i, n := range results {
		switch {
		case n < Lost || n > limit:
			return fmt.Errorf("result %d is %d, outside %d to %d", i+1, n, Lost, limit)
		case e.Verdict == OK && n == Lost:
			return fmt.Errorf("its verdict is ok, but result %d is a loss", i+1)
		case e.Verdict == OK && n == NotPlayed && unfinished:
			return fmt.Errorf("its verdict is ok in a finished run, but result %d is missing", i+1)
		}
	}
	return nil
}

func (t Times) valid() bool {
	if t.First < 0 || t.First > timeBuckets-len(t.Buckets) || !validSeconds(t.Seconds, t.SlowestSeconds) {
		return false
	}
	sum := 0
	for _, n := range t.Buckets {
		if n < 0 || int64(n) > maxCalls {
			return false
		}
		sum += n
	}
	return sum == t.Count
}

func validSeconds(seconds ...float64) bool {
	return !slices.ContainsFunc(seconds, func(s float64) bool { return s != 0 && (s < minSeconds || s > maxSeconds) })
}
