package exam

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/solvers"
)

// Means are the mean probes of two built-in players on the secrets of a class.
type Means struct {
	Entropy float64 `json:"entropy"`
	Greedy  float64 `json:"greedy"`
}

// Measure gives a book of this assignment its Means, unless it has them.
func (p *Player) Measure(ctx context.Context, b *Book) error {
	if b.Means != nil {
		return nil
	}
	// The instructor may have set tight budgets for the students. The built-in players must
	// finish in any case.
	opts := harness.DefaultOptions()
	opts.Jobs, opts.Seed, opts.Sample, opts.KeepGoing = b.opts.Jobs, b.opts.Seed, b.opts.Sample, true
	opts.SetupBudget, opts.CallBudget = time.Hour, time.Hour
	var entrants []tournament.Entrant
	for _, name := range []string{"entropy", "greedy"} {
		construct, err := p.builtIn(name, "")
		if err != nil {
			return err
		}
		entrants = append(entrants, tournament.Player(name, name, construct).Deterministic())
	}
	played, err := p.play(ctx, opts, entrants)
	if err != nil {
		return err
	}
	secrets, limit := len(played[0].Tournament.Probes), p.Config.Rules.MaxProbes
	b.Means = &Means{Entropy: Mean(&played[0], secrets, limit), Greedy: Mean(&played[1], secrets, limit)}
	return nil
}

// Mean returns the probes that a player has needed for the average secret. An
// unsolved one counts as the limit of a game, so that to give up is never better
// than to play on.
func Mean(e *record.Entrant, secrets, limit int) float64 {
	total := limit * (secrets - e.Solved)
	if e.Total != nil {
		total += *e.Total
	}
	return float64(total) / float64(secrets)
}

func (p *Player) builtIn(name, options string) (game.Constructor, error) {
	all := solvers.Strategies()
	i := slices.IndexFunc(all, func(s solvers.Strategy) bool { return s.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no built-in player %q", name)
	}
	return all[i].Constructor(options, p.Config.Rules)
}
