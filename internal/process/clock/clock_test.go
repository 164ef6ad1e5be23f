package clock

import (
	"testing"
	"time"
)

// Load can only lengthen a step, so the shortest of many shows the clock's grain.
func TestNowMovesInFineSteps(t *testing.T) {
	shortest := time.Hour
	for last, steps := Now(), 0; steps < 1000; {
		now := Now()
		if now < last {
			t.Fatalf("the clock went back from %v to %v", last, now)
		} else if now > last {
			shortest, last, steps = min(shortest, now-last), now, steps+1
		}
	}
	if shortest > 100*time.Microsecond {
		t.Errorf("the shortest step is %v", shortest)
	}
}
