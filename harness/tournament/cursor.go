package tournament

import (
	"fmt"
	"slices"
	"time"

	"github.com/tourney/tourney/harness/internal/seat"
	"github.com/tourney/tourney/harness/record"
)

// A cursor is a player's place in its decision tree. It makes one move at a time: it asks for a probe, checks it
// against the rules, and splits the secrets into classes by their replies to it. A class is held as a span, which
// is a stretch of the cursor's array of secrets.
type cursor struct {
	*match
	player  *seat.Player
	order   order
	path    []frame // a frame for each probe so far
	current span    // the secrets that the next call is made for
}

// A frame is one position on a cursor's path, with the probe that the player has made there.
type frame struct {
	probe   string
	pending span // its classes that have not been entered, in order

	elapsed time.Duration // the player's time in a game up to here
	offList int32         // probes up to here that are on no list

	saved bool        // the player can go back to it with Restore
	known *knownProbe // nil unless another walk may pass here
	fresh bool        // no walk has been here before
}

func (c *cursor) top() *frame { return &c.path[len(c.path)-1] }

// move asks the player for its next probe in the games of the current secrets, and adds a frame
// for it. If the path is empty, it starts a game. Otherwise it first tells the player the reply
// that these secrets give to the last probe. It then sorts the secrets by their replies to the new
// probe.
func (c *cursor) move() (err error) {
	slots := c.order.slots[c.current.lo:c.current.hi]
	f := frame{pending: c.current, fresh: true}
	if len(c.path) == 0 {
		f.probe, err = c.player.First(int(c.told(int(slots[0].secret))))
	} else {
		last := c.top()
		f.elapsed, f.offList = last.elapsed, last.offList
		f.probe, err = c.player.Next(last.probe, slots[0].key.reply())
	}
	if err != nil {
		return err
	}
	for _, call := range c.player.Calls() {
		f.elapsed += call.Took
	}
	given := f.probe
	if err := c.checkProbe(&f, slots); err != nil {
		return foul(record.IllegalProbe, err.Error(), given)
	}
	for i := range slots {
		slots[i].key = c.classOf(f.probe, c.secrets[slots[i].secret])
	}
	c.order.sort(c.current)
	c.path = append(c.path, f)
	return nil
}

// checkProbe puts the probe of a new frame into the spelling of the list ("folds" it, as to lower
// case), or returns why the probe is illegal. The slots hold the secrets that are still possible.
func (c *cursor) checkProbe(f *frame, slots []slot) (err error) {
	// A word of the list is legal and folded already. Most probes are one of the few secrets that
	// are left, and comparing with those is faster than looking in the list's index.
	isSecret := slices.ContainsFunc(slots[:min(len(slots), 8)],
		func(s slot) bool { return c.secrets[s.secret] == f.probe })
	if !isSecret && !c.Rules.Listed(c.Words, f.probe) {
		if f.probe, err = c.Rules.CheckProbe(c.Words, f.probe); err != nil {
			return err
		}
		if !c.Rules.Listed(c.Words, f.probe) {
			f.offList++
		}
	}
	for i := 0; c.Rules.Hard && i < len(c.path) && err == nil; i++ {
		earlier := c.path[i].probe
		err = c.Rules.CheckHints(f.probe, earlier, c.kind.Score(earlier, c.secrets[slots[0].secret]))
	}
	return err
}

// checkLimit returns a failure if the player has used all the probes that a game allows.
func (c *cursor) checkLimit() error {
	n := len(c.path)
	if n < c.Rules.MaxProbes {
		return nil
	}
	reason := fmt.Sprintf("no win in %d probes", n)
	// A repeated probe tells the player nothing new. So if the last few are all the same, it is
	// stuck.
	const stuck = 4
	if probe := c.top().probe; n >= stuck &&
		!slices.ContainsFunc(c.path[n-stuck:], func(f frame) bool { return f.probe != probe }) {
		reason += fmt.Sprintf(": it repeats `%.80s` forever", probe)
	}
	return foul(record.ProbeLimit, reason)
}

// probes returns the probes so far.
func (c *cursor) probes() []string {
	probes := make([]string, len(c.path))
	for i := range c.path {
		probes[i] = c.path[i].probe
	}
	return probes
}

// route returns a copy of the path for another walker. The copy has no pending classes and no
// saved positions, since those stay with this cursor.
func (c *cursor) route() []frame {
	path := slices.Clone(c.path)
	for i := range path {
		path[i].pending, path[i].saved = span{}, false
	}
	return path
}
