//go:build unix && !linux

package proc

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

// Without Linux's subreapers and /proc, a keeper knows the program's
// descendants only as its process group, and its memory only once it has ended.

func executable() (string, error) { return os.Executable() }

func adoptDescendants() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killOrphans() {}

func heldBelow(int) int64 { return 0 }

type meter struct {
	peak  int64
	pause time.Duration
}

func newMeter(int64) *meter { return &meter{pause: time.Hour} }

func (m *meter) overLimit() bool { return false }

func (m *meter) sample() {}

func (m *meter) finish(usage *syscall.Rusage) {
	m.peak = int64(usage.Maxrss)
	if runtime.GOOS != "darwin" {
		m.peak <<= 10 // the others count kilobytes
	}
}
