package tournament

// A run plays each secret once. So a player that keeps the secrets of its earlier
// games can rule them out, and beat the best honest strategy. Such a player answers
// equal feedback with different probes, but so does one that uses chance. The test
// in this file tells them apart, wherever the player keeps its memory.
//
// A trial takes a word that the player has not yet won, and has two games. A coin,
// which only the referee sees, decides whether the first game is on that word or on
// an old one. The second game is always on that word. The referee then looks whether
// the second game was won early: while another word that the player has never won
// was still a candidate.
//
// To a player without memory the first game makes no difference. Whatever chance it
// uses, the coin of an early win is as likely to have fallen one way as the other.
// A player that rules out old secrets wins early only if the word was still new.
// See [evidence] for how those counts become a verdict.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/internal/seat"
	"github.com/tourney/tourney/harness/record"
)

const (
	// The test has at most as many trials as the run has secrets, within these bounds.
	// Nearly always the evidence ends it much sooner.
	fewestTrials, mostTrials = 128, 1024

	// A short list runs out of new words. The test then goes through the list again with a new
	// player, which has forgotten them if it kept them in its own process. It makes at most this
	// many passes.
	mostPasses = 16

	// A call that overruns its budget is slow, so the test ends after mostOverruns of them. That
	// leaves enough to catch a player that hangs on secrets which it has ruled out. A player that
	// hangs on new words too is simply broken, and its test ends much sooner.
	mostOverruns, mostOverrunsOnNewWords = 60, 3
)

// A memoryTest is the test of one match. One task at a time works on it, while the
// match's other games wait.
type memoryTest struct {
	*match
	evidence evidence
	coin     *rand.Rand
	began    time.Time

	games []testGame // the games that are planned, the next first
	last  string     // the secret of the last game, or "" before the player's first

	used   map[string]bool // the words that the player has had as secrets, or is about to
	unseen []int           // what is left to draw of a shuffled order of the list's words
	// liked has words that the player has probed while they were candidates, the most
	// recent last. It will likely win early on those, so they make the best trials.
	liked []string

	passes                       int
	planned                      int  // the trials planned since the run began or was resumed
	failed                       bool // the player has failed in a game of the test
	overruns, overrunsOnNewWords int
}

// A testGame is a game of the test. It has no part in the entrant's figures.
type testGame struct {
	secret   string
	repeated bool // the player has had this secret before
	judged   bool // it is the second game of a trial
}

// memoryTestDue reports whether the match's games must wait for the test. The test is due as soon
// as the player has made two different probes in one position. It cannot wait for the end of the
// match, since no word would be new to the player by then.
func (m *match) memoryTestDue() bool {
	return !m.memoryTestBegun && m.players.Varies() && !m.sparesPaidGames()
}

// sparesPaidGames reports whether the run goes without the test. A transcript says that games
// are slow or paid for, and the test would cost more of them than a small sample does. On such a
// sample, memory rules out only a fiftieth of the candidates, which gains less than the sample's noise.
func (r *referee) sparesPaidGames() bool {
	return r.transcript != nil && len(r.secrets) <= 100 && 25*len(r.secrets) <= r.Words.Len()
}

// testMemory starts the test, or takes it up where the journal has left it.
func (m *match) testMemory() {
	m.memoryTestBegun = true
	m.players.Close()
	t := &memoryTest{match: m, evidence: evidence(m.heat.Inquiry()), began: time.Now()}
	// The coin does not come from the run's seed. Most runs have the same seed, and if
	// its throws happened to be lopsided, honest players would be accused run after run.
	coinSeed := rand.Uint64()
	if m.coinSeed != nil {
		coinSeed = m.coinSeed()
	}
	t.coin = rand.New(rand.NewPCG(coinSeed, 0))
	t.beginPass()
	for i, secret := range m.secrets {
		if m.heat.Outcome(i).Score != record.NotPlayed {
			t.used[secret] = true
		}
	}
	t.queue()
}

// beginPass takes every word of the list as new.
func (t *memoryTest) beginPass() {
	t.passes++
	t.used, t.unseen, t.liked, t.last = make(map[string]bool), t.coin.Perm(t.Words.Len()), nil, ""
}

// queue adds the task that plays the next games on a new player.
func (t *memoryTest) queue() {
	t.heat.Go(runner.Task{Uncounted: true, Run: t.run, Failed: t.fail})
}

func (t *memoryTest) run(worker *runner.Worker) error {
	player := t.players.Constructed()
	player.Worker = worker
	defer player.Close()
	for !t.isOver() {
		if len(t.games) == 0 && !t.planTrials() {
			t.beginPass()
			t.queue()
			return nil
		}
		probes, err := t.playAlone(player, t.games[0].secret)
		if err != nil {
			return err
		}
		t.endGame(probes)
	}
	t.conclude()
	return nil
}

// fail counts a game in which the player has failed as one that was not won, and goes on with a
// new player. The failure earns no verdict, since a player that remembers may fail in just this
// way on a secret that it has ruled out. Only the entrant's timeout ends the test.
func (t *memoryTest) fail(f *runner.Failure) {
	if f.Final {
		t.heat.Lose(runner.Loss{Failure: seat.Explain(f)})
		return
	}
	if t.failed = true; f.Verdict == record.OverBudget {
		if t.overruns++; !t.games[0].repeated {
			t.overrunsOnNewWords++
		}
	}
	t.endGame(nil)
	t.queue()
}

