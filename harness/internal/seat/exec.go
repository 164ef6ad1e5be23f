package seat

// This file seats a program: it starts and ends the process, and explains a bad end. The lines
// that are exchanged with the program are in protocol.go.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process"
	"github.com/tourney/tourney/internal/process/cmdline"
	"github.com/tourney/tourney/internal/process/cxx"
	"github.com/tourney/tourney/internal/process/owntime"
)

// ProcessOptions say how a player's process is run.
type ProcessOptions struct {
	MemoryLimit int64            // bytes for a seat's process and its descendants; 0 for none
	Sandbox     *process.Sandbox // nil for none

	// These are for a folder of C++, as in [cxx.Compiler].
	Inspect          bool
	Shared, Programs *cxx.Cache

	// Trace, unless nil, gets a line for each request ("> "), answer ("< ") and
	// line of standard error ("! "), with control characters escaped. A
	// Source's writes never overlap.
	Trace io.Writer
}

func (o ProcessOptions) command(args ...string) process.Command {
	return process.Command{Args: args, MemoryLimit: o.MemoryLimit, Sandbox: o.Sandbox}
}

// Exec returns the Source of a program that speaks the line protocol. It fails
// if the command cannot be split into words or names no program.
func Exec(command string, options ProcessOptions) (Source, error) {
	args, err := cmdline.Split(command)
	if err != nil {
		return nil, err
	}
	if _, err := process.Find(args[0]); err != nil {
		return nil, err
	}
	return &execSource{command: options.command(args...), trace: newTracer(options.Trace)}, nil
}

type execSource struct {
	command process.Command
	trace   *tracer

	mu       sync.Mutex
	findings Findings
}

func (s *execSource) Prepare(context.Context) error { return nil }

func (s *execSource) Open(ctx context.Context, config game.Config) (Seat, error) {
	seat, err := s.start()
	if err != nil {
		return nil, err
	}
	if err := seat.greet(ctx, config); err != nil {
		return nil, err
	}
	return seat, nil
}

func (s *execSource) start() (*processSeat, error) {
	command := s.command
	if s.trace != nil {
		command.Stderr = s.trace
	}
	p, err := process.Start(command)
	if errors.Is(err, process.ErrMachine) {
		return nil, err
	} else if err != nil {
		return nil, crashed("%v", err)
	}
	seat := &processSeat{source: s, process: p, talk: newConversation(p.Stdin, p.Stdout, s.trace)}
	go func() {
		// A program that has closed its input will never answer, so we need not wait until its
		// budget is over.
		if p.RunsOnWithoutInput() {
			seat.deaf.Store(true)
			p.Kill()
		}
	}()
	return seat, nil
}

func (s *execSource) note(note string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.findings.Notes, note) {
		s.findings.Notes = append(s.findings.Notes, note)
	}
}

func (s *execSource) noteExit(exit process.Exit) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.findings.MemoryBytes = max(s.findings.MemoryBytes, exit.PeakBytes)
	if sources := s.findings.Sources; sources != nil && exit.Wrote != "" {
		cxx.Join(sources, record.Sources{Findings: []record.Finding{{Kind: "file", What: exit.Wrote}}})
	}
	// A program can go over its memory limit without a failed call, since a brief peak may show
	// only at its end.
	if exit.OverMemory {
		s.findings.Fault = &Fault{Verdict: record.OverBudget, Reason: exit.String()}
	}
}

func (s *execSource) Close() Findings {
	s.mu.Lock()
	defer s.mu.Unlock()
	slices.Sort(s.findings.Notes)
	return s.findings
}

// A processSeat holds a program that speaks the line protocol.
type processSeat struct {
	source  *execSource
	process *process.Process
	talk    *conversation

	deaf     atomic.Bool // it was killed for closing its input
	ended    bool
	gameLost bool // only a fork of the program has died, so it may run on
}

// How long a program has to exit by itself after it hangs up, and after "quit".
const (
	hangUpGrace = 200 * time.Millisecond
	quitGrace   = time.Second
)

func (s *processSeat) greet(ctx context.Context, config game.Config) error {
	return s.call(ctx, func() error { return s.talk.greet(config) })
}

func (s *processSeat) Traits() Traits {
	return Traits{Stack: s.talk.undo, Reusable: true, Process: true}
}

func (s *processSeat) Start(ctx context.Context, length int) error {
	return s.call(ctx, func() error { return s.talk.start(length) })
}

