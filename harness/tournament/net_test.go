package tournament

import (
	"context"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
)

// The regression gate sees a slowdown by sleep only if net time holds that sleep.
func TestNetTimeHoldsSleep(t *testing.T) {
	onFakeClock(t, "in a probe", func(t *testing.T) {
		const sleep = time.Minute
		words, _ := game.NewList([]string{"cat"})
		opts := options(1)
		opts.CallBudget = 2 * sleep
		sleeper := newSieve(func(context.Context, *sieve, string) (string, error) {
			time.Sleep(sleep)
			return "cat", nil
		})
		e := run(t, defaultConfig(words), opts, forker.enter(sleeper).Deterministic()).first()
		if net := e.Rounds[0].NetSeconds; net < 0.9*sleep.Seconds() || net > sleep.Seconds() {
			t.Errorf("got %v s of net time for a sleep of %v", net, sleep)
		}
	})
}
