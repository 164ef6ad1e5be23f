// Package clock is a monotonic clock that is fine enough to time a call of a
// microsecond. Go's own is, except on Windows, where it moves in steps of up
// to 16 ms.
package clock

import "time"

// Now returns the time since about the start of this process. It is never
// negative and never goes back.
func Now() time.Duration { return now() }
