package tournament

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

// A Move is one probe of a game.
type Move struct {
	Probe    string
	Feedback game.Feedback // the bulls and cows, under any kind of feedback
	Reply    game.Reply    // what the player is told
	Won      bool
	// Candidates are the words that fit all feedback so far. After a win there
	// are none.
	Candidates []string
	// Took is the player's time since its last probe.
	Took time.Duration
}

// A Spectator watches a game as it is played. Either field may be nil.
type Spectator struct {
	OnMove func(Move)
	// Trace gets the conversation with a child process, and its standard error.
	Trace io.Writer
}

// Play plays one game under the same referee as [Run], and returns the entrant's result. From opts
// it uses only the seed, the budgets, the timeout, the memory limit and the sandbox.
func Play(ctx context.Context, config Config, opts harness.Options, entrant Entrant, secret string,
	s Spectator) (*record.Entrant, error) {
	secret = config.Rules.Fold(secret)
	if !config.Words.Contains(secret) {
		return nil, fmt.Errorf("the secret %q is not on the list", secret)
	}
	r := &referee{Config: config, secrets: []string{secret}, single: true, opts: harness.Options{
		Jobs: 1, Repeat: 1, Seed: opts.Seed, MemoryLimit: opts.MemoryLimit, Sandbox: opts.Sandbox,
		SetupBudget: opts.SetupBudget, CallBudget: opts.CallBudget, EntrantTimeout: opts.EntrantTimeout,
	}}
	if s.OnMove != nil {
		r.onProbe = r.narrate(secret, s.OnMove)
	}
	result, err := r.run(ctx, []Entrant{entrant}, s.Trace)
	switch {
	case err != nil:
		return nil, err
	case result.Record.Coverage.Extent == record.Partial:
		return nil, ctx.Err()
	}
	return &result.Record.Entrants[0], nil
}

// narrate returns a function that turns the probes of one game into moves.
func (r *referee) narrate(secret string, onMove func(Move)) func(string, time.Duration) {
	candidates := r.Words.Words()
	if r.Rules.TellLength {
		candidates = slices.DeleteFunc(candidates,
			func(word string) bool { return len([]rune(word)) != len([]rune(secret)) })
	}
	var before time.Duration
	return func(probe string, elapsed time.Duration) {
		k := r.classOf(probe, secret)
		candidates = slices.DeleteFunc(candidates,
			func(word string) bool { return k == won || r.classOf(probe, word) != k })
		onMove(Move{
			Probe: probe, Feedback: game.Score(probe, secret), Reply: r.kind.Score(probe, secret), Won: k == won,
			Candidates: slices.Clone(candidates), Took: elapsed - before,
		})
		before = elapsed
	}
}

// replay returns the shell command that plays an entrant's game again.
func (r *referee) replay(c *loadedEntrant, secret string) string {
	return r.Replay.Command(harness.Replay{
		Name: c.name, Origin: c.origin, Options: r.opts, Rules: r.Rules, Secret: secret,
	})
}
