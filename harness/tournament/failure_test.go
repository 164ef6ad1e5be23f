package tournament

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// sometimes plays a trick at about every fifth position of the third probe.
func sometimes(act func(context.Context) (string, error)) trick {
	return func(ctx context.Context, s *sieve, probe string) (string, error) {
		if s.turn == 3 && s.hash()%5 == 0 {
			return act(ctx)
		}
		return probe, nil
	}
}

func says(probe string, err error) trick {
	return sometimes(func(context.Context) (string, error) { return probe, err })
}

var misdeeds = []struct {
	name    string
	trick   trick
	verdict record.Verdict
	reason  string
}{
	{
		"panic",
		sometimes(func(context.Context) (string, error) { panic("no idea") }),
		record.Crashed,
		"probe failed: panic: no idea",
	},
	{
		"goexit",
		sometimes(func(context.Context) (string, error) { runtime.Goexit(); return "", nil }),
		record.Crashed,
		"runtime.Goexit",
	},
	{"error", says("a", errors.New("no idea\nat all")), record.Crashed, "probe failed: no idea"},
	{"gives up", says("", fmt.Errorf("too hard: %w", game.ErrOverBudget)), record.OverBudget, "too hard"},
	{"empty", says("", nil), record.IllegalProbe, "empty"},
	{"blank", says("a b", nil), record.IllegalProbe, `"a b"`},
	{"bytes", says("\xff", nil), record.IllegalProbe, "UTF-8"},
	{"long", says(strings.Repeat("a", 1001), nil), record.IllegalProbe, "1001 symbols"},
}

func TestFailureEndsOnlyItsEntrantWhateverTheJobs(t *testing.T) {
	config := defaultConfig(randomList(t, 1, 200))
	sound := run(t, config, options(1), forker.enter(newSieve(nil)))
	for _, m := range misdeeds {
		for _, k := range kinds {
			t.Run(m.name+" "+k.name, func(t *testing.T) {
				one := run(t, config, options(1), k.enter(newSieve(m.trick)), Player("q", "q", newSieve(nil)))
				e, f := one.first(), one.first().Failure
				if e.Verdict != m.verdict || e.Total != nil || !strings.Contains(f.Reason, m.reason) ||
					strings.Contains(f.Reason, "\n") {
					t.Fatalf("got %s, total %v and %+v", e.Verdict, e.Total, f)
				}
				secret, _ := config.Words.Index(f.Secret)
				if want := sound.games(t)[secret].Probes[:2]; !slices.Equal(f.Probes, want) ||
					e.Tournament.Probes[secret] != record.Lost {
					t.Errorf("the failure has probes %v, want %v and a lost secret", f.Probes, want)
				}
				if other := one.Record.Entrants[1]; other.Verdict != record.OK || *other.Total != *sound.first().Total {
					t.Errorf("the other entrant is %s", other.Verdict)
				}

				many := run(t, config, options(4), k.enter(newSieve(m.trick)))
				sameGames(t, many, one)
				if got := many.first().Failure; got.Secret != f.Secret || got.Reason != f.Reason {
					t.Errorf("four jobs report %+v, but one %+v", got, f)
				}
				replayed, err := Play(t.Context(), config, options(1), k.enter(newSieve(m.trick)), f.Secret,
					Spectator{})
				if err != nil || replayed.Failure == nil || replayed.Failure.Reason != f.Reason {
					t.Errorf("the replay gives %+v, %v", replayed, err)
				}
			})
		}
	}
}

func TestKeepGoingLosesOnlyTheSecretsBelowAFailure(t *testing.T) {
	config := defaultConfig(randomList(t, 2, 200))
	for _, m := range misdeeds[:5] {
		opts := options(1)
		opts.KeepGoing = true
		// A plain player's games cannot touch each other.
		want := run(t, config, opts, plain.enter(newSieve(m.trick)))
		e := want.first()
		if lost := e.Played - e.Solved; e.Played != config.Words.Len() || lost == 0 || e.Solved < lost ||
			e.Total == nil ||
			!reflect.DeepEqual(e.Failures, map[record.Verdict]int{m.verdict: lost}) {
			t.Fatalf("%s: got %+v and failures %v", m.name, e.Summary, e.Failures)
		}
		for _, k := range kinds {
			for _, opts.Jobs = range []int{1, 4} {
				got := run(t, config, opts, k.enter(newSieve(m.trick)))
				sameGames(t, got, want)
				if g := got.first(); g.Failure.Secret != e.Failure.Secret || g.Varies {
					t.Errorf("%s, %s, %d jobs: the failure is of %q, want %q; varies is %t", m.name, k.name, opts.Jobs,
						g.Failure.Secret, e.Failure.Secret, g.Varies)
				}
			}
		}
	}
}

