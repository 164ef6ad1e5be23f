package process

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A Command says what to run.
type Command struct {
	Args []string // the program, then its arguments
	Dir  string   // its working directory; if empty, ours, or Home in a sandbox
	Env  []string // KEY=value pairs on top of our environment, or a sandbox's

	// Sandbox, unless nil, confines the program. Home is then the one folder that it may write in. If Home is
	// empty, the program gets a new folder for as long as it runs.
	Sandbox *Sandbox
	Home    string

	// MemoryLimit is the bytes that the program and its descendants may hold
	// together, or 0 for no limit. It is enforced on Linux and Windows.
	MemoryLimit int64
	// Snapshots says that the program forks to save its state when we ask it to. Those copies are
	// not its own choice, so its memory counts as that of its largest process.
	Snapshots bool

	// Stderr, unless nil, gets a copy of standard error as it arrives.
	Stderr io.Writer
}

// A metering is the part of a [Command] that says how to measure memory.
type metering struct {
	Limit     int64
	Snapshots bool
}

// Find returns the absolute path of a program, or says why it cannot be run.
// A relative name is relative to our working directory, not to [Command].Dir.
func Find(program string) (string, error) {
	path, err := exec.LookPath(program)
	if err == nil {
		return filepath.Abs(path)
	}
	info, statErr := os.Stat(program)
	bare := filepath.Base(program) == program
	switch {
	case statErr == nil && info.IsDir():
		return "", fmt.Errorf("cannot run %q: it is a folder", program)
	case statErr == nil && bare:
		return "", fmt.Errorf(
			"cannot run %q: it is not on the PATH; for the file in this folder, write %q, or put its interpreter first",
			program, "."+string(filepath.Separator)+program)
	case statErr == nil:
		return "", fmt.Errorf("cannot run %q: it is not executable; make it so, or put its interpreter first", program)
	case bare:
		return "", fmt.Errorf("cannot run %q: there is no such program on the PATH", program)
	case errors.Is(statErr, fs.ErrNotExist):
		return "", fmt.Errorf("cannot run %q: there is no such file", program)
	}
	return "", fmt.Errorf("cannot run %q: %w", program, errors.Unwrap(statErr))
}

// A Process is a running program and its descendants. When the program itself
// exits, the descendants are ended.
type Process struct {
	// Stdin and Stdout are our ends of pipes to the program.
	Stdin  io.WriteCloser
	Stdout io.Reader

	stdin  *os.File
	stdout *os.File
	stderr tail
	gauge  *gauge
	kill   func()
	held   func() int64
	done   chan struct{}
	exit   Exit // valid once done is closed
}

// drainTime bounds the wait for the rest of a pipe after its program has ended.
// It runs out only if a descendant has escaped and holds the other end.
const drainTime = 2 * time.Second

