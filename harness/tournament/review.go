package tournament

// A walk of the tree passes no position twice, so it cannot see whether the player's probes depend
// on chance or on the clock. So a review follows the games of a match: a new player plays a few of
// the secrets again, and its probes are compared with the earlier ones. Those secrets are called
// witnesses.

import (
	"maps"
	"slices"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/record"
)

// witnessCount is the number of games that are repeated. If chance changes one game in five, 31
// games miss it only about once in a thousand runs.
const witnessCount = 31

// planReview draws the witnesses from the secrets that the match plays.
func (m *match) planReview(secrets []int) {
	// The single game of Play is there to be watched, not ranked.
	if m.entrant.deterministic || m.single || m.heat.Round > 0 {
		return
	}
	m.witnesses = make(map[int]bool)
	for _, i := range runner.Shuffled(m.opts.Seed, "witnesses", len(secrets))[:min(len(secrets), witnessCount)] {
		m.witnesses[secrets[i]] = true
	}
}

// review queues the task in which a new player repeats the games of the witnesses that were
// solved. It collects the probes as an outline that goes down to single secrets. If one differs
// from the remembered probe, the entrant is marked as varying.
func (m *match) review() {
	solved := slices.DeleteFunc(slices.Sorted(maps.Keys(m.witnesses)),
		func(s int) bool { return m.heat.Outcome(s).Score <= 0 })
	stranger := m.players.Stranger()
	if stranger == nil || len(solved) == 0 {
		return
	}
	m.players.Close()
	p := m.newOutliner(stranger, solved, 0)
	p.feigns = true
	m.heat.Go(runner.Task{
		// A new process must start in another second than the first one did, in case it seeds its
		// chance by the time. At the end of the queue, this task seldom has to wait for that.
		Last: m.heat.Killable,
		Run: func(w *runner.Worker) error {
			m.players.AwaitAnotherSecond()
			err := p.run(w)
			for _, st := range p.stops {
				m.known.keepGame(st.secret, st.probes)
			}
			return err
		},
		Failed: func(f *runner.Failure) {
			switch failure := m.evidence(f, solved[0], nil); {
			case f.Final:
				m.heat.Lose(runner.Loss{Failure: failure, Contained: true})
			case failure.Verdict != record.OverBudget:
				m.players.MarkVaries() // it has failed in a game that it won before
			}
		},
	})
}

// feignWin makes the player believe that it has won a game. It asks for the probe of the largest
// of the classes, gives no reply, and takes the player back to where it was. It does so once in a
// review.
//
// This exposes a player that rules out the secrets that it has won. Such a player now rules out
// that probe, and makes another when the review enters the class in earnest. Otherwise it could go
// unnoticed, if no secret that it has won is a candidate in a later position.
func (p *outliner) feignWin(classes []span) error {
	if !p.feigns || len(classes) == 0 {
		return nil
	}
	p.feigns = false
	p.current = slices.MaxFunc(classes, func(a, b span) int { return a.len() - b.len() })
	inGame := len(p.path) > 0
	if inGame {
		if err := p.player.Save(); err != nil {
			return err
		}
	}
	// A move reorders the secrets as it splits them, so this one works on a copy of them.
	c := p.cursor
	c.order.slots, c.path = slices.Clone(c.order.slots), slices.Clone(c.path)
	if err := c.move(); err != nil || !inGame {
		return err
	}
	return p.player.Restore()
}
