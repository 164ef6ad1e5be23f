package tournament

// A walk of the tree passes no position twice, so it cannot see whether the
// player draws on chance or the clock. The review after a match's games can: it
// has a fresh player repeat a few of them, those of the witnesses.

import (
	"maps"
	"slices"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/record"
)

// witnessCount is enough to catch chance that shows in one game of five, all
// but once in a thousand runs.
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

// review holds the probes of a fresh player against the known ones. It gets them
// as an outline that goes down to single secrets.
func (m *match) review() {
	solved := slices.DeleteFunc(slices.Sorted(maps.Keys(m.witnesses)), func(s int) bool { return m.heat.Outcome(s).Score <= 0 })
	stranger := m.players.Stranger()
	if stranger == nil || len(solved) == 0 {
		return
	}
	m.players.Close()
	p := m.newOutliner(stranger, solved, 0)
	p.feigns = true
	m.heat.Go(runner.Task{
		// A process must start in another second than the first one did. Behind
		// all other entrants, it seldom has to wait for that.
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
				m.players.MarkVaries() // it has won these games before
			}
		},
	})
}

// feignWin asks for the probe of the largest of some classes, gives no feedback, and
// goes back. It does so once in a review. To the player that looks like a won game, so
// one that rules out won secrets will say another probe when the review comes there.
// It would not be seen to vary otherwise, if no won secret fits a later position.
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
	// A move splits the secrets, so it gets a copy of their order.
	c := p.cursor
	c.order.slots, c.path = slices.Clone(c.order.slots), slices.Clone(c.path)
	if err := c.move(); err != nil || !inGame {
		return err
	}
	return p.player.Restore()
}
