package solvers

import (
	"context"
	"slices"

	"github.com/tourney/tourney/game/plan"
)

// A hurrier is the player inventor with the option goal=worst. Its deadline is a number of probes within which most
// games can be won. It first tries to keep every game within the deadline. It saves probes on average only where
// that takes no game past the deadline.
type hurrier struct {
	*inventor
	deadline int
}

// deadlineSample is how many games are played quickly to set the deadline.
const deadlineSample = 200

// newHurrier sets the deadline to the number of probes within which nine in ten games of a sample are won, or to
// the rules' limit if that is less.
func newHurrier(ctx context.Context, v *inventor) (*hurrier, error) {
	sample := v.sampler.draw(v.index.Secrets(), deadlineSample)
	sampled := func(candidates []int32) (n int) {
		for _, id := range candidates {
			if _, ok := slices.BinarySearch(sample, id); ok {
				n++
			}
		}
		return n
	}
	// Each round of the loop below makes one more probe in all the sampled games.
	// Positions holds their sets of candidates, and open counts the games that are not yet
	// won.
	positions := [][]int32{v.index.Secrets()}
	if v.config.Rules.TellLength {
		positions = v.index.ByLength(positions[0])
	}
	h := &hurrier{inventor: v}
	for open := len(sample); open > len(sample)/10 && h.deadline < v.config.Rules.MaxProbes; h.deadline++ {
		var next [][]int32
		open = 0
		for _, candidates := range positions {
			if sampled(candidates) == 0 {
				continue
			}
			probes, _, err := v.invent(ctx, candidates, v.config.Seed, 1, playOutSteps)
			if err != nil {
				return nil, err
			}
			for _, class := range v.index.Split(probes[0], candidates) {
				next, open = append(next, class.Members), open+sampled(class.Members)
			}
		}
		positions = next
	}
	return h, nil
}

func (h *hurrier) choose(ctx context.Context, at position) (*plan.Plan, error) {
	left := h.deadline - at.turn
	if left < 2 || settled(h.index, at) {
		return h.inventor.choose(ctx, at)
	}
	best, onTime, err := newRepair(h.inventor, at).run(ctx, at, left)
	if err != nil || !onTime {
		return best, err
	}
	at.known = best
	if cheaper, err := h.inventor.choose(ctx, at); err != nil || cheaper.Longest <= left {
		return cheaper, err
	}
	return best, nil
}
