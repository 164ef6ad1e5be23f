package solvers

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
	"github.com/tourney/tourney/solvers/internal/anneal"
)

// For each unit of the player's option effort, a repair does at most repairWork units of work, which is how package
// anneal estimates its time. The other constant limits its tries in a row that gain nothing.
const (
	repairWork     = 50_000_000
	repairPatience = 48
)

// A repair is one turn's search for a plan with fewer late games. A game is late if it
// takes more probes than are left before the deadline. The repair invents probe after
// probe, and builds the whole decision tree that follows each, its play-out. The words
// that were late in one try weigh more in the search for the next probe, which steers that
// probe towards telling them apart.
//
// Plans are compared by their lateness. The first late probe of a game adds 1 to that, and
// each further one four times as much as the one before, up to 256.
type repair struct {
	*inventor
	random *rand.Rand
	work   int64   // the work that the repair may still do
	late   []int32 // the late words that the last try came upon
}

func newRepair(v *inventor, at position) *repair {
	return &repair{inventor: v, random: rand.New(rand.NewPCG(at.seed, 0)),
		work: int64(v.effort*shareOfWork(v.config, at)) * repairWork}
}

// run returns the least late plan that it finds, which is no worse than the one
// that the position came with, and whether all its games are on time.
func (r *repair) run(ctx context.Context, at position, left int) (best *plan.Plan, onTime bool, err error) {
	best, least := at.known, math.MaxInt
	if best != nil {
		least = r.lateness(best, at.candidates, left)
	}
	var heavy *weighted
	for inVain := 0; least > 0 && inVain < r.effort*repairPatience && r.work > 0; inVain++ {
		var probe string
		if left == 2 {
			// At most one probe can follow this one in time. So a game is on time only if its word is alone in its
			// class, and no word needs more weight than another.
			probe, err = r.plainProbe(ctx, at.candidates, stepsPerEffort)
		} else {
			if heavy == nil {
				heavy = r.weigh(at.candidates, left)
			}
			heavy.stress(r.late)
			// A longer play-out is worth a longer search.
			probe, err = r.weightedProbe(ctx, heavy, 4*playOutSteps*min(left-2, 4))
		}
		if err != nil {
			return nil, false, err
		}

		r.late = r.late[:0]
		p, lateness, err := r.play(ctx, at.candidates, probe, left, least)
		switch {
		case err != nil:
			return nil, false, err
		case p == nil && best == nil:
			return &plan.Plan{Probe: probe}, false, nil // the set is too large to play out
		case p == nil:
		case lateness < least:
			best, least, inVain = p, lateness, -1
		case p.Total < best.Total:
			best = p
		}
	}
	return best, least == 0, nil
}

// play returns the play-out of a probe and its lateness. It returns no plan if
// that would exceed limit, or if the work runs out.
func (r *repair) play(
	ctx context.Context, candidates []int32, probe string, left, limit int,
) (p *plan.Plan, lateness int, err error) {
	classes := r.index.Split(probe, candidates)
	if len(classes) == 1 && len(classes[0].Members) == len(candidates) { // it tells nothing
		return r.play(ctx, candidates, r.config.Words.Word(int(candidates[0])), left, limit)
	}
	// The largest classes are the likeliest to be late, which ends a bad try early.
	slices.SortStableFunc(classes, func(a, b kernel.Class) int { return cmp.Compare(len(b.Members), len(a.Members)) })
	p, lateness = plan.Start(probe, len(candidates)), r.charge(candidates, left)
	for _, class := range classes {
		if lateness > limit || r.work <= 0 {
			return nil, 0, nil
		}
		// Weights are used only for a class so large that halving it with each probe would
		// not finish in time.
		if left > 3 && len(class.Members) > 1<<min(left-1, 30) {
			probe, err = r.weightedProbe(ctx, r.weigh(class.Members, left-1), playOutSteps)
		} else {
			probe, err = r.plainProbe(ctx, class.Members, playOutSteps)
		}
		if err != nil {
			return nil, 0, err
		}
		next, more, err := r.play(ctx, class.Members, probe, left-1, limit-lateness)
		if next == nil {
			return nil, 0, err
		}
		p.Add(class.Reply, next)
		lateness += more
	}
	if lateness > limit {
		return nil, 0, nil
	}
	return p, lateness, nil
}

