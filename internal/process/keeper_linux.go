package process

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// executable names this program even if its file has been replaced since.
func executable() (string, error) { return "/proc/self/exe", nil }

// adoptDescendants makes this process the parent of its descendants' orphans,
// and returns the attributes for its child.
func adoptDescendants() *syscall.SysProcAttr {
	unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	// Pdeathsig follows the thread that forks. During init that is the main
	// one, which lives as long as the process.
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// killOrphans kills all descendants of this process, and waits for them. A descendant that forks
// just before it dies leaves its child to us, so once we have no children, no descendant is left.
// After ten seconds it gives up on those that it may not kill, such as a program that was run
// through sudo.
func killOrphans() {
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); {
		switch pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); {
		case err == syscall.ECHILD:
			return
		case pid == 0:
			for _, pid := range new(finder).descendants(os.Getpid()) {
				syscall.Kill(pid, syscall.SIGKILL)
			}
			time.Sleep(time.Millisecond)
		}
	}
}
