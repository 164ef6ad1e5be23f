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

// A match is the referee's side of a heat: what the walkers of one entrant
// share in one round.
type match struct {
	*referee
	entrant   *loadedEntrant
	heat      *runner.Heat
	players   *seat.Pool
	known     knownProbes
	witnesses map[int]bool // the secrets whose games the review repeats, until it has begun

	// memoryTested says that the test of the player's memory has begun, or is not
	// this match's to make. While it is due, walkers wait in parked.
	memoryTested bool
	parking      sync.Mutex
	parked       []*walker

	// opening has the key of each secret before its game. Secrets of one key
	// begin their games together.
	opening []key
	// part is, in a shard that has an outline, the number of the stop from which each
	// secret is walked, or 0 for the start. The order of play goes by that first.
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
	h.Killable, h.KeepTexts, h.OnEnd, h.Follows = seat.Spawns(m.entrant.source), r.Games, m.end, m.follows
	if m.entrant.unbuilt != nil {
		m.forfeit(&runner.Failure{Err: m.entrant.unbuilt}, m.allSecrets(), nil)
		return
	}
	// The first round gives the entrant's figures. The single game of Play gives none.
	m.memoryTested = h.Round > 0 || r.single || h.Inquiry().Closed
	if h.Varies() { // by the journal
		m.players.MarkVaries()
	}
	h.Go(m.open())
	h.Then(m.proceed)
}

// proceed starts the next stage of the match, whenever all its tasks have ended.
func (m *match) proceed() {
	goesOn := m.opening != nil && !m.heat.Ending()
	switch {
	case goesOn && m.memoryTestDue():
		m.testMemory()
	case len(m.parked) > 0:
		// After a fatal loss there is no test, but the games before the loss are still played.
		m.memoryTested = true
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

// openingKeys groups the secrets by what the player is told of them. For one
// that takes them one by one, it gives each a key of its own, in a shuffled
// order: in list order, one game would give away the next secret.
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

// playDealt plays all secrets, or in a shard every so many.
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

// recall remembers the positions of the games in the journal, whose calls have
// been counted, and reports whether there are any.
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

// follows reports whether the order of play has a secret after the first of a
// loss: whether it takes a later class where their games part ways.
func (m *match) follows(secret int, l runner.Loss) bool {
	if m.opening == nil || len(l.Items) == 0 {
		return false // the loss came before any walk
	}
	lost := l.Items[0]
	order := cmp.Or(cmp.Compare(m.part[int32(secret)], m.part[int32(lost)]), cmp.Compare(m.opening[secret], m.opening[lost]))
	for _, probe := range l.Probes {
		order = cmp.Or(order, cmp.Compare(m.classOf(probe, m.secrets[secret]), m.classOf(probe, m.secrets[lost])))
	}
	return order > 0
}

// end closes the match's players. After the entrant's last, it gives the heat,
// and so the journal, what the source has found out on the way.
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
		// It belongs to no secret, and yields to any failure that does.
		m.heat.Lose(runner.Loss{Failure: record.Failure{Verdict: f.Verdict, Reason: f.Reason}, Contained: true})
	}
}
