//go:build unix

package process

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// A tree is a program and its descendants, held through their keeper.
type tree struct {
	keeper   *exec.Cmd
	lifeline *os.File // the keeper ends the program when this closes
	report   *os.File // the keeper writes an Exit here
	metering metering
}

// startTree starts a keeper, which then starts cmd. The program itself has not run when startTree
// returns, so any error is the machine's.
func startTree(cmd *exec.Cmd, how metering, confined *confinement) (*tree, error) {
	self, err := executable()
	if err != nil {
		return nil, Trouble(err)
	}
	if confined != nil {
		cmd.Path, cmd.Args = confined.command(cmd.Path, cmd.Args)
	}
	lifeR, lifeW, lifeErr := os.Pipe()
	reportR, reportW, reportErr := os.Pipe()
	defer closeAll(lifeR, reportW)

	if err = cmp.Or(lifeErr, reportErr); err == nil {
		orders, _ := json.Marshal(how) // a number and a flag
		cmd.Args = append([]string{keeperName, string(orders), cmd.Path}, cmd.Args...)
		cmd.Path = self
		cmd.ExtraFiles = []*os.File{lifeR, reportW}
		// In a group of its own, the keeper survives Ctrl-C and any other
		// signal to our group, and is there to clean up.
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		err = cmd.Start()
	}
	if err != nil {
		closeAll(lifeW, reportR)
		return nil, Trouble(err)
	}
	return &tree{keeper: cmd, lifeline: lifeW, report: reportR, metering: how}, nil
}

func (t *tree) kill() { t.lifeline.Close() }

func (t *tree) held() int64 { return heldBelow(t.keeper.Process.Pid, t.metering) }

func (t *tree) wait() Exit {
	defer t.report.Close()
	var exit Exit
	err := json.NewDecoder(t.report).Decode(&exit)
	t.keeper.Wait()
	if err == nil {
		return exit
	}
	state := t.keeper.ProcessState
	exit = Exit{Code: -1, Crash: "lost its parent process (" + state.String() + ")"}
	switch status := state.Sys().(syscall.WaitStatus); {
	case status.Signaled() && status.Signal() != syscall.SIGABRT:
		exit.Signalled = EndedBy(int(status.Signal())).Signalled
	default:
		// Go's runtime gives up like this when it gets no thread or memory.
		exit.Trouble = "the process that guards a program failed (" + state.String() +
			"), most likely for want of threads or memory"
	}
	return exit
}

// startSweeper starts a process that removes dir when this one dies, and returns a function that
// ends that process. The sweeper is a shell, which is much smaller than a copy of this executable,
// since grading a class needs hundreds at once. If it cannot start, the only harm is that the
// folder may be left behind.
func startSweeper(dir string) (dismiss func()) {
	// A compiler that is being ended may still add a file, hence the second try.
	cmd := exec.Command("/bin/sh", "-c", `trap "" TERM INT HUP; read line; rm -rf "$1" || { sleep 1; rm -rf "$1"; }`,
		"sweeper", dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// cmd holds our end of the pipe until Wait.
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		cmd.Process.Kill()
		cmd.Wait()
	}
}

func testProcesses() error {
	for range spare {
		cmd := exec.Command("/bin/sh", "-c", "exit")
		if err := cmd.Start(); err != nil {
			return err
		}
		// It counts against the limits until it is waited for.
		defer cmd.Wait()
	}
	return nil
}

// hasNoReader reports whether the other end of an open pipe has been closed.
func hasNoReader(pipe *os.File) bool {
	return poll(pipe, unix.POLLOUT)&(unix.POLLERR|unix.POLLHUP) != 0
}

// poll returns those of the events that an open pipe has now, and any error or hang-up.
func poll(pipe *os.File, events int16) int16 {
	state := []unix.PollFd{{Events: events}}
	if conn, err := pipe.SyscallConn(); err == nil {
		conn.Control(func(fd uintptr) {
			state[0].Fd = int32(fd)
			unix.Poll(state, 0)
		})
	}
	return state[0].Revents
}
