//go:build unix && !linux

package process

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

// A keeper is the process that starts a program and ends it with all its descendants (keeper_unix.go). Outside
// Linux it cannot adopt orphans or read /proc. So it knows the descendants only as the program's process group, and
// the program's memory only once it has ended.

func executable() (string, error) { return os.Executable() }

func adoptDescendants() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killOrphans() {}

func launch(path string, args []string, attr *syscall.ProcAttr) (child, error) {
	return forkExec(path, args, attr)
}

// command is never called, since only Linux has confinements.
func (*confinement) command(path string, args []string) (string, []string) { return path, args }

func heldBelow(int, metering) int64 { return 0 }

type meter struct {
	peak  int64
	pause time.Duration
}

func newMeter(metering) *meter { return &meter{pause: time.Hour} }

func (m *meter) overLimit() bool { return false }

func (m *meter) sample() {}

func (m *meter) finish(usage *syscall.Rusage) {
	m.peak = int64(usage.Maxrss)
	if runtime.GOOS != "darwin" {
		m.peak <<= 10 // systems other than macOS count kilobytes
	}
}
