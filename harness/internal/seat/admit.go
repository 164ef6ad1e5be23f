package seat

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
	"github.com/tourney/tourney/internal/text/option"
)

// Admit checks before the run that the source's player supports the rules. A player that was
// written for bulls and cows would misplay another game without any sign, so it gets an error that
// says what to add. A player that is simply broken is admitted, and gets its verdict in the run.
func Admit(ctx context.Context, source Source, config game.Config) error {
	switch s := source.(type) {
	case goSource:
		if !config.Rules.Counts() {
			return s.admit(ctx, config)
		}
	case *cppSource:
		if !config.Rules.Counts() {
			return option.Errorf("the assignment's C++ class can learn only bulls and cows; for %v, "+
				"give it a main that speaks version 2 of the line protocol, and enter it with %v",
				option.Set("feedback", config.Rules.Kind().Name()), option.Named("exec"))
		}
	case *execSource:
		if protocolVersion(config.Rules) > 1 {
			return s.admit(ctx, config)
		}
	}
	return nil
}

// admit constructs a player for a list of one word, which is quick, and checks that it has the
// methods that the rules need. A constructor that fails, panics or hangs is left for the run to
// judge.
func (construct goSource) admit(ctx context.Context, config game.Config) error {
	config.Words, _ = config.Rules.NewList([]string{config.Words.Word(0)}) // a word of a list makes a list
	config.Rules.ProbeList = nil
	ctx, cancel := context.WithTimeout(ctx, config.SetupBudget)
	defer cancel()
	refusal := make(chan error, 1)
	go func() {
		defer close(refusal)
		defer func() { _ = recover() }()
		if player, err := construct(ctx, config); err == nil && player != nil {
			refusal <- goplayer.CheckRules(player, config.Rules)
		}
	}()
	select {
	case err := <-refusal:
		return err
	case <-ctx.Done():
		return nil
	}
}

// admit sends the program the greeting of protocol version 2. A program that knows only version 1
// may answer wrongly, exit or stay silent, just as a broken one would. To tell them apart, admit
// then tries the greeting of version 1, and refuses the program only if that works.
func (s *execSource) admit(ctx context.Context, config game.Config) error {
	fault, failed := errors.AsType[*Fault](s.tryHello(ctx, config))
	old := config
	if old.Rules = game.DefaultRules(); !failed || s.tryHello(ctx, old) != nil {
		return nil
	}
	what := fault.Reason
	if lines := strings.Split(strings.TrimSpace(fault.Detail), "\n"); lines[0] != "" {
		what += fmt.Sprintf(", and wrote %.400q", lines[len(lines)-1])
	}
	return fmt.Errorf(`the program has not opted into these rules: it %s
They need version 2 of the line protocol. Add this to it:
  - answer "tourney 2 ... feedback=%s hard=0|1" with "hello 2" or "hello 2 undo"
  - read "probes N" and N lines, the words that may be probed, and answer "ok"
  - take feedback as in "learn WORD %s"`, what, config.Rules.Kind().Name(), exampleReply(config))
}

// exampleReply returns a reply of the game, as the protocol writes it.
func exampleReply(config game.Config) string {
	kind, words := config.Rules.Kind(), config.Words
	return kind.Format(kind.Score(words.Word(0), words.Word(min(1, words.Len()-1))))
}

// tryHello starts the program, greets it within the set-up budget, and ends it.
// Nothing of that is traced or recorded.
func (s *execSource) tryHello(ctx context.Context, config game.Config) error {
	if config.SetupBudget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, config.SetupBudget)
		defer cancel()
	}
	seat, err := (&execSource{command: s.command}).start()
	if err != nil {
		return err
	}
	if err = seat.call(ctx, func() error { return seat.talk.hello(config) }); err == nil {
		seat.end(0)
	}
	return err
}
