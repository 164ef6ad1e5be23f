package tournament

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/seed"
	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/internal/seat"
	"github.com/tourney/tourney/harness/record"
)

// A match is one entrant's part of one round, as the referee sees it. It holds what the entrant's
// walkers share. The runner's side of the same thing is the heat.
type match struct {
	*referee
	entrant *loadedEntrant
	heat    *runner.Heat
	players *seat.Pool
	known   knownProbes
	// Witnesses are the secrets that are played again after the games, to see whether the player uses chance
	// (review.go). The field is nil once that review has begun.
	witnesses map[int]bool

	// memoryTestBegun says that the test of whether the player remembers earlier games (memory.go) has begun, or
	// that this match needs none. The test is called for as soon as the player makes two different probes in one
	// position. From then on, walkers begin no new game, and wait in parked until the test is over.
	memoryTestBegun bool
	parking         sync.Mutex
	parked          []*walker

	// opening has the key by which each secret is grouped before the first probe. The games of
	// secrets with the same key begin together: see [match.openingKeys].
	opening []key
	// part is set only in a shard that divides the tree by an outline (shard.go). For each secret
	// it has the number, from 1, of the outline's stop at which its walk begins, or 0 for the
	// start of the game. Secrets with a lower number are played first.
	part map[int32]int
}

// begin starts the match of a heat.
func (r *referee) begin(h *runner.Heat) {
	if !r.plays(h.Entrant) {
		h.Expect(0)
		return
	}
	m := &match{referee: r, entrant: r.entrants[h.Entrant], heat: h}
	m.players = seat.NewPool(m.entrant.source, r.playerConfig(h.Note), h)
	m.known = knownProbes{referee: r, onDifference: m.players.MarkVaries, edges: make(map[edge]*knownProbe)}
	h.Killable, h.OnEnd, h.Follows = seat.Spawns(m.entrant.source), m.end, m.follows
	h.KeepTexts = r.Games || r.transcript != nil
	if m.entrant.unbuilt != nil {
		m.forfeit(&runner.Failure{Err: m.entrant.unbuilt}, m.allSecrets(), nil)
		return
	}
	// Only the first round needs the memory test, since its games give the entrant's figures. The
	// single game of Play needs none, and neither does a resumed run whose test is over.
	m.memoryTestBegun = h.Round > 0 || r.single || h.Inquiry().Closed
	if h.Varies() { // the journal of a resumed run says so
		m.players.MarkVaries()
	}
	h.Go(m.open())
	h.Then(m.proceed)
}

// proceed is called whenever all tasks of the match have ended, and starts its next stage, if
// there is one: the memory test, the games that have waited for that test, or the review for
// chance (review.go).
func (m *match) proceed() {
	goesOn := m.opening != nil && !m.heat.Ending()
	switch {
	case goesOn && m.memoryTestDue():
		m.testMemory()
	case len(m.parked) > 0:
		// If a failure is ending the entrant's round, there is no memory test. But the waiting games that come
		// before the failed one are still played.
		m.memoryTestBegun = true
		parked := m.parked
		m.parked = nil
		for _, w := range parked {
			w.queue()
		}
	case goesOn && m.witnesses != nil:
		m.review()
		m.witnesses = nil
	default:
		return
	}
	m.heat.Then(m.proceed)
}

// playerConfig returns all that a player may know.
func (r *referee) playerConfig(onNote func(string)) game.Config {
	return game.Config{
		Words: r.Words, Rules: r.Rules, Seed: seed.Player(r.opts.Seed),
		Kernel: r.Kernel, SetupBudget: r.opts.SetupBudget, OnNote: onNote,
	}
}

// open returns the task that constructs the first player, and then starts the games.
func (m *match) open() runner.Task {
	return runner.Task{
		Run: func(w *runner.Worker) error {
			if err := m.players.Open(w); err != nil {
				return err
			}
			m.opening = m.openingKeys()
			if m.worthOutlining() {
				m.heat.Go(m.outlineShard(m.players.Player(), nil))
			} else {
				m.playDealt()
			}
			return nil
		},
		Failed: func(f *runner.Failure) { m.forfeit(f, m.allSecrets(), nil) },
		Again:  m.open,
	}
}