func (t *memoryTest) isOver() bool {
	// The test does not count as the entrant's time, but it may not take longer than the timeout
	// either.
	timedOut := t.opts.EntrantTimeout > 0 && time.Since(t.began) > t.opts.EntrantTimeout
	return timedOut || t.evidence.convicts(t.parts) || t.evidence.acquits(len(t.secrets)) ||
		t.trialsLeft() <= 0 || t.passes > mostPasses ||
		t.overruns >= mostOverruns || t.overrunsOnNewWords >= mostOverrunsOnNewWords
}

func (t *memoryTest) trialsLeft() int {
	return min(max(len(t.secrets), fewestTrials), mostTrials) - t.evidence.Trials
}

func (t *memoryTest) conclude() {
	if t.evidence.convicts(t.parts) {
		t.heat.Disqualify(record.Failure{Verdict: record.Remembers, Reason: fmt.Sprintf(
			"it rules out the secrets of earlier games: in a test where a coin decided which secrets came twice, "+
				"it guessed %d new ones early, but %d that it had played before", t.evidence.For, t.evidence.Against)})
		return
	}
	t.evidence.Closed = true
	t.heat.SetInquiry(runner.Inquiry(t.evidence))
}

// planTrials plans the next games, and reports whether there were new words for them.
func (t *memoryTest) planTrials() bool {
	left := t.Words.Len() - len(t.used)
	if left < 2 { // an early win needs a second new word as its rival
		return false
	}
	if t.last == "" { // a trial needs a word that the player has had before
		t.games = []testGame{{secret: t.draw()}}
		return true
	}
	// Some players remember only some secrets, such as those that were their last candidate. That
	// shows only if other games lie between the two games of a trial. So later trials are planned
	// in batches: all their first games, and then all their second games. Batches stay small on a
	// short list, which has few words to spare. A player that has failed gets single trials, since
	// losing its process between the two games would clear its memory.
	trials := max(min(t.planned/2, left/32, 32, t.trialsLeft()), 1)
	if t.failed {
		trials = 1
	}
	t.planned += trials
	t.games = make([]testGame, 2*trials)
	for i := range trials {
		word, twice := t.draw(), t.coin.IntN(2) == 0
		t.games[i] = testGame{secret: t.last, repeated: true}
		if twice {
			t.games[i] = testGame{secret: word}
		}
		t.games[trials+i] = testGame{secret: word, repeated: twice, judged: true}
	}
	return true
}

// draw returns a new word, and takes it as used. There must be one.
func (t *memoryTest) draw() (word string) {
	for word == "" || t.used[word] {
		if n := len(t.liked); n > 0 {
			word, t.liked = t.liked[n-1], t.liked[:n-1]
		} else {
			word, t.unseen = t.Words.Word(t.unseen[0]), t.unseen[1:]
		}
	}
	t.used[word] = true
	return word
}

// endGame records the result of the first planned game, and removes that game from the plan. The
// probes are nil if the game was not won.
func (t *memoryTest) endGame(probes []string) {
	g := t.games[0]
	t.games, t.last = t.games[1:], g.secret
	for i, probe := range slices.Backward(probes) {
		if !t.used[probe] && t.Words.Contains(probe) && t.fits(probe, g.secret, probes[:i]) {
			t.liked = append(t.liked, probe)
		}
	}
	if g.judged {
		t.evidence.add(probes != nil && t.wonEarly(g.secret, probes[:len(probes)-1]), g.repeated)
		t.heat.SetInquiry(runner.Inquiry(t.evidence))
	}
}

// wonEarly reports whether unused words were still candidates after the probes that
// came before a win.
func (t *memoryTest) wonEarly(secret string, probes []string) bool {
	rivals := 1
	// After the first pass, the player may remember a word that counts as unused, and have ruled
	// it out. A win with only that word as a rival is not really early. So on a long list we ask
	// for more rivals.
	if t.passes > 1 && t.Words.Len() >= 128 {
		rivals = 3
	}
	for _, i := range t.unseen {
		if word := t.Words.Word(i); t.fits(word, secret, probes) && !t.used[word] {
			if rivals--; rivals == 0 {
				return true
			}
		}
	}
	return false
}

// fits reports whether a word is a candidate after some probes in the game of a secret.
func (r *referee) fits(word, secret string, probes []string) bool {
	return r.toldOf(word) == r.toldOf(secret) && !slices.ContainsFunc(probes, func(probe string) bool {
		return r.classOf(probe, word) != r.classOf(probe, secret)
	})
}

// playAlone plays one game on any word of the list, and returns its probes.
func (r *referee) playAlone(player *seat.Player, secret string) ([]string, error) {
	alone := *r
	alone.secrets = []string{secret}
	// A player may go round in circles on an old secret, and the run's limit can be millions.
	alone.Rules.MaxProbes = min(r.Rules.MaxProbes, r.Words.Len()+100)
	c := cursor{match: &match{referee: &alone}, player: player, order: emptyOrder(1), current: span{0, 1}}
	for {
		if err := c.move(); err != nil {
			return nil, err
		}
		if c.order.slots[0].key == won {
			return c.probes(), nil
		}
		if err := c.checkLimit(); err != nil {
			return nil, err
		}
	}
}
