package clock

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32 = windows.NewLazySystemDLL("kernel32.dll")
	counter  = kernel32.NewProc("QueryPerformanceCounter").Addr()

	ticksPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())
	origin         = query(counter)
)

// query calls Windows' QueryPerformanceCounter or QueryPerformanceFrequency. Since Windows XP, neither can fail.
func query(function uintptr) (value int64) {
	syscall.SyscallN(function, uintptr(unsafe.Pointer(&value)))
	return value
}

func now() time.Duration {
	// The whole seconds are converted separately. Multiplying all ticks by the nanoseconds in a second would
	// overflow within an hour.
	ticks := query(counter) - origin
	seconds, rest := ticks/ticksPerSecond, ticks%ticksPerSecond
	return time.Duration(seconds*1e9 + rest*1e9/ticksPerSecond)
}
