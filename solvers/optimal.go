package solvers

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
	"github.com/tourney/tourney/internal/search"
)

func optimalStrategy() Strategy {
	goal := Option{"goal", "total", "what to minimise: the total, or the worst game first and then the total"}
	configure := func(s settings, _ game.Rules) (game.Constructor, error) {
		worstFirst, err := s.is(goal, "worst")
		return func(ctx context.Context, config game.Config) (game.Player, error) {
			return newOptimal(ctx, config, worstFirst)
		}, err
	}
	return builtIn("optimal", "The fewest list probes possible; for small lists", configure, goal)
}

// optimal follows a strategy that its constructor has proved to be the best.
type optimal struct {
	solver     *search.Solver
	worstFirst bool
	maxProbes  int

	// Games start from one of these sets: the list, or each length's words.
	starts [][]int32
	plans  []*plan.Plan
}

func newOptimal(ctx context.Context, config game.Config, worstFirst bool) (game.Player, error) {
	if err := config.Rules.CheckWords(config.Words); err != nil {
		return nil, err
	}
	routines, err := kernel.Select(config.Kernel)
	if err != nil {
		return nil, err
	}
	index := kernel.NewIndex(config.Words, config.Rules)
	o := &optimal{worstFirst: worstFirst, maxProbes: config.Rules.MaxProbes, starts: search.Starts(index)}

	// The search stops a little before the set-up budget ends, so that the error below, which says what to do, is
	// returned before the referee cuts the constructor off.
	searcher := ctx
	if config.SetupBudget > 0 {
		var cancel context.CancelFunc
		searcher, cancel = context.WithTimeout(ctx, config.SetupBudget-config.SetupBudget/50)
		defer cancel()
	}
	if o.solver, err = search.New(searcher, index, routines); err == nil {
		o.plans, err = o.open(searcher, config, index)
	}
	switch {
	case errors.Is(err, search.ErrTooLarge):
		return nil, fmt.Errorf("%w: %d words are too many for an exact search, as %w; use lookahead, or a smaller list",
			game.ErrOverBudget, config.Words.Len(), err)
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		// This text is stored in run files as the reason for the player's failure.
		return nil, fmt.Errorf("%w: no optimum was proved in %v; use lookahead, raise --setup-budget, "+
			"or find it once with \"tourney solve --strategy FILE\" and enter that with --tree",
			game.ErrOverBudget, config.SetupBudget)
	case err != nil:
		return nil, err
	}
	return newPlayer(ctx, config, index, o.choose)
}

// A game with more pairs of a secret and a probe than longProof takes many seconds to prove.
// A search that tries only openerWidth probes at each position then stands in, where that is allowed.
const (
	longProof   = 1 << 23
	openerWidth = 32
)

// open returns a plan for each set that games start from.
func (o *optimal) open(ctx context.Context, config game.Config, index *kernel.Index) ([]*plan.Plan, error) {
	if !config.UnprovenOpener || o.worstFirst || len(index.Secrets())*len(index.Probes()) <= longProof {
		return o.solve(ctx, position{}, o.starts...)
	}
	found, err := o.solver.Rank(ctx, search.Task{Top: 1, Width: openerWidth, Jobs: 1})
	if err != nil {
		return nil, err
	}
	if len(found.Plans) == 0 { // it has found no strategy within the limit
		return o.solve(ctx, position{}, o.starts...)
	}
	// Only the first probes are kept, so that all later ones come from the exact search.
	var plans []*plan.Plan
	for _, p := range found.Plans {
		plans = append(plans, &plan.Plan{Probe: p.Probe})
	}
	config.Note("its first probe comes from a narrow search, and is unproven; all later ones are proven")
	return plans, nil
}

// solve returns an optimal plan for each set of candidates, given the probes already made
// and the hints of the position. All plans keep to one limit on the length of a game,
// which is raised until every set can meet it. With worstFirst that limit starts at 1, so
// the longest game over all sets is as short as possible.
func (o *optimal) solve(ctx context.Context, at position, sets ...[]int32) ([]*plan.Plan, error) {
	depth := max(o.maxProbes-at.turn, 1)
	if o.worstFirst {
		depth = 1
	}
	var plans []*plan.Plan
	for len(plans) < len(sets) {
		p, err := o.solver.Solve(ctx, sets[len(plans)], at.hints, depth)
		switch {
		case errors.Is(err, search.ErrTooDeep):
			// The depth may grow past the rules' limit. The player still needs a plan
			// then, and it is for the referee to say that some games are lost.
			plans, depth = nil, depth+1
		case err != nil:
			return nil, err
		default:
			plans = append(plans, p)
		}
	}
	return plans, nil
}

func (o *optimal) choose(ctx context.Context, at position) (*plan.Plan, error) {
	if at.known != nil {
		return at.known, nil
	}
	isHere := func(start []int32) bool { return slices.Equal(start, at.candidates) }
	if i := slices.IndexFunc(o.starts, isHere); i >= 0 && at.turn == 0 {
		return o.plans[i], nil
	}
	// The player was told of a probe that its plan does not have, so it must search again.
	plans, err := o.solve(ctx, at, at.candidates)
	if err != nil {
		return nil, err
	}
	return plans[0], nil
}
