//go:build !linux

package owntime

// Goroutines makes gauges for entrants that run in this process. Only Linux
// has what they need.
type Goroutines struct{}

// Current returns the gauge of the calling goroutine, and a function that the
// goroutine must call when it is done with it.
func (*Goroutines) Current() (g Gauge, release func()) { return Unknown(), func() {} }
