package process

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tourney/tourney/internal/process/owntime"
)

// threads follows the threads of all that a keeper has started, through /proc.
type threads struct {
	keeper int
	census census

	pids   []int                    // at the last census
	reads  int                      // so far
	waited map[string]time.Duration // by thread, at the last reading
}

func (t *tree) threads() threads { return threads{keeper: t.keeper.Process.Pid} }

// read returns the processor time of the program so far, and the rest of a reading.
func (t *threads) read() (cpu time.Duration, r owntime.Reading) {
	// A census is dear. The last will mostly do, unless one of its processes has
	// ended, or all of them sleep, as they do while a new fork does the work.
	cpu, r, alive := t.readKnown()
	if t.reads++; alive == 0 || alive < len(t.pids) || r.Asleep || t.reads%8 == 0 {
		known, waited := t.pids, r.Waited
		if t.pids = t.census.descendants(t.keeper); !slices.Equal(known, t.pids) {
			cpu, r, alive = t.readKnown()
			r.Waited += waited
		}
	}
	if alive == 0 {
		r.Asleep = t.isHidden()
	}
	return cpu + reapedTime(t.keeper), r
}

// readKnown reads the processes of the last census, and counts those that live.
func (t *threads) readKnown() (cpu time.Duration, r owntime.Reading, alive int) {
	waited := make(map[string]time.Duration)
	var busy []int64 // how long each busy thread has run so far
	for _, pid := range t.pids {
		cpu += ownTime(pid) + reapedTime(pid)
		lives := 0
		for _, thread := range threadsOf(pid) {
			state := stateOf(pid, thread)
			if state == 'Z' {
				continue
			}
			ranAndWaited := bytes.Fields(readProc(pid, thread+"/schedstat"))
			if state == 'R' {
				busy = append(busy, number(ranAndWaited, 0))
			}
			lives, waited[thread] = 1, time.Duration(number(ranAndWaited, 1))
			r.Waited += max(waited[thread]-t.waited[thread], 0)
		}
		alive += lives
	}
	// On a crowded machine a runtime's helper threads are often busy, as they
	// wait for their turn. They do no part of the work.
	for _, ran := range busy {
		if ran >= slices.Max(busy)/4 {
			r.Busy++
		}
	}
	t.waited, r.Asleep = waited, busy == nil
	return cpu, r, alive
}

// isHidden tells why no process of the program can be seen. Mostly the keeper is
// at work, before the program's start or after its end. But if the keeper
// sleeps, or there is no /proc, the system hides the program from us.
func (t *threads) isHidden() bool {
	keeper := threadsOf(t.keeper)
	if keeper == nil {
		return threadsOf(os.Getpid()) == nil
	}
	return !slices.ContainsFunc(keeper, func(thread string) bool { return stateOf(t.keeper, thread) != 'S' })
}

// threadsOf returns the folders of a process's threads, within its own.
func threadsOf(pid int) (folders []string) {
	entries, _ := os.ReadDir("/proc/" + strconv.Itoa(pid) + "/task")
	for _, e := range entries {
		folders = append(folders, "task/"+e.Name())
	}
	return folders
}

// stateOf returns the letter for a thread's state, which is Z if it has ended.
func stateOf(pid int, thread string) byte {
	if fields := statFields(pid, thread+"/stat"); len(fields) > 0 && fields[0][0] != 'X' {
		return fields[0][0]
	}
	return 'Z'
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
	const user, system, tick = 13, 14, 10 * time.Millisecond
	fields := statFields(pid, "stat")
	return time.Duration(number(fields, user)+number(fields, system)) * tick
}

// number returns a field as a number, or 0 if it is missing.
func number(fields [][]byte, i int) (n int64) {
	if i < len(fields) {
		n, _ = strconv.ParseInt(string(fields[i]), 10, 64)
	}
	return n
}

func hasData(pipe *os.File) bool { return poll(pipe, unix.POLLIN)&unix.POLLIN != 0 }
func hasRoom(pipe *os.File) bool { return poll(pipe, unix.POLLOUT) != 0 }
