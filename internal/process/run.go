package process

import (
	"context"
	"io"

	"github.com/tourney/tourney/internal/process/owntime"
)

// A Result is what a program that was run to its end left behind.
type Result struct {
	Exit
	Stdout []byte
	Stderr string // as [Process.Stderr] gives it

	// Flooded says that the program printed more than it may. It was then ended, and Stdout is cut short.
	Flooded bool
}

// Run runs a program with empty input until it exits, or prints more than
// maxOutput bytes, or ctx is done. In the last case it returns the context's
// error beside the result so far. Any other error is a failure to start it, or
// an [ErrMachine].
func Run(ctx context.Context, c Command, maxOutput int) (Result, error) {
	r, err := run(ctx, c, func(p *Process, r *Result) {
		// Reading fails only after the program has ended, and Exit tells of that.
		r.Stdout, _ = io.ReadAll(io.LimitReader(p.Stdout, int64(maxOutput)+1))
		if len(r.Stdout) > maxOutput {
			r.Stdout, r.Flooded = r.Stdout[:maxOutput], true
			p.Kill()
		}
	})
	if err == nil && r.Killed && !r.Flooded {
		return r, ctx.Err()
	}
	return r, err
}

// RunUnread runs a program with empty input until it exits or ctx is done, and
// discards its standard output. An error is a failure to start it, or an
// [ErrMachine].
func RunUnread(ctx context.Context, c Command) (Result, error) {
	return run(ctx, c, func(p *Process, _ *Result) { io.Copy(io.Discard, p.Stdout) })
}

func run(ctx context.Context, c Command, readOutput func(*Process, *Result)) (r Result, err error) {
	owntime.Follow(ctx, owntime.NotStarted())
	p, err := Start(c)
	if err != nil {
		return r, err
	}
	owntime.Follow(ctx, p.Gauge())
	defer context.AfterFunc(ctx, p.Kill)()
	p.Stdin.Close()
	readOutput(p, &r)
	<-p.Done()
	r.Exit, r.Stderr = p.Close(), p.Stderr()
	return r, r.Err()
}
