// Package owntime tells how much of a call's time is the entrant's own.
//
// A call's own time is what it would take on an idle machine: the time that the
// entrant computes, sleeps or hangs. The rest is time that it waits for a
// processor or for the harness, or during which the harness is stopped.
//
// The system counts computing exactly. Sleep it does not count, so a [Meter]
// samples it: several times in each budget it looks whether the entrant sleeps.
// A call that ends within its budget by the wall clock needs none of this.
//
// In case the measure misses a hang, a call also has a generous ceiling by the
// clock: see [Meter.PastCeiling].
package owntime
