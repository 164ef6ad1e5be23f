package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/tourney/tourney/internal/process/clock"
)

// A tree is a program and its descendants, held in a job object. Windows ends
// the job when its last handle closes, and so also when this process dies.
type tree struct {
	cmd         *exec.Cmd
	job         windows.Handle
	memoryLimit int64
	start       time.Duration // on the fine clock

	unwanted chan struct{}
}

func startTree(cmd *exec.Cmd, how metering, _ *confinement) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, Trouble(err)
	}
	t := &tree{cmd: cmd, job: job, memoryLimit: how.Limit, unwanted: make(chan struct{})}
	if err := t.startInJob(); err != nil {
		windows.CloseHandle(job)
		return nil, err
	}
	return t, nil
}

func (t *tree) startInJob() error {
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION // and show no dialog
	_, err := windows.SetInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
	if err != nil {
		return err
	}
	// In a group of its own, the program does not get the user's Ctrl-C.
	t.cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	t.start = clock.Now()
	if err := t.cmd.Start(); err != nil {
		switch errno, _ := errors.AsType[syscall.Errno](err); errno {
		case windows.ERROR_NOT_ENOUGH_MEMORY, windows.ERROR_NO_SYSTEM_RESOURCES, windows.ERROR_COMMITMENT_LIMIT,
			windows.ERROR_NOT_ENOUGH_QUOTA, windows.ERROR_TOO_MANY_OPEN_FILES:
			return Trouble(err)
		}
		return err
	}
	// This fails if the program has exited already, and wait tells of that.
	t.cmd.Process.WithHandle(func(h uintptr) { windows.AssignProcessToJobObject(t.job, windows.Handle(h)) })
	return nil
}

func (t *tree) kill() { close(t.unwanted) }

func (t *tree) wait() Exit {
	defer windows.CloseHandle(t.job)
	var exit Exit
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		t.cmd.Wait()
		exit.Elapsed = clock.Now() - t.start
	}()
	for running := true; running && !exit.OverMemory; {
		select {
		case <-ended:
			running = false
		case <-t.unwanted:
			running, exit.Killed = false, true
		case <-time.After(20 * time.Millisecond):
		}
		exit.PeakBytes = t.peak()
		exit.OverMemory = t.memoryLimit > 0 && exit.PeakBytes > t.memoryLimit
	}
	windows.TerminateJobObject(t.job, killedStatus)
	t.cmd.Process.Kill()
	<-ended
	exit.CPU = t.processorTime()

	status := uint32(t.cmd.ProcessState.ExitCode())
	exit.Killed = exit.Killed && (status == killedStatus || status == 1)
	switch {
	case exit.Killed || exit.OverMemory:
		exit.Code = -1
	case describeException(status) != "":
		exit.Code, exit.Crash = -1, describeException(status)
		exit.Signalled = status == uint32(windows.STATUS_CONTROL_C_EXIT)
	default:
		exit.Code = int(status)
	}
	return exit
}

// killedStatus is the exit status of a job that we end.
const killedStatus = 137

// held has nothing to add, since a job knows its exact peak.
func (t *tree) held() int64 { return 0 }

// peak returns the most memory that the job has had committed.
func (t *tree) peak() int64 {
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil)
	return int64(info.PeakJobMemoryUsed)
}

// processorTime returns the time that the job's processes have run.
func (t *tree) processorTime() time.Duration {
	// This is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, with times in 100 ns.
	var info struct {
		user, kernel int64
		_            [2]int64
		_            [4]uint32
	}
	windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil)
	return time.Duration(info.user+info.kernel) * 100
}

// EndedBy returns the Exit of a program that a signal has ended.
func EndedBy(number int) Exit {
	return Exit{Code: -1, Crash: fmt.Sprintf("was ended by signal %d", number)}
}

// testProcesses has nothing to test, as Windows sets no limit on their number.
func testProcesses() error { return nil }

func startSweeper(string) (dismiss func()) { return func() {} }

func hasNoReader(*os.File) bool { return false }