func TestPanicShowsThePlayersStack(t *testing.T) {
	f := run(t, defaultConfig(randomList(t, 1, 200)), options(1),
		forker.enter(newSieve(misdeeds[0].trick))).first().Failure
	if !strings.Contains(f.Detail, "GenerateProbeWord") || strings.Contains(f.Detail, "runner") {
		t.Errorf("want the player's frames alone, got\n%s", f.Detail)
	}
}

// once plays a trick at the first position that is asked for a third probe,
// that many times.
func once(times int32, act func(context.Context)) trick {
	var where atomic.Value
	var played atomic.Int32
	return func(ctx context.Context, s *sieve, probe string) (string, error) {
		if s.turn == 3 {
			if where.CompareAndSwap(nil, s.history); where.Load() == s.history && played.Add(1) <= times {
				act(ctx)
			}
		}
		return probe, nil
	}
}

func TestOverrun(t *testing.T) {
	config := defaultConfig(randomList(t, 3, 100))
	for name, act := range map[string]func(call, test context.Context){
		"late":  func(_, _ context.Context) { time.Sleep(6 * time.Second) },
		"heeds": func(call, _ context.Context) { <-call.Done() },
		"hangs": func(_, test context.Context) { <-test.Done() },
	} {
		for _, k := range kinds {
			onFakeClock(t, name+" "+k.name, func(t *testing.T) {
				opts := options(1)
				opts.KeepGoing = true
				slow := once(1, func(ctx context.Context) { act(ctx, t.Context()) })
				entrants := run(t, config, opts, k.enter(newSieve(slow)),
					Player("q", "q", newSieve(nil))).Record.Entrants
				e, later := entrants[0], entrants[1]
				if e.Verdict != record.OverBudget || len(e.Failure.Probes) != 2 || e.Played != config.Words.Len() ||
					e.Solved < e.Played/2 {
					t.Errorf("got %s, %+v and %+v", e.Verdict, e.Failure, e.Summary)
				}
				if e.SlowestCallSeconds < 6 {
					t.Errorf("the slowest call, %v s, is not the one that overran", e.SlowestCallSeconds)
				}
				if later.Verdict != record.OK || later.Disturbed != (name == "hangs") {
					t.Errorf("the later entrant is %s, and disturbed is %t", later.Verdict, later.Disturbed)
				}
			})
		}
	}
}

func TestOverrunInCompanyIsTimedAgain(t *testing.T) {
	config := defaultConfig(randomList(t, 3, 100))
	want := run(t, config, options(1), forker.enter(newSieve(nil)))
	for _, k := range kinds {
		for times, verdict := range map[int32]record.Verdict{1: record.OK, 99: record.OverBudget} {
			onFakeClock(t, fmt.Sprint(k.name, times), func(t *testing.T) {
				slow := once(times, func(context.Context) { time.Sleep(6 * time.Second) })
				company := Player("q", "q", func(ctx context.Context, c game.Config) (game.Player, error) {
					time.Sleep(time.Second)
					return newSieve(nil)(ctx, c)
				})
				got := run(t, config, options(2), k.enter(newSieve(slow)), company)
				e := got.first()
				if e.Verdict != verdict || e.Varies {
					t.Fatalf("got %s (%+v) and varies %t, want %s", e.Verdict, e.Failure, e.Varies, verdict)
				}
				if verdict == record.OK {
					sameGames(t, got, want)
					if e.SlowestCallSeconds > 5 {
						t.Errorf("the first timing, %v s, was counted", e.SlowestCallSeconds)
					}
				}
			})
		}
	}
}

func TestEntrantTimeout(t *testing.T) {
	config := defaultConfig(randomList(t, 1, 200))
	for _, keepGoing := range []bool{false, true} {
		onFakeClock(t, fmt.Sprint(keepGoing), func(t *testing.T) {
			opts := options(1)
			opts.EntrantTimeout, opts.KeepGoing = time.Minute, keepGoing
			result := run(t, config, opts, forker.enter(newSieve(takes(time.Second))),
				Player("q", "q", newSieve(takes(time.Millisecond))))
			e := result.first()
			if e.Verdict != record.OverBudget || !strings.Contains(e.Failure.Reason, "entrant timeout") ||
				e.Solved == 0 ||
				e.Solved > 60 {
				t.Errorf("got %s, %+v and %+v", e.Verdict, e.Failure, e.Summary)
			}
			// Its time in the queue is not held against the second entrant.
			if later := result.Record.Entrants[1]; later.Verdict != record.OK ||
				result.Record.Coverage.Extent != record.Whole {
				t.Errorf("the later entrant is %s, in a run that is %s", later.Verdict, result.Record.Coverage.Extent)
			}
		})
	}
}