func (s *processSeat) Probe(ctx context.Context) (probe string, err error) {
	err = s.call(ctx, func() error {
		probe, err = s.talk.probe()
		return err
	})
	return probe, err
}

func (s *processSeat) Learn(ctx context.Context, probe string, r game.Reply) error {
	return s.call(ctx, func() error { return s.talk.learn(probe, r) })
}

func (s *processSeat) Save(ctx context.Context) error {
	return s.call(ctx, func() error { return s.talk.command("save") })
}

func (s *processSeat) Restore(ctx context.Context) error {
	return s.call(ctx, func() error { return s.talk.command("restore") })
}

func (s *processSeat) Close() { s.quit(quitGrace) }

// call runs one exchange of lines, and ends the program if the exchange fails or ctx ends first.
// So an answer that comes too late can never be taken for the answer to the next request.
func (s *processSeat) call(ctx context.Context, exchange func() error) error {
	owntime.Follow(ctx, s.process.Gauge())
	disarm := context.AfterFunc(ctx, s.process.Kill)
	err := exchange()
	if !disarm() {
		return s.cutShort(ctx.Err())
	}
	if err == nil || s.gameLost {
		return err
	}
	return s.diagnose(err)
}

func (s *processSeat) cutShort(err error) *Fault {
	s.end(0)
	fault := &Fault{Verdict: record.OverBudget, Detail: s.process.Stderr(), Err: err}
	fault.Reason = "did not answer " + excerpt(s.talk.asked)
	if strings.HasPrefix(s.talk.asked, "tourney") {
		fault.Reason += " (does it flush its output after each line?)"
	}
	return fault
}

// diagnose turns the error of an exchange into the entrant's fault, or the machine's.
func (s *processSeat) diagnose(err error) error {
	fault, wrongAnswer := errors.AsType[*Fault](err)
	grace := hangUpGrace
	if wrongAnswer {
		grace = 0
	}
	exit := s.end(grace)
	stderr := s.process.Stderr()
	switch {
	case errors.Is(err, process.ErrMachine):
		return err
	case exit.Err() != nil:
		return exit.Err()
	case exit.OverMemory:
		fault = &Fault{Verdict: record.OverBudget, Reason: fmt.Sprintf("%v, during %s", exit, s.talk.stage())}
	case wrongAnswer:
	case exit.Killed:
		if s.deaf.Load() {
			err = errNotReading
		}
		fault = crashed("%v during %s", err, s.talk.stage())
	case exit.Elapsed == 0: // it never ran
		fault = crashed("%v", exit)
	default:
		return s.died(exit, stderr)
	}
	fault.Detail, fault.doubt = stderr, exit.Doubt()
	return fault
}

func (s *processSeat) died(exit process.Exit, stderr string) error {
	fault := crashed("%v during %s%s", exit, s.talk.stage(), lastWords(stderr))
	fault.Detail, fault.doubt = stderr, exit.Doubt()
	return fault
}

// quit asks the program to exit, unless it has ended.
func (s *processSeat) quit(grace time.Duration) process.Exit {
	select {
	case <-s.process.Done():
	default:
		s.source.noteExit(process.Exit{PeakBytes: s.process.Held()})
		// The write blocks if the program has let its input fill up.
		defer time.AfterFunc(grace, s.process.Kill).Stop()
		s.talk.send("quit", "")
		s.process.Stdin.Close()
	}
	return s.end(grace)
}

// end gives the program some time to exit, and then kills it.
func (s *processSeat) end(grace time.Duration) process.Exit {
	select {
	case <-s.process.Done():
	case <-time.After(grace):
	}
	s.ended = true
	exit := s.process.Close()
	s.source.trace.flush()
	s.source.noteExit(exit)
	return exit
}

// lastWords returns ": " and the line of standard error in which a runtime or a sanitizer says why
// a program died, or "" if there is none. That line goes into the failure's reason, which is all
// that a report's table shows.
func lastWords(stderr string) string {
	pattern := regexp.MustCompile(`(?m)^(?:SUMMARY: | +what\(\): +)(.+)|` +
		`^((?:panic: |terminate called after |Exception in thread |[\w.]*(?:Error|Exception)\b).*)|` +
		`(\S+: runtime error: .+|(?:\S+:\d+: .*)?Assertion .*failed)`)
	matches := pattern.FindAllStringSubmatch(stderr, -1)
	if matches == nil {
		return ""
	}
	line := strings.Join(matches[len(matches)-1][1:], "")
	return ": " + fmt.Sprintf("%.200s", printable(line))
}
