package explain

import (
	"context"
	"fmt"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
)

// A Reference is the player that entrants are measured against. It is set up
// once, and serves any number of them, also at the same time.
type Reference struct {
	Name string

	board
	start game.Player // before any game; it is only ever forked

	// These are kept to construct the player again, for a list with one more secret.
	construct game.Constructor
	config    game.Config
}

// NewReference constructs the reference player. It must be trusted code, since nothing here limits
// its time. It must be a [game.Forker], and able to learn from probes other than its own. If the
// seed of config comes from seed.Player, it plays the same games as it does in a run.
func NewReference(
	ctx context.Context, name string, construct game.Constructor, config game.Config,
) (*Reference, error) {
	r := &Reference{Name: name, board: board{config.Words, config.Rules}, construct: construct, config: config}
	var err error
	if r.start, err = construct(ctx, config); err == nil {
		err = goplayer.CheckRules(r.start, config.Rules)
	}
	if err != nil {
		return nil, r.blame(err)
	}
	return r, nil
}

// blame adds the reference's name to err, so that nobody takes the error for the entrant's. It
// returns nil for nil.
func (r *Reference) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the reference %s: %w", r.Name, err)
}

// begin returns the player at the start of a game, told a length unless that is 0.
func (r *Reference) begin(ctx context.Context, length int) (game.Player, error) {
	p, err := goplayer.Fork(r.start)
	if err != nil {
		return nil, err
	}
	return p, goplayer.LearnLength(ctx, p, length)
}

// after returns a copy of p that has learned a move.
func (r *Reference) after(ctx context.Context, p game.Player, move Move) (game.Player, error) {
	p, err := goplayer.Fork(p)
	if err != nil {
		return nil, err
	}
	return p, goplayer.Learn(ctx, p, r.Rules, move.Probe, move.Reply)
}

// An Onlooker is the reference as it follows someone else's game.
type Onlooker struct {
	reference *Reference
	secret    string
	player    game.Player
}

// Follow returns an onlooker at the start of the game against a folded secret.
func (r *Reference) Follow(ctx context.Context, secret string) (*Onlooker, error) {
	p, err := r.begin(ctx, r.told(secret))
	return &Onlooker{r, secret, p}, r.blame(err)
}

// Instead takes the next probe of the game, and returns what the reference would have probed in
// its place. The onlooker then learns the probe that was really made, and its reply.
func (o *Onlooker) Instead(ctx context.Context, probe string) (string, error) {
	r := o.reference
	own, err := o.player.GenerateProbeWord(ctx)
	if err == nil && !r.Rules.Wins(probe, o.secret) {
		err = goplayer.Learn(ctx, o.player, r.Rules, probe, r.Rules.Kind().Score(probe, o.secret))
	}
	return own, r.blame(err)
}
