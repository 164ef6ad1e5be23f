package game

import (
	"context"
	"errors"
	"time"
)

// A Player is a strategy in the middle of one game. It never sees the
// secret, and never uses standard input or output.
//
// The context of a call ends when the harness gives up on it; a long call
// should check it now and then, and must not keep it.
type Player interface {
	// GenerateProbeWord returns the next probe.
	GenerateProbeWord(ctx context.Context) (string, error)

	// Learn tells the player what a probe got, and that it did not win. The
	// probe may be any legal one, not only the player's own.
	Learn(ctx context.Context, probe string, f Feedback) error
}

// A Forker is a Player that can be copied in mid-game, so that the referee
// constructs it once and times each position once, not once a secret.
//
// Forks run concurrently and share only immutable data. Fork must return the
// receiver's own type: a wrapper that embeds a Forker needs a Fork of its own.
type Forker interface {
	Fork() Player
}

// A LengthLearner is a Player that can use the secret's length, which it is
// told before its first probe under [Rules].TellLength.
type LengthLearner interface {
	LearnLength(ctx context.Context, n int) error
}

// A ReplyLearner is a Player that can play under any kind of feedback. Unless
// that is [BullsAndCows], LearnReply is called in place of Learn, and a player
// without it is refused. A candidate is then a word for which the Score of
// [Rules.Kind] gives the same reply.
type ReplyLearner interface {
	LearnReply(ctx context.Context, probe string, r Reply) error
}

// A Constructor makes a player that is ready for its first probe.
type Constructor func(context.Context, Config) (Player, error)

// Config is all that a player may know before a game.
type Config struct {
	Words *List
	Rules Rules

	// Seed is the only source of chance for a player whose games can be
	// reproduced. It tells nothing of the secrets or their order.
	Seed uint64

	// Kernel names the instruction set for players that run on the vector
	// kernels; empty means the best one. It never changes a game.
	Kernel string

	// SetupBudget is the time that the constructor may take, or 0 for no limit. A search may
	// use it to give up early, with [ErrOverBudget] and advice for the user. It must not
	// influence the choice of probes, or the games would depend on the speed of the machine.
	SetupBudget time.Duration

	// UnprovenOpener allows a player that proves its strategy to take its first probe from a
	// quick search, on a list so large that the proof would take long. It then leaves a note.
	UnprovenOpener bool

	// OnNote receives what the player passes to [Config.Note]. It may be nil,
	// and must be safe for concurrent use.
	OnNote func(note string)
}

// Note leaves a remark that reports show beside the player's results.
func (c Config) Note(note string) {
	if c.OnNote != nil {
		c.OnNote(note)
	}
}

// ErrOverBudget, wrapped in a player's error, says that the player cannot
// finish in its budget. Any other error counts as a crash.
var ErrOverBudget = errors.New("over budget")
