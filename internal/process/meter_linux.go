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
		// A page can count twice while a process starts or ends. So a sum over the limit is
		// measured again before we believe it.
		held = min(held, m.held())
	}
	m.peak = max(m.peak, held)
	// A sample walks the page tables, so its cost grows with the program.
	// Spacing them by their cost holds the meter near 2% of a core.
	m.pause = min(max(50*(processorTime(syscall.RUSAGE_SELF)-before), shortestPause), longestPause)
	// On a crowded machine, the meter must not take the processor from the program either. A sample then takes long
	// by the clock, so the pause grows with that time too.
	m.pause = max(m.pause, min(10*time.Since(start), crowdedPause))
}

func (m *meter) held() int64 { return m.of(m.finder.descendants(os.Getpid())) }

// heldBelow returns the memory that the descendants of a process hold now.
func heldBelow(pid int, how metering) int64 { return how.of(new(finder).descendants(pid)) }

// A program with [Command].Snapshots forks to save its positions, and only its largest process is
// held to the memory limit. snapshotAllowance is how many times the limit all its processes may
// hold together. Without this bound, it could take the machine's memory by forking.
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
	// The sum of resident sizes is quick to get, and is never below the proportional sum. So the
	// slow, proportional one is needed only if the quick one is too high.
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

// finish raises the peak to the kernel's own figure for the largest single process, which catches
// memory that came and went between two samples. The kernel's figure is never below the size of
// this process, which forked the program. So it is used only if it is clearly above that.
func (m *meter) finish(usage *syscall.Rusage) {
	if largest := int64(usage.Maxrss) << 10; largest > m.own+1<<20 {
		m.peak = max(m.peak, largest)
	}
}
