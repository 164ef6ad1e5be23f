package exam

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tourney/tourney/explain"
	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
)

// Player is the Bulls and Cows assignment.
type Player struct {
	// Config has [PlayerRules]. With Games, each result gets its Advice.
	Config tournament.Config
	// Setups is how often a player that uses chance is constructed and played.
	Setups int

	adviser *explain.Reference // once it is needed
}

// PlayerRules returns the rules as the assignment has them.
func PlayerRules() game.Rules {
	rules := game.DefaultRules()
	rules.Win, rules.Verbatim = game.WinPrefix, true
	return rules
}

// Classes returns the two classes that students write.
func (p *Player) Classes() []string { return []string{"Player", "Game"} }

func (p *Player) setting() any { return []any{"player", p.Config.Words.SHA256(), p.Setups} }

// inspectedSecrets is how many games are played under the sanitizers.
const inspectedSecrets = 30

func (p *Player) passes(opts harness.Options) []pass {
	b := &playerBatch{p, make(map[string]tournament.Entrant)}
	passes := []pass{mainRun(opts.Journal, b.playAll), inspection(opts.Jobs, inspectedSecrets, b.inspect)}
	for setup := 2; setup <= p.Setups; setup++ {
		again := pass{
			title: fmt.Sprintf("set-up %d", setup), play: b.setUpAgain,
			due: func(r *Result) bool {
				return r.Entrant.Varies && r.Entrant.Verdict != record.Remembers && 1+len(r.Again) < setup
			},
		}
		if opts.Journal != "" {
			again.journal = fmt.Sprintf("%s.setup%d", opts.Journal, setup)
		}
		passes = append(passes, again)
	}
	return passes
}

// A playerBatch keeps the entrants of one batch from pass to pass. An entrant holds its
// compiled program, so each submission is built only once for all its set-ups.
type playerBatch struct {
	*Player
	byName map[string]tournament.Entrant
}

func (b *playerBatch) entrants(results []*Result) (entrants []tournament.Entrant) {
	for _, r := range results {
		if _, ok := b.byName[r.name]; !ok {
			b.byName[r.name] = tournament.CPP(r.name, r.dir)
		}
		entrants = append(entrants, b.byName[r.name])
	}
	return entrants
}

func (b *playerBatch) playAll(ctx context.Context, results []*Result, opts harness.Options) error {
	played, err := tournament.Run(ctx, b.Config, opts, b.entrants(results)...)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	enter(results, played.Record)
	if !b.Config.Games {
		return nil
	}
	return b.advise(ctx, played, results, opts)
}

// inspect plays a sample under the sanitizers. A player that has crashed in the
// main run and not in that sample also plays the game of its crash.
func (b *playerBatch) inspect(ctx context.Context, results []*Result, opts harness.Options) error {
	var entrants []tournament.Entrant
	for _, r := range results {
		entrants = append(entrants, tournament.CPP(r.name, r.dir).Inspected())
	}
	seen, err := b.play(ctx, opts, entrants)
	if err != nil {
		return err
	}
	for i, r := range results {
		if r.Inspected = &seen[i]; r.Entrant.Verdict != record.Crashed || r.Inspected.Verdict != record.OK ||
			r.Entrant.Failure.Secret == "" {
			continue
		}
		game, err := tournament.Play(ctx, b.Config, opts, entrants[i], r.Entrant.Failure.Secret, tournament.Spectator{})
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if game.Verdict != record.OK {
			r.Inspected = game
		}
	}
	return nil
}

// setUpAgain plays one more set-up of players that vary.
func (b *playerBatch) setUpAgain(ctx context.Context, results []*Result, opts harness.Options) error {
	// Most players that vary seed their generator with time(0). A set-up in the same second as
	// the last would repeat its games, so we wait for the next second.
	select {
	case <-time.After(time.Until(time.Now().Truncate(time.Second).Add(time.Second + 20*time.Millisecond))):
	case <-ctx.Done():
	}
	played, err := b.play(ctx, opts, b.entrants(results))
	for i, e := range played {
		// Its summary is all that a grade needs.
		e.Tournament, e.Rounds, e.Sources = nil, nil, nil
		results[i].Again = append(results[i].Again, e)
	}
	return err
}

func (p *Player) inspectedItems() int { return inspectedSecrets }
func (p *Player) source() string      { return p.Config.Source }

func (p *Player) replay(c harness.Replay, secret string) string {
	// A failure without a secret, such as that of the build, shows in any game.
	c.Rules, c.Secret = p.Config.Rules, cmp.Or(secret, p.Config.Words.Word(0))
	return p.Config.Replay.Command(c)
}

// play returns the results of a further run, which keeps no games.
func (p *Player) play(ctx context.Context, opts harness.Options,
	entrants []tournament.Entrant) ([]record.Entrant, error) {
	config := p.Config
	config.Games = false
	played, err := tournament.Run(ctx, config, opts, entrants...)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return played.Record.Entrants, nil
}
