package explain

// This file works out the reference's totals at the positions that reviewed games pass.

import (
	"context"
	"sync/atomic"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
)

// maxRemembered is roughly the most bytes that a judge keeps of earlier games.
const maxRemembered = 32 << 20

// A Judge reviews games one at a time, and remembers the positions that they share.
// Its memory is bounded, however many games there are. It is not safe for concurrent use.
type Judge struct {
	*Reference
	jobs       int
	starts     map[int]*position // by the length that the player is told, or 0
	remembered int               // bytes, roughly
	widened    *Judge            // for the list with the last secret that it lacked, or nil
}

// A position holds what the reference makes of some candidates.
type position struct {
	candidates []int32
	player     game.Player  // the reference, which has learned the way here; it is only ever forked
	probe      string       // the reference's
	total      atomic.Int64 // the probes that the reference takes from here, over all candidates
	outcomes   map[choice]*outcome
}

func (p *position) mean() float64 { return float64(p.total.Load()) / float64(len(p.candidates)) }

// A choice is a probe that got a reply. An illegal one cannot win.
type choice struct {
	probe   string
	illegal bool
}

// An outcome is what follows from a choice at a position.
type outcome struct {
	total int // over all candidates: the probe itself, and then the reference's probes
	next  map[game.Reply]*position
}

// NewJudge has the reference play every secret. It, and the judge, use up to jobs
// goroutines, at least 1, and no result depends on how many.
func (r *Reference) NewJudge(ctx context.Context, jobs int) (*Judge, error) {
	j := &Judge{Reference: r, jobs: jobs, starts: make(map[int]*position)}
	for id := range int32(r.Words.Len()) {
		length := r.told(r.Words.Word(int(id)))
		if j.starts[length] == nil {
			j.starts[length] = new(position)
		}
		j.starts[length].candidates = append(j.starts[length].candidates, id)
	}
	v, ctx := r.newPlayout(ctx, jobs)
	for length, start := range j.starts {
		v.jobs.Go(func() error {
			p, err := r.begin(ctx, length)
			if err != nil {
				return err
			}
			return v.settle(ctx, start, p)
		})
	}
	return j, r.blame(v.jobs.Wait())
}

// Mean returns the reference's mean number of probes over all secrets.
func (j *Judge) Mean() float64 {
	var total int64
	for _, start := range j.starts {
		total += start.total.Load()
	}
	return float64(total) / float64(j.Words.Len())
}

// settle fills in a position that has only its candidates. p has learned the way there.
func (v playout) settle(ctx context.Context, at *position, p game.Player) (err error) {
	at.player = p
	if at.probe, err = p.GenerateProbeWord(ctx); err != nil {
		return err
	}
	return v.playOut(ctx, p, at.probe, at.candidates, 1, func(_ int32, probes int) { at.total.Add(int64(probes)) })
}

// outcomeOf returns what follows from a choice at a position.
func (j *Judge) outcomeOf(ctx context.Context, at *position, c choice) (*outcome, error) {
	if known := at.outcomes[c]; known != nil {
		return known, nil
	}
	o := &outcome{total: len(at.candidates), next: make(map[game.Reply]*position)}
	won, classes := j.split(c.probe, at.candidates)
	if c.illegal {
		won, classes = nil, j.classesOf(c.probe, at.candidates)
	}
	// A probe that tells nothing leaves the position as it is, unless its hints bind later probes.
	// If it is the reference's own, the reference must get past it.
	if won == nil && len(classes) == 1 && (c.illegal || !j.Rules.Hard && c.probe != at.probe) {
		o.total, o.next[classes[0].reply] = o.total+int(at.total.Load()), at
		return o, nil
	}

	v, ctx := j.newPlayout(ctx, j.jobs)
	for _, class := range classes {
		next := &position{candidates: class.members}
		o.next[class.reply] = next
		v.jobs.Go(func() error {
			p, err := j.afterChoice(ctx, at.player, c, class.reply)
			if err != nil {
				return err
			}
			return v.settle(ctx, next, p)
		})
	}
	if err := v.jobs.Wait(); err != nil {
		return nil, j.blame(err)
	}
	for _, next := range o.next {
		o.total += int(next.total.Load())
	}
	if at.outcomes == nil {
		at.outcomes = make(map[choice]*outcome)
	}
	at.outcomes[c] = o
	j.remembered += 600 + len(c.probe) + 600*len(classes) + 24*len(at.candidates)
	return o, nil
}

// afterChoice returns a copy of p that knows the reply to a choice. A player cannot learn from
// an illegal probe in the usual way, so it is told which candidates remain, if it can use that.
func (j *Judge) afterChoice(ctx context.Context, p game.Player, c choice, reply game.Reply) (game.Player, error) {
	if !c.illegal {
		return j.after(ctx, p, Move{c.probe, reply})
	}
	p, err := goplayer.Fork(p)
	if narrower, ok := p.(goplayer.Narrower); ok {
		narrower.Narrow(func(word string) bool { return j.Rules.Kind().Score(c.probe, word) == reply })
	}
	return p, err
}

// forgetIfFull drops all that earlier games have left, once that is too much.
func (j *Judge) forgetIfFull() {
	if j.remembered > maxRemembered {
		for _, start := range j.starts {
			start.outcomes = nil
		}
		j.remembered = 0
	}
}
