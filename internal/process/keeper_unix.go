//go:build unix

package process

// This file is the keeper: a second copy of this executable, which starts a program, watches its
// memory, and ends it with all its descendants. The harness holds one end of a pipe, the lifeline.
// When that closes, even because the harness was killed, the keeper ends the program. It then
// writes an [Exit] as JSON to a second pipe.

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A keeper is started with the arguments "keeperName METERING PATH ARGS...", where METERING is
// JSON. It gets the program's standard files, and the two pipes under these numbers.
const (
	keeperName = "(entrant keeper)"
	lifelineFD = 3
	reportFD   = 4
)

// init, and not main, turns a process into a keeper, so that every program
// and test that imports this package can be one without knowing.
func init() {
	if len(os.Args) < 4 || os.Args[0] != keeperName {
		return
	}
	syscall.CloseOnExec(lifelineFD)
	syscall.CloseOnExec(reportFD)
	var m metering
	json.Unmarshal([]byte(os.Args[1]), &m)
	json.NewEncoder(os.NewFile(reportFD, "report")).Encode(keep(os.Args[2], os.Args[3:], m))
	// Under the race detector, os.Exit would linger for a second.
	syscall.Exit(0)
}

// A child is the program that a keeper has started.
type child struct {
	pid   int
	start time.Time

	stageCPU  time.Duration // the processor time that the process used to confine itself
	stillborn bool          // it died while confining itself, and never became the program
}

func forkExec(path string, args []string, attr *syscall.ProcAttr) (c child, err error) {
	c.start = time.Now()
	c.pid, err = syscall.ForkExec(path, args, attr)
	return c, err
}

// keep runs a program until it exits, outgrows its memory limit, or is no
// longer wanted, and then ends all its descendants.
func keep(path string, args []string, how metering) Exit {
	signals, unwanted := make(chan os.Signal, 1), make(chan struct{})
	for _, s := range stopSignals {
		// Under nohup, the program should go on ignoring SIGHUP as we do.
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		os.NewFile(lifelineFD, "lifeline").Read(make([]byte, 1))
		close(unwanted)
	}()

	c, err := launch(path, args,
		&syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: adoptDescendants()})
	if err != nil {
		killOrphans()
		return notStarted(err)
	}
	// The keeper closes its copies of the pipes. Otherwise the harness would not notice when the
	// program closes its own.
	closeAll(os.Stdin, os.Stdout)

	var (
		exit   Exit
		status syscall.WaitStatus
		usage  syscall.Rusage
	)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		// Waiting for any child also reaps the orphans that we adopt.
		for {
			if got, err := syscall.Wait4(-1, &status, 0, &usage); got == c.pid || err == syscall.ECHILD {
				exit.Elapsed = time.Since(c.start)
				return
			}
		}
	}()

	m := newMeter(how)
	for running := true; running && !m.overLimit(); {
		select {
		case <-ended:
			running = false
		case <-signals:
			running, exit.Signalled = false, true
		case <-unwanted:
			m.sample()
			running, exit.Killed = false, true
		case <-time.After(m.pause):
			m.sample()
		}
	}
	syscall.Kill(-c.pid, syscall.SIGKILL)
	select {
	case <-ended:
	default:
		syscall.Kill(c.pid, syscall.SIGKILL) // it may have left its group
		<-ended
	}
	killOrphans()

	exit.CPU = max(processorTime(syscall.RUSAGE_CHILDREN)-c.stageCPU, 0)
	m.finish(&usage)
	exit.PeakBytes, exit.OverMemory = m.peak, m.overLimit()
	exit.Killed = exit.Killed && status.Signal() == syscall.SIGKILL
	end := Exited(status.ExitStatus())
	switch {
	case exit.Signalled && status.Signal() == syscall.SIGKILL:
		end.Crash = "was stopped by a signal to its parent process"
	case status.Signaled() && !exit.Killed:
		end = EndedBy(int(status.Signal()))
	case c.stillborn && !exit.Killed:
		exit.Trouble = "the sandbox did not start"
	}
	exit.Code, exit.Crash = end.Code, end.Crash
	exit.Signalled = exit.Signalled || end.Signalled || len(signals) > 0
	return exit
}

// processorTime returns the time that this process has run, or for
// RUSAGE_CHILDREN, the descendants that have ended and been waited for.
func processorTime(who int) time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(who, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// notStarted returns the Exit of a program that launch could not start. It rewords two misleading
// errors of exec. For example, "no such file" here means that the script's interpreter is missing,
// and not the script.
func notStarted(err error) Exit {
	const prefix = "could not be started: "
	errno, _ := errors.AsType[syscall.Errno](err)
	switch errno {
	case 0, syscall.EAGAIN, syscall.ENOMEM, syscall.EMFILE, syscall.ENFILE, syscall.EIO:
		return Exit{Code: -1, Crash: prefix + err.Error(), Trouble: "cannot start a process: " + err.Error()}
	case syscall.ENOEXEC:
		return Exit{Code: -1, Crash: prefix + "it is no program for this machine, and has no #! line"}
	case syscall.ENOENT:
		return Exit{
			Code:  -1,
			Crash: prefix + "its interpreter is missing (check the #! line, also for a Windows line end)",
		}
	}
	return Exit{Code: -1, Crash: prefix + err.Error()}
}

// EndedBy returns the Exit of a program that a signal has ended.
func EndedBy(number int) Exit {
	s := syscall.Signal(number)
	exit := Exit{
		Code:      -1,
		Crash:     fmt.Sprintf("was ended by signal %d", number),
		Signalled: slices.Contains(stopSignals[:], s),
	}
	if name := unix.SignalName(s); name != "" {
		exit.Crash = fmt.Sprintf("was ended by %s (%v)", name, s)
	}
	return exit
}
