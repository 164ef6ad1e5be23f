package process

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

// Landlock confines only the process that asks for it, and the keeper must stay
// free, or the program could signal it. So a keeper starts a stage: one more
// copy of this executable, which confines itself and then becomes the program.
//
// It is started as "stageName WRITE READ... -- PATH ARGS...", with a pipe for
// its report that closes when the program begins.
const (
	stageName     = "(entrant sandbox)"
	stageReportFD = 3
)

// A stageReport is a message from a stage to its keeper. A stage may send two, and the keeper
// merges them.
type stageReport struct {
	CPU     time.Duration // that the stage has used
	Trouble string        // why it could not confine itself
	Errno   syscall.Errno // why it could not become the program
}

func init() {
	end := slices.Index(os.Args, "--")
	if end < 2 || os.Args[0] != stageName {
		return
	}
	syscall.CloseOnExec(stageReportFD)
	report := json.NewEncoder(os.NewFile(stageReportFD, "report"))
	if err := (&confinement{write: os.Args[1], read: os.Args[2:end]}).enforce(); err != nil {
		report.Encode(stageReport{Trouble: err.Error()})
		syscall.Exit(1)
	}
	report.Encode(stageReport{CPU: processorTime(syscall.RUSAGE_SELF)})
	errno, _ := errors.AsType[syscall.Errno](syscall.Exec(os.Args[end+1], os.Args[end+2:], os.Environ()))
	report.Encode(stageReport{Errno: errno})
	syscall.Exit(1)
}

// landlockVersion returns the version of Landlock that the library enforces here, or
// 0 for none. It counts up to 6, which has all that the sandbox promises.
//
// The kernel's own number would promise too much: the library falls back to version
// 5 on a kernel whose confinement of signals has a known bug. So we ask the library
// for an empty ruleset of each version, which it refuses if it would not enforce it.
func landlockVersion() int {
	versions := []landlock.Config{landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6}
	for i, config := range slices.Backward(versions) {
		fd, _, err := config.NewRulesetFD()
		if err == nil {
			syscall.Close(fd)
		}
		// A system call that fails, as for want of file descriptors, is no refusal,
		// and must not switch the sandbox off.
		if _, failed := errors.AsType[syscall.Errno](err); err == nil || failed {
			return i + 1
		}
	}
	return 0
}

// command returns the path and arguments of a stage that runs a program.
func (c *confinement) command(path string, args []string) (string, []string) {
	self, _ := executable()
	return self, slices.Concat([]string{stageName, c.write}, c.read, []string{"--", path}, args)
}

// enforce confines this process for good, as far as the kernel can.
func (c *confinement) enforce() error {
	own := landlock.RWDirs(c.write)
	if landlockVersion() >= 2 {
		// These rights need version 2. If they were asked of an older kernel, the library's best
		// effort would be to confine nothing at all.
		own = own.WithRefer().WithResolveUnix()
	}
	rules := []landlock.Rule{own, landlock.RWFiles(os.DevNull).WithIoctlDev()}
	for _, path := range c.read {
		switch info, err := os.Stat(path); {
		case err != nil, info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0:
			// Landlock takes no rule for a pipe such as /dev/stderr, and needs none.
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path))
		default:
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	if err := landlock.V11.BestEffort().Restrict(rules...); err != nil {
		return err
	}
	return dropCapabilities()
}

// dropCapabilities takes from a program that root starts the powers that reach
// past Landlock, such as loading a kernel module or reading the environment of
// another process. It keeps the one that opens allowed files of other owners.
// Landlock has set no_new_privs, so exec does not bring the others back.
func dropCapabilities() error {
	header, sets := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	kept := sets[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
	sets = [2]unix.CapUserData{{Permitted: kept, Effective: kept}}
	return unix.Capset(&header, &sets[0])
}

// launch starts a keeper's child. If that is a stage, it waits until the stage
// has become the program, and returns the processor time that this took.
func launch(path string, args []string, attr *syscall.ProcAttr) (c child, err error) {
	if args[0] != stageName {
		return forkExec(path, args, attr)
	}
	reports, theirs, err := os.Pipe()
	if err != nil {
		return c, err
	}
	defer reports.Close()
	attr.Files = append(attr.Files, theirs.Fd())
	c, err = forkExec(path, args, attr)
	if theirs.Close(); err != nil {
		return c, fmt.Errorf("the sandbox did not start: %v", err)
	}

	report, heard := stageReport{}, false
	for decoder := json.NewDecoder(reports); decoder.Decode(&report) == nil; {
		heard = true
	}
	switch {
	case report.Errno != 0:
		return c, report.Errno
	case report.Trouble != "":
		return c, fmt.Errorf("the sandbox did not start: %s", report.Trouble)
	}
	return child{pid: c.pid, start: time.Now(), stageCPU: report.CPU, stillborn: !heard}, nil
}