// openingKeys returns, for each secret, the key that groups it before the first probe. For a
// player that can go back to earlier positions, that is the length that it is told, or 0. Any
// other player takes the secrets one by one, so each gets a key of its own. Their order is
// shuffled, since in list order one game would give away the next secret.
func (m *match) openingKeys() []key {
	keys := make([]key, len(m.secrets))
	if m.players.Branches() {
		for secret := range keys {
			keys[secret] = m.told(secret)
		}
		return keys
	}
	for place, secret := range runner.Shuffled(m.opts.Seed, "order", len(keys)) {
		keys[secret] = key(place)
	}
	m.known.keepAll = true
	return keys
}

// playDealt starts the walk of all secrets, or in one of n shards, of every nth secret.
func (m *match) playDealt() {
	if m.parts > 1 {
		m.known.dealt, m.known.keepAll = true, true
	}
	m.recall()
	secrets := slices.DeleteFunc(m.allSecrets(), func(s int) bool { return !m.isDealt(s) })
	m.heat.Expect(len(secrets))
	m.planReview(secrets)
	o := m.newOrder(slices.DeleteFunc(secrets, func(s int) bool { return !m.unplayed(s) }))
	m.newWalker(o, o.all()).queue()
}

// newOrder returns secrets in the order in which their games begin.
func (m *match) newOrder(secrets []int) order {
	o := emptyOrder(len(secrets))
	for i, secret := range secrets {
		o.slots[i].secret = int32(secret)
	}
	o.sort(m.reopen(o, o.all()))
	return o
}

// reopen gives the secrets of a span their opening keys, so that their games
// can begin again, and returns it.
func (m *match) reopen(o order, s span) span {
	for i := s.lo; i < s.hi; i++ {
		o.slots[i].key = m.opening[o.slots[i].secret]
	}
	return s
}

func (m *match) unplayed(secret int) bool {
	return !m.opts.Resume || m.heat.Outcome(secret).Score == record.NotPlayed
}

// recall enters the games from the journal into the known positions, so that their calls are not
// counted again. It reports whether the journal has any result of this match.
func (m *match) recall() (resumed bool) {
	for secret := range m.secrets {
		if m.unplayed(secret) {
			continue
		}
		if o := m.heat.Outcome(secret); o.Score > 0 {
			m.known.keepGame(secret, strings.Split(o.Text, m.separator()))
		}
		resumed = true
	}
	return resumed
}

// follows reports whether a single worker would play a secret after the first secret of a loss. It
// compares their parts, then their opening keys, and then their classes under each probe of the
// lost game. The first difference decides.
func (m *match) follows(secret int, l runner.Loss) bool {
	if m.opening == nil || len(l.Items) == 0 {
		return false // the loss came before any walk
	}
	lost := l.Items[0]
	order := cmp.Or(cmp.Compare(m.part[int32(secret)], m.part[int32(lost)]),
		cmp.Compare(m.opening[secret], m.opening[lost]))
	for _, probe := range l.Probes {
		order = cmp.Or(order, cmp.Compare(m.classOf(probe, m.secrets[secret]), m.classOf(probe, m.secrets[lost])))
	}
	return order > 0
}

// end closes the match's players. After the entrant's last match, it also closes their source, and
// passes what that has found out, such as the peak of memory, to the heat and so to the journal.
func (m *match) end(last bool) {
	m.players.Close()
	if !last {
		return
	}
	findings := m.entrant.close()
	m.heat.CountMemory(findings.MemoryBytes)
	for _, note := range findings.Notes {
		m.heat.Note(note)
	}
	if f := findings.Fault; f != nil {
		// This fault belongs to no secret. If the entrant has also lost a secret, that failure is
		// reported.
		m.heat.Lose(runner.Loss{Failure: record.Failure{Verdict: f.Verdict, Reason: f.Reason}, Contained: true})
	}
}
