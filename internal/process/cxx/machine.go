package cxx

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"github.com/tourney/tourney/internal/process"
)

// This file tells whether a compiler has failed because of the sources or because of the machine.
// A source can put any words into the compiler's messages, as by #error, so no message is believed
// as it stands. If one speaks of a shortage, we test for that shortage. If one speaks of a signal,
// we run the compiler again: a real signal does not come twice.

// partSignalled matches how GCC and Clang say that a signal ended one of their parts.
var partSignalled = regexp.MustCompile(
	`(?m)(?:Terminated|Interrupt|Hangup)(?: signal terminated program| \(program|\]$)|` +
		`unable to execute command: (?:Terminated|Interrupt|Hangup)`,
)

// runUndisturbed runs a tool, and returns its result and its messages. A failure that the sources
// have caused is in the result, and is no error. The error is the context's if the whole job is
// being ended, and a [process.ErrMachine] if the machine has failed.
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
			return result, messages, cmp.Or(ctx.Err(),
				process.Trouble(errors.New("a signal from outside ended the compiler")))
		}
	}
}