// Start starts a program. The caller must call [Process.Close]. An error may be
// an [ErrMachine].
func Start(c Command) (*Process, error) {
	if len(c.Args) == 0 {
		return nil, errors.New("the command is empty")
	}
	path, err := Find(c.Args[0])
	if err != nil {
		return nil, err
	}
	removeHome, ownHome := func() {}, c.Sandbox != nil && c.Home == ""
	if ownHome {
		if c.Home, removeHome, err = TempDir("tourney-home-"); err != nil {
			return nil, err
		}
	}
	inR, inW, inErr := os.Pipe()
	outR, outW, outErr := os.Pipe()
	errR, errW, errErr := os.Pipe()
	defer closeAll(inR, outW, errW)

	var t *tree
	if err = Trouble(cmp.Or(inErr, outErr, errErr)); err == nil {
		t, err = c.start(&exec.Cmd{Path: path, Stdin: inR, Stdout: outW, Stderr: errW})
	}
	if err != nil {
		closeAll(inW, outR, errR)
		removeHome()
		return nil, fmt.Errorf("cannot run %q: %w", c.Args[0], err)
	}

	p := &Process{stdin: inW, stdout: outR, kill: sync.OnceFunc(t.kill), held: t.held, done: make(chan struct{})}
	p.gauge = &gauge{process: p, threads: t.threads()}
	p.Stdin, p.Stdout = watchedPipe{inW, &p.gauge.turn}, watchedPipe{outR, &p.gauge.turn}
	p.stderr.copyTo = c.Stderr
	go func() {
		defer close(p.done)
		var draining sync.WaitGroup
		draining.Go(func() { io.Copy(&p.stderr, errR) })
		p.exit = t.wait()
		p.Kill()
		// Windows has no deadlines on pipes, and no descendants that escape.
		deadline := time.Now().Add(drainTime)
		outR.SetReadDeadline(deadline)
		errR.SetReadDeadline(deadline)
		draining.Wait()
		closeAll(inW, errR)
		if left, _ := os.ReadDir(c.Home); len(left) > 0 && ownHome {
			p.exit.Wrote = left[0].Name()
		}
		// The program's folder is removed before the machine is tested. If the program has filled
		// the disk itself, the disk has room again by then, and the machine is not blamed.
		removeHome()
		p.exit.findTrouble(p.Stderr())
	}()
	return p, nil
}

// start completes cmd, which has the program's path and files, and starts it.
func (c Command) start(cmd *exec.Cmd) (t *tree, err error) {
	var confined *confinement
	if c.Sandbox == nil {
		cmd.Dir = c.Dir // for Environ, which sets PWD by it
		c.Env = append(cmd.Environ(), c.Env...)
	} else {
		confined = c.confine(cmd.Path)
	}
	cmd.Args, cmd.Dir, cmd.Env = c.Args, c.Dir, c.Env
	return startTree(cmd, metering{c.MemoryLimit, c.Snapshots}, confined)
}

// closeAll closes the files that are not nil.
func closeAll(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// Kill ends the program and its descendants, and with them any read or write
// that waits for them. It does not wait, and any goroutine may call it.
func (p *Process) Kill() { p.kill() }

// Held returns the memory that the running program and its descendants hold now. It serves on
// Linux, where [Exit].PeakBytes can miss a program that is small and brief. On other systems it
// returns 0.
func (p *Process) Held() int64 { return p.held() }

// RunsOnWithoutInput waits until the program has either ended, and returns false, or has closed its standard input
// and still runs, and returns true. On Windows it always waits for the end. A caller cannot rely on a failed write
// to learn that the input is closed: a request that went into the pipe just before the program closed it is written
// without an error, and then never answered.
func (p *Process) RunsOnWithoutInput() bool {
	// A program that exits also closes its input, a moment before it ends. So we wait one more
	// tick after seeing that.
	ticks := time.Tick(250 * time.Millisecond)
	for closed := false; ; closed = hasNoReader(p.stdin) {
		select {
		case <-p.done:
			return false
		case <-ticks:
			if closed {
				return true
			}
		}
	}
}

// Done is closed when the program and its descendants have ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Close kills what still runs, waits for it, and says how the program ended.
// It may be called more than once.
func (p *Process) Close() Exit {
	p.Kill()
	<-p.done
	p.stdout.Close()
	return p.exit
}

// Stderr returns the last few kilobytes of standard error so far, as valid
// UTF-8. It may still hold control characters.
func (p *Process) Stderr() string { return p.stderr.String() }

// TakeStderr is Stderr for a program that runs on. It waits for a mark that the
// program has written to standard error, so as to miss nothing before it. It
// returns the text without the mark, and forgets it.
func (p *Process) TakeStderr(mark string) string {
	for deadline := time.Now().Add(drainTime); !strings.Contains(p.Stderr(), mark) && time.Now().Before(deadline); {
		time.Sleep(100 * time.Microsecond)
	}
	text := p.Stderr()
	p.stderr.reset()
	return strings.TrimRight(strings.ReplaceAll(text, mark, ""), "\n")
}
