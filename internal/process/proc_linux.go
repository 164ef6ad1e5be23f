package process

// This file finds a program's processes in /proc. A process may end at any moment, so
// a read that fails is no error here: such a process just uses no time and no memory.

import (
	"maps"
	"slices"
	"sync"

	"github.com/prometheus/procfs"
)

// procFS opens /proc, once.
var procFS = sync.OnceValues(procfs.NewDefaultFS)

// procOf returns the process with that ID, and reports whether it can be seen.
func procOf(pid int) (procfs.Proc, bool) {
	fs, err := procFS()
	if err != nil {
		return procfs.Proc{}, false
	}
	p, err := fs.Proc(pid)
	return p, err == nil
}

// readProc returns what a method of [procfs.Proc] reads about a process, or the
// zero value if the process is gone.
func readProc[T any](pid int, read func(procfs.Proc) (T, error)) (value T) {
	if p, ok := procOf(pid); ok {
		value, _ = read(p)
	}
	return value
}

// threadsOf returns the threads of a process, or nil if it is gone.
func threadsOf(pid int) (threads procfs.Procs) {
	if fs, err := procFS(); err == nil {
		threads, _ = fs.AllThreads(pid)
	}
	return threads
}

// A finder finds the descendants of one process. Not every kernel lists the children
// of a process, so the finder reads the parent of every process on the machine.
type finder struct {
	// strangers are the processes that are no descendants, and so can never become
	// any. A later search need not read them again.
	strangers map[int]bool
}

// descendants returns the IDs of the ancestor's descendants, parents before their children.
func (f *finder) descendants(ancestor int) []int {
	fs, err := procFS()
	if err != nil {
		return nil
	}
	all, _ := fs.AllProcs()
	strangers := make(map[int]bool, len(all))
	children := make(map[int][]int)
	for _, p := range all {
		if f.strangers[p.PID] {
			strangers[p.PID] = true
		} else if stat, err := p.Stat(); err == nil && stat.State != "X" {
			// A process in state X is being reaped, and wrongly shows 0 as its parent.
			children[stat.PPID] = append(children[stat.PPID], p.PID)
		}
	}
	found := offspring(children, []int{ancestor})

	// A process whose parent ended during this search may be a descendant after all. So only
	// those become strangers that descend from a known stranger, or from the root, which is 0.
	for _, pid := range offspring(children, slices.AppendSeq([]int{0}, maps.Keys(strangers))) {
		strangers[pid] = true
	}
	f.strangers = strangers
	return found
}

// offspring returns all processes that descend from the roots, and removes them from children.
func offspring(children map[int][]int, roots []int) []int {
	queue := roots
	for i := 0; i < len(queue); i++ {
		queue = append(queue, children[queue[i]]...)
		delete(children, queue[i])
	}
	return queue[len(roots):]
}
