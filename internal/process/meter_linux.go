package process

import (
	"os"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

// A meter follows the memory of this process's descendants, as the sum of
// their proportional set sizes, in which a page that forks share counts once.
// A limit on address space would be simpler, but sanitizers reserve terabytes.
type meter struct {
	metering
	peak  int64
	pause time.Duration // until the next sample is due

	finder finder
	own    int64 // what this process held when it started the program
}

const (
	shortestPause = 20 * time.Millisecond
	longestPause  = 500 * time.Millisecond
	crowdedPause  = 2 * time.Second
)

func newMeter(how metering) *meter {
	own := readProc(os.Getpid(), procfs.Proc.NewStatus).VmHWM
	return &meter{metering: how, pause: shortestPause, own: int64(own)}
}

func (m *meter) overLimit() bool { return m.Limit > 0 && m.peak > m.Limit }

func (m *meter) sample() {
	start, before := time.Now(), processorTime(syscall.RUSAGE_SELF)
	held := m.held()
	if m.Limit > 0 && held > m.Limit {
		// A page can count twice while a process starts or ends, so a verdict
		// takes a second look.
		held = min(held, m.held())
	}
	m.peak = max(m.peak, held)
	// A sample walks the page tables, so its cost grows with the program.
	// Spacing them by their cost holds the meter near 2% of a core.
	m.pause = min(max(50*(processorTime(syscall.RUSAGE_SELF)-before), shortestPause), longestPause)
	// On a crowded machine it must not take the processor from the program either.
	m.pause = max(m.pause, min(10*time.Since(start), crowdedPause))
}

func (m *meter) held() int64 { return m.of(m.finder.descendants(os.Getpid())) }

// heldBelow returns the memory that the descendants of a process hold now.
func heldBelow(pid int, how metering) int64 { return how.of(new(finder).descendants(pid)) }

// snapshotAllowance is how many times the limit a program's snapshots may hold
// in all. Without a bound, a program could take the machine's memory by forks.
const snapshotAllowance = 4

// of returns the memory that some processes hold.
func (m metering) of(pids []int) int64 {
	if !m.Snapshots {
		return proportionalSum(pids)
	}
	var largest, sum int64
	for _, pid := range pids {
		resident := int64(readProc(pid, procfs.Proc.NewStatus).VmRSS)
		largest, sum = max(largest, resident), sum+resident
	}
	// The plain sum is a cheap bound on the proportional one.
	if m.Limit > 0 && sum/snapshotAllowance > m.Limit {
		if sum = proportionalSum(pids); sum/snapshotAllowance > m.Limit {
			return sum
		}
	}
	return largest
}

func proportionalSum(pids []int) (sum int64) {
	for _, pid := range pids {
		sum += int64(readProc(pid, procfs.Proc.ProcSMapsRollup).Pss)
	}
	return sum
}

// finish takes in the kernel's own peak for the largest single process, which
// catches what came and went between samples. That figure starts from the size
// of the process that forked, so a smaller program does not show in it.
func (m *meter) finish(usage *syscall.Rusage) {
	if largest := int64(usage.Maxrss) << 10; largest > m.own+1<<20 {
		m.peak = max(m.peak, largest)
	}
}
