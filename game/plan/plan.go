// Package plan holds [Plan], the type of the decision trees that searches return and players
// follow.
package plan

import "github.com/tourney/tourney/game"

// A Plan says what to probe for a set of candidates, and perhaps how to go on.
// It is immutable once it is returned.
type Plan struct {
	Probe string

	// Total is the number of probes over the games of all candidates, and
	// Longest is that of the longest game. They are 0, and Next is empty, if
	// the plan ends at Probe.
	Total, Longest int
	Next           []Branch
}

// A Branch is the plan for the candidates that give one reply.
type Branch struct {
	Reply game.Reply
	Plan  *Plan
}

// Start returns a plan that makes the given first probe in each of n games. Complete it with
// [Plan.Add].
func Start(probe string, n int) *Plan { return &Plan{Probe: probe, Total: n, Longest: 1} }

// Add attaches the plan for the games in which the probe gets the reply r, and updates Total and
// Longest.
func (p *Plan) Add(r game.Reply, next *Plan) {
	p.Next = append(p.Next, Branch{r, next})
	p.Total += next.Total
	p.Longest = max(p.Longest, 1+next.Longest)
}

// After returns the plan that follows a reply, or nil.
func (p *Plan) After(r game.Reply) *Plan {
	for _, branch := range p.Next {
		if branch.Reply == r {
			return branch.Plan
		}
	}
	return nil
}