// lateness returns the lateness of a whole plan for the candidates, with left probes to
// the deadline.
func (r *repair) lateness(p *plan.Plan, candidates []int32, left int) int {
	if p.Longest <= left {
		return 0
	}
	sum := r.charge(candidates, left)
	for _, class := range r.index.Split(p.Probe, candidates) {
		sum += r.lateness(p.After(class.Reply), class.Members, left-1)
	}
	return sum
}

// charge returns what one probe, made in the games of all these candidates, adds to the
// lateness. If it is their first late probe, it adds them to r.late.
func (r *repair) charge(candidates []int32, left int) int {
	if left > 0 {
		return 0
	}
	if left == 0 {
		r.late = append(r.late, candidates...)
	}
	return len(candidates) << min(-2*left, 8)
}

// plainProbe invents a probe that saves probes on average.
func (r *repair) plainProbe(ctx context.Context, candidates []int32, steps int) (string, error) {
	probes, work, err := r.invent(ctx, candidates, r.random.Uint64(), 1, steps)
	if err != nil {
		return "", err
	}
	r.work -= work
	return probes[0], nil
}

// weightedProbe invents a probe that spreads the weight of the candidates evenly over its
// classes.
func (r *repair) weightedProbe(ctx context.Context, w *weighted, steps int) (string, error) {
	start := r.random.IntN(len(w.candidates))
	probe := w.set.Spread(ctx, w.weights, start, steps, r.random)
	r.work -= w.set.TakeWork()
	if r.config.Rules.Fold(probe) != probe || probe == "" {
		probe = r.config.Words.Word(int(w.candidates[start]))
	}
	return probe, ctx.Err()
}

// A weighted is some candidates, each with a weight for how hard it is to find.
type weighted struct {
	set        *anneal.Set
	candidates []int32
	// Base has each candidate's weight by its length alone. Weights adds to that for the candidates that were late
	// in earlier tries.
	base, weights []int32
}

// weigh gives a sample of the candidates weights by their length. A short word has few
// possible replies, so it is harder to tell from others, and weighs more. As a rule of
// thumb, one probe tells apart replies^(3/4) words. A word's weight is inversely
// proportional to how many words the probes between this one and the winning one, three at
// most, can tell apart.
func (r *repair) weigh(candidates []int32, left int) *weighted {
	w := &weighted{candidates: r.sampler.draw(candidates, searchSample)}
	// Words of one or two symbols are too few to crowd a class.
	length := func(id int32) int { return max(r.index.Length(id), 3) }
	replies := func(id int32) float64 { return float64((length(id) + 1) * (length(id) + 2) / 2) }
	fewest := replies(slices.MinFunc(w.candidates, func(a, b int32) int { return length(a) - length(b) }))
	for _, id := range w.candidates {
		// Unlike powers, products and square roots are the same on every processor.
		weight, ratio := 256.0, fewest/replies(id)
		for range min(left-2, 3) {
			weight *= math.Sqrt(ratio * math.Sqrt(ratio))
		}
		w.base = append(w.base, max(int32(weight), 2))
	}
	w.set, w.weights = r.newSet(w.candidates), slices.Clone(w.base)
	return w
}

// stress adds weight to the words that were late in the last try. What earlier calls have added fades with each
// call.
func (w *weighted) stress(late []int32) {
	for i, base := range w.base {
		w.weights[i] -= (w.weights[i] - base) / 8
	}
	for _, id := range late {
		if i, ok := slices.BinarySearch(w.candidates, id); ok {
			w.weights[i] += w.base[i] / 2
		}
	}
}