// A wrapper inherits the Fork of its sieve.
type wrapper struct{ *sieve }

func TestFaultsBeforeTheFirstProbe(t *testing.T) {
	config := defaultConfig(randomList(t, 1, 20))
	for reason, construct := range map[string]game.Constructor{
		"set-up failed: panic: no": func(context.Context, game.Config) (game.Player, error) { panic("no") },
		"returned no player":       func(context.Context, game.Config) (game.Player, error) { return nil, nil },
		"set-up was given up": func(ctx context.Context, _ game.Config) (game.Player, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		},
		"needs a Fork of its own": func(context.Context, game.Config) (game.Player, error) {
			return wrapper{new(sieve)}, nil
		},
	} {
		onFakeClock(t, reason, func(t *testing.T) {
			e := run(t, config, options(2), forker.enter(construct)).first()
			if e.Failure == nil || !strings.Contains(e.Failure.Reason, reason) || e.Solved != 0 || e.Total != nil {
				t.Errorf("got %+v and %+v", e.Failure, e.Summary)
			}
		})
	}
}

func TestProbeLimitAndItsReplayCommand(t *testing.T) {
	words, _ := game.NewList([]string{"cat", "dog"})
	config, opts := defaultConfig(words), options(2)
	config.Rules.MaxProbes = 3
	opts.Seed, opts.CallBudget = 7, time.Minute
	stubborn := newSieve(func(context.Context, *sieve, string) (string, error) { return "cat", nil })
	want := record.Failure{
		Verdict: record.ProbeLimit, Reason: "no win in 3 probes", Secret: "dog", Probes: []string{"cat", "cat", "cat"},
		Replay: "p on dog: bulls-and-cows, hard false, 3 probes, seed 7, 1m0s",
	}
	if got := run(t, config, opts, forker.enter(stubborn)).first().Failure; !reflect.DeepEqual(*got, want) {
		t.Errorf("got  %+v\nwant %+v", *got, want)
	}
}

// hangsLate is over its budget whenever it has one candidate left. It counts how often.
func hangsLate(overruns *atomic.Int32, onOverrun func(n int32)) game.Constructor {
	return newSieve(func(ctx context.Context, s *sieve, probe string) (string, error) {
		switch {
		case len(s.candidates) == 1 && s.hash()%4 == 0:
			return "", errors.New("a crash, which is no overrun")
		case len(s.candidates) == 1:
			time.Sleep(6*time.Second + time.Duration(s.hash()%3000)*time.Millisecond)
			onOverrun(overruns.Add(1))
		}
		return probe, nil
	})
}

func TestKeepGoingEndsAnEntrantAfterTwentyOverruns(t *testing.T) {
	config := defaultConfig(randomList(t, 5, 600))
	for _, k := range kinds {
		onFakeClock(t, k.name, func(t *testing.T) {
			opts := options(1)
			opts.KeepGoing = true
			var overruns atomic.Int32
			want := run(t, config, opts, k.enter(hangsLate(&overruns, func(int32) {})))
			e, secrets := want.first(), config.Words.Len()
			note := fmt.Sprintf("the %d of %d that it had not played", secrets-e.Played, secrets)
			if overruns.Load() != 20 || e.Verdict != record.OverBudget || e.Failures[record.Crashed] == 0 ||
				e.Played > secrets/2 || len(e.Notes) != 1 || !strings.Contains(e.Notes[0], note) {
				t.Fatalf("after %d overruns: %s, %d played, %v and %q",
					overruns.Load(), e.Verdict, e.Played, e.Failures, e.Notes)
			}

			// For each number of jobs, an interrupt comes at every so many overruns, or for 0 never.
			for jobs, every := range map[int]int32{1: 19, 3: 0, 6: 9} {
				opts.Jobs = jobs
				opts.Journal, opts.Resume = filepath.Join(t.TempDir(), "journal"), true
				var got *Result
				for got == nil || got.Record.Coverage.Extent == record.Partial {
					ctx, interrupt := context.WithCancel(t.Context())
					got = runUntil(ctx, t, config, opts, k.enter(hangsLate(new(atomic.Int32), func(n int32) {
						if n == every {
							interrupt()
						}
					})))
					interrupt()
				}
				// Once more, when all is in the journal.
				for _, got := range []*Result{got, run(t, config, opts, k.enter(newSieve(nil)))} {
					sameGames(t, got, want)
					if g := got.first(); !reflect.DeepEqual(g.Failure, e.Failure) || !slices.Equal(g.Notes, e.Notes) {
						t.Errorf("%d jobs: got %+v and %q, want %+v and %q",
							opts.Jobs, g.Failure, g.Notes, e.Failure, e.Notes)
					}
				}
			}
		})
	}
}
