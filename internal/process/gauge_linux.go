package process

import (
	"os"
	"slices"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"github.com/tourney/tourney/internal/process/owntime"
)

// threads follows, through /proc, the threads of a program and its descendants. They are found below its keeper,
// the process that has started it and guards it.
type threads struct {
	keeper int
	finder finder

	pids   []int                 // the program's processes, as the last search found them
	reads  int                   // so far
	waited map[int]time.Duration // by thread: its wait for a processor, at the last reading
}

func (t *tree) threads() threads { return threads{keeper: t.keeper.Process.Pid} }

// read returns the processor time of the program so far, and the rest of a reading.
func (t *threads) read() (cpu time.Duration, r owntime.Reading) {
	// Searching /proc for the program's processes is slow, so we mostly reuse the last result. We
	// search again if one of them has ended, or if all of them sleep, as they do while a new fork
	// does the work. We also do so at every eighth reading.
	cpu, r, alive := t.readKnown()
	if t.reads++; alive == 0 || alive < len(t.pids) || r.Asleep || t.reads%8 == 0 {
		known, waited := t.pids, r.Waited
		if t.pids = t.finder.descendants(t.keeper); !slices.Equal(known, t.pids) {
			cpu, r, alive = t.readKnown()
			r.Waited += waited
		}
	}
	if alive == 0 {
		r.Asleep = t.isHidden()
	}
	return cpu + reapedTime(t.keeper), r
}

// readKnown reads the processes of the last search, and counts those that live.
func (t *threads) readKnown() (cpu time.Duration, r owntime.Reading, alive int) {
	waited := make(map[int]time.Duration)
	var busy []uint64 // how long each busy thread has run so far
	for _, pid := range t.pids {
		cpu += ownTime(pid) + reapedTime(pid)
		lives := 0
		for _, thread := range threadsOf(pid) {
			state := stateOf(thread)
			if state == "Z" {
				continue
			}
			times, _ := thread.Schedstat() // if this fails, no wait for a processor is known
			if state == "R" {
				busy = append(busy, times.RunningNanoseconds)
			}
			lives, waited[thread.PID] = 1, time.Duration(times.WaitingNanoseconds)
			r.Waited += max(waited[thread.PID]-t.waited[thread.PID], 0)
		}
		alive += lives
	}
	// A thread counts as busy only if it has run at least a quarter as long as the busiest. On a
	// crowded machine, the helper threads of a runtime are often waiting for a processor, though
	// they do no real share of the work.
	for _, ran := range busy {
		if ran >= slices.Max(busy)/4 {
			r.Busy++
		}
	}
	t.waited, r.Asleep = waited, busy == nil
	return cpu, r, alive
}

// isHidden is called when no process of the program can be seen, and reports whether the system
// hides them. Usually it does not: the keeper is at work, before the program's start or after its
// end. But if the keeper sleeps, or there is no /proc, the program must be running where we cannot
// see it.
func (t *threads) isHidden() bool {
	keeper := threadsOf(t.keeper)
	if len(keeper) == 0 {
		return len(threadsOf(os.Getpid())) == 0
	}
	return !slices.ContainsFunc(keeper, func(thread procfs.Proc) bool { return stateOf(thread) != "S" })
}

// stateOf returns the letter for a thread's state: R if it runs or waits for a processor,
// S if it sleeps, and Z if it has ended.
func stateOf(thread procfs.Proc) string {
	if stat, err := thread.Stat(); err == nil && stat.State != "X" {
		return stat.State
	}
	return "Z"
}

// ownTime returns the processor time of all threads that a process has had.
func ownTime(pid int) time.Duration {
	const processClock = 2 // as in clock_getcpuclockid
	var t unix.Timespec
	unix.ClockGettime(int32(^pid<<3|processClock), &t)
	return time.Duration(t.Nano())
}

// reapedTime returns the processor time of the descendants that a process has
// waited for.
func reapedTime(pid int) time.Duration {
	const tick = 10 * time.Millisecond // the unit of times in /proc
	stat := readProc(pid, procfs.Proc.Stat)
	return time.Duration(stat.CUTime+stat.CSTime) * tick
}

func hasData(pipe *os.File) bool { return poll(pipe, unix.POLLIN)&unix.POLLIN != 0 }
func hasRoom(pipe *os.File) bool { return poll(pipe, unix.POLLOUT) != 0 }
