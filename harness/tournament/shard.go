package tournament

import (
	"cmp"
	"slices"
	"time"

	"github.com/tourney/tourney/harness/internal/runner"
)

const (
	// A class is split if it has more than one in this many of the secrets. Every
	// shard repeats the probes above the cut, which are the dearest.
	minPieces = 16
	// With this many entrants for each shard, or pieces, dealing them out
	// balances well enough.
	perShard = 4
)

// plays reports whether this shard has any games of an entrant.
func (r *referee) plays(entrant int) bool {
	wholeEntrants := r.opts.Shards > r.shards
	return !wholeEntrants || entrant%r.opts.Shards == r.opts.Shard-1
}

// isDealt reports whether a secret is this shard's when secrets are dealt one
// by one. That is how an entrant without a dependable tree is divided.
func (r *referee) isDealt(secret int) bool {
	return r.shards == 1 || secret%r.shards == r.opts.Shard-1
}

// A survey is a walk of the top of the tree, which cuts the secrets into
// pieces that lie in subtrees of their own. Every shard makes the same calls
// on one fresh player, so they all get the same pieces without a word between
// them, unless the player draws on chance. To find that out, a player that is
// not known to be deterministic is surveyed twice.
type survey struct {
	*match
	earlier *survey // on another instance of the player, or nil
	limit   int     // the most secrets in a piece

	pieces []piece
	stops  []*stop
}

// A piece is a class that one shard plays.
type piece struct {
	slots []slot
	below *stop // nil for the secrets of one told length
}

// A stop is a position that the survey has passed.
type stop struct {
	secret int // one that leads here
	probes []string
	walker *walker // that stands here, if the player detaches
}

func (st *stop) sameProbes(other *stop) bool { return slices.Equal(st.probes, other.probes) }

// worthSurveying reports whether the match's shards would repeat deep work
// without a survey. A few secrets have none, and two surveys of them might
// agree by chance.
func (m *match) worthSurveying() bool {
	return m.shards > 1 && m.seats.traits.Stack && len(m.secrets) > 4*minPieces
}

// survey starts a survey on the match's first player.
func (m *match) survey(earlier *survey, alone bool) {
	slots := make([]slot, len(m.secrets))
	for i := range slots {
		slots[i].secret = int32(i)
	}
	s := &survey{match: m, earlier: earlier}
	s.limit = max(len(slots)/max(minPieces, perShard*m.shards), 1)
	o := newOrder(slots)
	(&walker{match: m, order: o, waiting: o.all(), survey: s, alone: alone}).queue()
}

// reach notes the position of the last probe, and leaves the walker only its
// large classes.
func (s *survey) reach(w *walker) (err error) {
	f := w.top()
	st := &stop{secret: int(w.order.slots[f.pending.lo].secret), probes: w.probes()}
	if s.seats.detaches {
		if st.walker, err = w.detach(span{}); err != nil {
			return err
		}
	}
	s.stops = append(s.stops, st)
	f.pending = s.sift(w.order, f.pending, st)
	return nil
}

// sift makes pieces of the classes in a span that need no further split. It
// moves the others to the front, and returns them.
func (s *survey) sift(o order, classes span, below *stop) (large span) {
	large = span{classes.lo, classes.lo}
	for classes.len() > 0 {
		class := o.firstClass(classes)
		slots := o.slots[class.lo:class.hi]
		if len(slots) <= s.limit || below != nil && slots[0].key == won {
			s.pieces = append(s.pieces, piece{slices.Clone(slots), below})
		} else {
			large.hi += copy(o.slots[large.hi:], slots)
		}
		classes.lo = class.hi
	}
	return large
}

// deal gives the pieces, largest first, each to the shard that has least. It
// returns the shard of each secret, counted from 1.
func (s *survey) deal() []int {
	owners := make([]int, len(s.secrets))
	loads := make([]int, min(s.shards, len(s.pieces)))
	bySize := slices.Clone(s.pieces)
	slices.SortStableFunc(bySize, func(a, b piece) int { return cmp.Compare(len(b.slots), len(a.slots)) })
	for _, p := range bySize {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += len(p.slots)
		for _, slot := range p.slots {
			owners[slot.secret] = lightest + 1
		}
	}
	return owners
}

// finish goes on from a whole survey, which made the given calls.
func (s *survey) finish(calls []time.Duration) {
	switch {
	case s.earlier == nil && !s.entrant.deterministic:
		if s.entrant.process {
			// A program that calls srand(time(0)) varies only from second to second.
			time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(1020 * time.Millisecond)))
		}
		s.open(false, func() { s.survey(s, false) })
	case s.earlier != nil && !slices.EqualFunc(s.earlier.stops, s.stops, (*stop).sameProbes):
		s.markVaries()
		s.playDealt()
	default:
		if resumed := s.recall(); !resumed && s.opts.Shard == 1 {
			s.heat.Count(calls...)
		}
		s.play(s.deal())
	}
}

// play walks this shard's pieces.
func (s *survey) play(owners []int) {
	// The secrets that each walker gets, where nil stands for the root.
	var starts []*walker
	parts := make(map[*walker][]slot)
	size := 0
	for _, p := range s.pieces {
		if owners[p.slots[0].secret] != s.opts.Shard {
			continue
		}
		var start *walker
		if p.below != nil {
			start = p.below.walker
		}
		if _, ok := parts[start]; !ok {
			starts = append(starts, start)
		}
		size += len(p.slots)
		parts[start] = append(parts[start], slices.DeleteFunc(p.slots, func(slot slot) bool { return !s.unplayed(int(slot.secret)) })...)
	}
	s.heat.Expect(size)

	for _, st := range s.stops {
		p := s.positions.keepGame(st.secret, st.probes)
		if st.walker != nil {
			st.walker.top().position, st.walker.top().fresh = p, false
		}
	}
	o := newOrder(make([]slot, size))
	part := span{}
	for _, w := range starts {
		part = span{part.hi, part.hi + copy(o.slots[part.hi:], parts[w])}
		if w == nil {
			w = &walker{match: s.match, waiting: part}
		} else {
			w.top().pending = part
		}
		w.order = o
		w.queue()
	}
}

// fail deals with a fault in the survey that w made.
func (s *survey) fail(w *walker, f *runner.Fault) {
	if f.Retime {
		s.open(false, func() { s.survey(s.earlier, true) })
		return
	}
	// The fault counts even if it does not come again, for then the other
	// shards have divided the secrets otherwise, and the parts make no whole.
	secrets := w.currentSecrets()
	failure := s.failure(f, slices.Min(secrets), w.probes())
	if s.opts.KeepGoing && !f.Final {
		s.heat.Lose(0, failure)
		s.playDealt()
		return
	}
	s.countFault(f)
	s.heat.Lose(0, failure, slices.DeleteFunc(secrets, func(secret int) bool {
		return !s.isDealt(secret) || !s.unplayed(secret)
	})...)
}
