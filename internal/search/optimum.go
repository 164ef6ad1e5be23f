// Package search finds a strategy with the least possible total of listed
// probes, and so proves that there is no better one.
//
// It is a branch and bound over sets of candidates. A set's size gives a first
// lower bound on its total. A scan gives a second, from the sizes of the classes
// under its best probe. Only a probe that survives both for all its classes is
// searched, and it is dropped as soon as their bounds add up to the total to
// beat. What is learned of a set is cached, and of the probes that a symmetry
// of the list links, only one is tried.
//
// [Solver.Solve] plans for one position. [Solver.Rank] is the whole of a long
// search: it compares openers, on many processors, and can be resumed.
package search

import (
	"context"
	"errors"
	"slices"

	"github.com/tourney/tourney/game/plan"
	"github.com/tourney/tourney/internal/kernel"
	"github.com/tourney/tourney/internal/kernel/census"
	"github.com/tourney/tourney/internal/search/symmetry"
)

// ErrTooDeep says that no strategy wins every game in the probes allowed.
var ErrTooDeep = errors.New("no strategy wins every game within the limit")

// A Solver finds optimal strategies for some secrets. It is safe for concurrent use.
type Solver struct {
	*matrix
	index   *kernel.Index
	census  census.Census   // or nil
	hard    *hardMode       // or nil
	mirrors *symmetry.Group // of the probes, or nil
	costs   [][]cost

	secretKeys, depthKeys []key

	everyProbe []uint64 // a bit for each
	everyClass []uint16 // but won
}

// New prepares to search a whole game.
func New(ctx context.Context, index *kernel.Index, routines kernel.Routines) (*Solver, error) {
	return newSolver(ctx, index, routines, index.Secrets(), index.Probes())
}

// NewForFew prepares to search in normal mode among a few secrets, with them
// and the others for probes. Of the others it keeps one for each way to split the
// secrets, of which there may be at most 255.
func NewForFew(ctx context.Context, index *kernel.Index, routines kernel.Routines, secrets, others []int32) (*Solver, error) {
	probes, classes, seen := slices.Clone(secrets), make([]uint8, len(secrets)), map[string]bool{}
	for _, probe := range others {
		if index.Number(classes, probe, secrets); !seen[string(classes)] {
			probes, seen[string(classes)] = append(probes, probe), true
		}
	}
	slices.Sort(probes)
	return newSolver(ctx, index, routines, secrets, slices.Compact(probes))
}

func newSolver(ctx context.Context, index *kernel.Index, routines kernel.Routines, secrets, probes []int32) (*Solver, error) {
	m, err := newMatrix(ctx, index, routines, secrets, probes)
	if err != nil {
		return nil, err
	}
	s := &Solver{
		matrix: m, index: index, census: m.newCensus(routines), hard: newHardMode(index, m), costs: newCosts(m),
		everyProbe: make([]uint64, m.blocks()),
	}
	s.mirrors = s.firstPast(nil).symmetry()
	for i := range len(secrets) + 1 {
		s.secretKeys, s.depthKeys = append(s.secretKeys, keyOf(aSecret, i)), append(s.depthKeys, keyOf(aDepth, i))
	}
	for probe := range probes {
		s.everyProbe[probe/census.Block] |= 1 << (probe % census.Block)
	}
	for class := range m.classes {
		s.everyClass = append(s.everyClass, uint16(class+1))
	}
	return s, nil
}

// Starts returns the sets that games start from: all secrets, or those of each
// length if the player is told it.
func Starts(index *kernel.Index) [][]int32 {
	if !index.Rules().TellLength {
		return [][]int32{index.Secrets()}
	}
	return slices.DeleteFunc(index.ByLength(index.Secrets()), func(set []int32) bool { return len(set) == 0 })
}

// Solve returns a plan with the least total for some of the secrets, among
// those that keep to the hints and have no game of more than depth probes.
func (s *Solver) Solve(ctx context.Context, candidates []int32, hints kernel.Hints, depth int) (*plan.Plan, error) {
	t, release := s.newTeam(ctx, 1)
	defer release()
	search, n := t.newSearch(0), node{set: s.rows(candidates), depth: depth}
	for _, feature := range hints {
		search.probed[feature]++
	}
	if len(hints) == 0 {
		n.past = s.firstPast(candidates)
	}
	p := search.plan(n)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p == nil {
		return nil, ErrTooDeep
	}
	return p, nil
}

// rows turns the ids of secrets into their rows.
func (s *Solver) rows(ids []int32) []int32 {
	rows := make([]int32, len(ids))
	for i, id := range ids {
		row, _ := slices.BinarySearch(s.secrets, id)
		rows[i] = int32(row)
	}
	return rows
}

// firstPast returns the symmetry of a game before any probe.
func (s *Solver) firstPast(candidates []int32) *past {
	if len(s.probes) < s.index.List().Len() {
		return nil
	}
	return s.newPast(symmetry.Find(s.index.List(), candidates, s.index.Rules().Traits()), key{})
}
