package cxx

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"github.com/tourney/tourney/internal/process"
)

// A source can put any words into a tool's messages, so none is believed as it
// stands: a shortage must be there when we look, and a signal must not come twice.

// partSignalled matches how GCC and Clang say that a signal ended one of their parts.
var partSignalled = regexp.MustCompile(`(?m)(?:Terminated|Interrupt|Hangup)(?: signal terminated program| \(program|\]$)|` +
	`unable to execute command: (?:Terminated|Interrupt|Hangup)`)

// runUndisturbed runs a tool, and returns its result and its messages. If it fails,
// and not by the sources' fault, the error is the context's if the whole job is
// being ended, or else a [process.ErrMachine].
func runUndisturbed(ctx context.Context, command process.Command) (result process.Result, messages head, err error) {
	command.Stderr = &messages
	for try := 1; ; try++ {
		messages = nil
		if result, err = process.Run(ctx, command, 1<<20); err != nil || result.Code == 0 {
			return result, messages, err
		}
		if !result.Signalled && (try > 1 || !partSignalled.Match(messages)) {
			return result, messages, process.ConfirmShortage(string(messages))
		}
		process.Exit{Signalled: true}.AwaitInterruption(ctx)
		if result.Signalled || ctx.Err() != nil {
			return result, messages, cmp.Or(ctx.Err(), process.Trouble(errors.New("a signal from outside ended the compiler")))
		}
	}
}
