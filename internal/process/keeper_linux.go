package process

import (
	"bytes"
	"os"
	"strconv"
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

// killOrphans ends and reaps all descendants. One that forks just before it
// dies leaves its child to us, so no children means no descendants. It gives up
// on those that it may not kill, such as a program run through sudo.
func killOrphans() {
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); {
		switch pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); {
		case err == syscall.ECHILD:
			return
		case pid == 0:
			for _, pid := range new(census).descendants(os.Getpid()) {
				syscall.Kill(pid, syscall.SIGKILL)
			}
			time.Sleep(time.Millisecond)
		}
	}
}

// A census finds a process's descendants in /proc. Not every kernel lists
// a process's children, so it reads each process's parent.
type census struct {
	// strangers are no descendants and can never become any, so a census that
	// is taken again need not read them.
	strangers map[int]bool
}

// descendants returns their process IDs, parents before their children.
func (c *census) descendants(ancestor int) []int {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)

	strangers := make(map[int]bool, len(names))
	children := make(map[int][]int)
	for _, name := range names {
		pid, err := strconv.Atoi(name)
		if err != nil {
			continue
		}
		if c.strangers[pid] {
			strangers[pid] = true
		} else if parent, ok := parentOf(pid); ok {
			children[parent] = append(children[parent], pid)
		}
	}
	found := offspring(children, []int{ancestor})

	// A process whose parent went missing during the census may yet be ours, so
	// only the offspring of known strangers and of the root (0) count as such.
	roots := []int{0}
	for pid := range strangers {
		roots = append(roots, pid)
	}
	for _, pid := range offspring(children, roots) {
		strangers[pid] = true
	}
	c.strangers = strangers
	return found
}

// offspring removes from children all that descends from roots, and returns it.
func offspring(children map[int][]int, roots []int) []int {
	queue := roots
	for i := 0; i < len(queue); i++ {
		queue = append(queue, children[queue[i]]...)
		delete(children, queue[i])
	}
	return queue[len(roots):]
}

func parentOf(pid int) (int, bool) {
	fields := statFields(pid, "stat")
	if len(fields) < 2 {
		return 0, false
	}
	parent, err := strconv.Atoi(string(fields[1]))
	// A process that is being reaped shows 0, as if it were the root.
	return parent, err == nil && fields[0][0] != 'X'
}

// statFields returns the fields of a stat file from STATE on. Its line is
// "PID (NAME) STATE PARENT ...", and NAME may hold anything.
func statFields(pid int, name string) [][]byte {
	stat := readProc(pid, name)
	return bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
}

// readProc returns a file of a process, or nil if the process is gone.
func readProc(pid int, name string) []byte {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + name)
	return data
}
