package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/internal/envelope"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/owntime"
)

func options(jobs int) harness.Options {
	opts := harness.DefaultOptions()
	opts.Jobs = jobs
	return opts
}

func newRecord(names ...string) *record.Run {
	rec := &record.Run{
		Kind:       record.KindTournament,
		Words:      record.Words{SHA256: "abc"},
		Tournament: new(record.Tournament),
	}
	for _, name := range names {
		rec.Entrants = append(rec.Entrants, record.Entrant{Name: name, Origin: record.Origin{Flag: "cpp", Spec: name}})
	}
	return rec
}

func newRun(opts harness.Options, rec *record.Run, items int) (*Run, error) {
	run, err := New(opts, envelope.Fill(rec, opts), rec.Entrants, items, func(int, Outcome) error { return nil })
	if err == nil {
		// What the system says of real time means nothing on a fake clock.
		run.gauge = func() (owntime.Gauge, func()) { return owntime.Unknown(), func() {} }
	}
	return run, err
}

// An answer is an entrant's work on one item.
type answer func(ctx context.Context, entrant, item int) error

// play is a small referee, with a task for each item that has no outcome.
func play(ctx context.Context, opts harness.Options, rec *record.Run, items int, f answer) (*Run, error) {
	run, err := newRun(opts, rec, items)
	if err != nil {
		return nil, err
	}
	finished, err := run.Play(ctx, func(h *Heat) {
		var task func(item int) Task
		task = func(item int) Task {
			return Task{
				Rank: item,
				Run: func(w *Worker) error {
					if !h.Wanted(item) {
						return nil
					}
					took, err := w.Call("the answer",
						func(ctx context.Context) error { return f(ctx, h.Entrant, item) })
					if err == nil {
						h.Solve(item, item, Outcome{Score: 1}, took, Call{Took: took})
					}
					return err
				},
				Failed: func(f *Failure) { h.Lose(Loss{Failure: f.Failure, Rank: item, Items: []int{item}}) },
				Again:  func() Task { return task(item) },
			}
		}
		for item := range items {
			if h.Outcome(item).Score == record.NotPlayed {
				h.Go(task(item))
			}
		}
	})
	if !finished {
		rec.Coverage.Extent = record.Partial
	}
	return run, err
}

func mustPlay(t *testing.T, opts harness.Options, rec *record.Run, items int, f answer) *Run {
	t.Helper()
	run, err := play(t.Context(), opts, rec, items, f)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func scores(run *Run) (scores []int32) {
	outcomes, _ := run.Outcomes(0)
	for _, o := range outcomes {
		scores = append(scores, o.Score)
	}
	return scores
}

// These tests run on a fake clock, which moves only while all goroutines wait.

func TestJobsBoundTheWorkOfAllEntrants(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opts, rec, start := options(3), newRecord("a", "b"), time.Now()
		var progress []harness.Progress
		opts.OnProgress = func(p harness.Progress) { progress = append(progress, p) }
		mustPlay(t, opts, rec, 6, func(context.Context, int, int) error { time.Sleep(time.Second); return nil })
		if took, calls := time.Since(start), rec.Entrants[1].Rounds[0].Calls; took != 4*time.Second ||
			calls.Seconds != 6 {
			t.Errorf("12 calls of a second took %v on 3 workers, and an entrant's add up to %v s", took, calls.Seconds)
		}
		if !slices.Contains(progress, harness.Progress{Done: 6, Total: 12}) || progress[len(progress)-1].Done != 12 {
			t.Errorf("the progress went %v", slices.Compact(progress))
		}
	})
}

func TestBudgets(t *testing.T) {
	for _, c := range []struct {
		sleep, ends time.Duration
		reason      string
	}{
		{5 * time.Second, 5 * time.Second, ""},
		{5*time.Second + 1, 5*time.Second + 1, "the answer took 5.01s, and its budget is 5s"},
		{time.Hour, 10*time.Second + grace, "the answer was given up after 10s, twice its budget"},
	} {
		synctest.Test(t, func(t *testing.T) {
			rec, start := newRecord("a"), time.Now()
			run := mustPlay(t, options(2), rec, 1,
				func(context.Context, int, int) error { time.Sleep(c.sleep); return nil })
			var reason string
			if f := rec.Entrants[0].Failure; f != nil {
				reason = f.Reason
			}
			if took := time.Since(start); reason != c.reason || took != c.ends {
				t.Errorf("a call of %v ended after %v with %q, want %v and %q", c.sleep, took, reason, c.ends, c.reason)
			}
			time.Sleep(time.Hour)
			if n := run.pool.strays.Load(); n != 0 {
				t.Errorf("%d calls count as running after all have returned", n)
			}
		})
	}
}

func TestAHangThatTheGaugeMissesEndsAtTheCeiling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run, _ := newRun(options(1), newRecord("a"), 1)
		run.gauge = func() (owntime.Gauge, func()) { return owntime.NotStarted(), func() {} }
		var reason string
		_, err := run.Play(t.Context(), func(h *Heat) {
			h.Go(Task{
				Run: func(w *Worker) error {
					_, err := w.Call("the answer", func(context.Context) error { <-t.Context().Done(); return nil })
					return err
				},
				Failed: func(f *Failure) { reason = fmt.Sprint(f.Verdict, ": ", f.Reason) },
			})
		})
		want := "over-budget: the answer was given up after 1m40s by the clock, and its budget is 5s"
		if err != nil || reason != want {
			t.Errorf("got %v and %q, want %q", err, reason, want)
		}
	})
}

func TestThreeOverrunsAreTimedAgainAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opts, rec := options(4), newRecord("a")
		opts.KeepGoing = true
		var running atomic.Int32
		var tries [8]atomic.Int32
		run := mustPlay(t, opts, rec, len(tries), func(_ context.Context, _, item int) error {
			running.Add(1)
			defer running.Add(-1)
			switch again := tries[item].Add(1) > 1; {
			case again:
				for range 4 {
					if time.Sleep(time.Second); running.Load() > 1 {
						t.Errorf("item %d was timed again in company", item)
					}
				}
			case item < 4:
				time.Sleep(6*time.Second + time.Duration(item))
			default:
				time.Sleep(time.Second)
			}
			return nil
		})
		if got := scores(run); len(slices.DeleteFunc(got, func(s int32) bool { return s == 1 })) != 1 {
			t.Errorf("got scores %v, want one of the four overruns to count", scores(run))
		}
	})
}

func TestATaskAlonePausesTheOthersAndTheirTimeouts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opts, rec, start := options(2), newRecord("a", "b"), time.Now()
		opts.EntrantTimeout = 5 * time.Second
		run, _ := newRun(opts, rec, 1)
		var calls []string
		call := func(w *Worker, name string, d time.Duration) error {
			_, err := w.Call(name, func(context.Context) error {
				calls = append(calls, fmt.Sprint(name, " ", time.Since(start)))
				time.Sleep(d)
				return nil
			})
			return err
		}
		_, err := run.Play(t.Context(), func(h *Heat) {
			if h.Entrant == 0 {
				h.Go(Task{Run: func(w *Worker) error {
					return errors.Join(call(w, "a", 2*time.Second), call(w, "a", 2*time.Second))
				}})
				return
			}
			h.Go(Task{Run: func(*Worker) error {
				time.Sleep(time.Second)
				h.Go(Task{Alone: true, Run: func(w *Worker) error {
					defer time.Sleep(time.Second / 2)
					defer w.Release()
					return call(w, "alone", 3*time.Second)
				}})
				return nil
			}})
		})
		if want := []string{"a 0s", "alone 2s", "a 5s"}; err != nil || !slices.Equal(calls, want) {
			t.Errorf("got %v and the calls %q, want %q", err, calls, want)
		}
	})
}

func TestTheFailureOfLowestRankEndsTheHeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rec := newRecord("a")
		run := mustPlay(t, options(5), rec, 5, func(_ context.Context, _, item int) error {
			time.Sleep(time.Second - time.Duration(item))
			if item%2 == 1 {
				return fmt.Errorf("item %d", item)
			}
			return nil
		})
		if got, f := scores(run), rec.Entrants[0].Failure; !slices.Equal(got, []int32{1, record.Lost, 0, 0, 0}) ||
			!strings.HasSuffix(f.Reason, "item 1") {
			t.Errorf("got scores %v and %+v", got, f)
		}
	})
}

func TestAFailureInALaterRoundIsTheVerdict(t *testing.T) {
	opts, rec := options(1), newRecord("a", "b")
	opts.Repeat = 3
	var calls [2]int
	mustPlay(t, opts, rec, 1, func(_ context.Context, entrant, _ int) error {
		if calls[entrant]++; entrant == 0 && calls[0] == 2 {
			return errors.New("tired")
		}
		return nil
	})
	if a, b := rec.Entrants[0], rec.Entrants[1]; a.Verdict != record.Crashed || len(b.Rounds) != 3 ||
		calls != [2]int{2, 4} ||
		rec.Coverage.Extent != record.Whole {
		t.Errorf("got %s, %d rounds and %v calls in a run that is %s", a.Verdict, len(b.Rounds), calls,
			rec.Coverage.Extent)
	}
}

func TestInterruptLeavesAHungCallBehindAndBlamesNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		rec, start := newRecord("a"), time.Now()
		run, err := play(ctx, options(1), rec, 3, func(_ context.Context, _, item int) error {
			if item == 1 {
				<-t.Context().Done()
			}
			return nil
		})
		if err != nil || time.Since(start) != time.Second+grace || rec.Coverage.Extent != record.Partial ||
			rec.Entrants[0].Verdict != record.OK || !slices.Equal(scores(run), []int32{1, 0, 0}) {
			t.Errorf("got %v after %v, with %+v and scores %v", err, time.Since(start), rec, scores(run))
		}
	})
}

func TestAKillableCallIsAwaitedAndItsTaskCanGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run, _ := newRun(options(1), newRecord("a"), 1)
		var first, second error
		_, err := run.Play(t.Context(), func(h *Heat) {
			h.Killable = true
			h.Go(Task{Run: func(w *Worker) error {
				_, first = w.Call("first",
					func(ctx context.Context) error { <-ctx.Done(); time.Sleep(time.Minute); return nil })
				_, second = w.Call("second", context.Context.Err)
				return nil
			}})
		})
		if _, overran := first.(*Failure); err != nil || !overran || second != nil {
			t.Errorf("got %v, and from the calls %v and %v", err, first, second)
		}
	})
}

func TestTheHarnessOwnFaultEndsTheRun(t *testing.T) {
	run, _ := newRun(options(2), newRecord("a", "b"), 1)
	fault := errors.New("the disk is full")
	_, err := run.Play(t.Context(), func(h *Heat) { h.Go(Task{Run: func(*Worker) error { return fault }}) })
	if !errors.Is(err, fault) {
		t.Errorf("got %v, want %v", err, fault)
	}
}

func TestSample(t *testing.T) {
	small, large := Sample(1, 10, 1000), Sample(1, 100, 1000)
	if len(slices.Compact(slices.Clone(large))) != 100 || !slices.IsSorted(large) ||
		slices.Equal(small, Sample(2, 10, 1000)) {
		t.Errorf("%v is no seeded sample of 100", large)
	}
	for _, n := range small {
		if !slices.Contains(large, n) {
			t.Errorf("the larger sample lacks %d", n)
		}
	}
	// Stored runs are compared with new ones, so the draw must never change.
	if want := []int{259, 550, 636, 824}; !slices.Equal(Sample(1, 4, 1000), want) {
		t.Errorf("got %v, want %v", Sample(1, 4, 1000), want)
	}
	if got := Sample(1, 5, 3); !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("a sample of 5 from 3 is %v", got)
	}
}

// BenchmarkCall measures a timed call that does nothing, against the two
// readings of the clock that any timing needs.
func BenchmarkCall(b *testing.B) {
	run, _ := newRun(options(1), newRecord("a"), 1)
	var calls time.Duration
	_, err := run.Play(b.Context(), func(h *Heat) {
		h.Go(Task{Run: func(w *Worker) error {
			start := time.Now()
			for b.Loop() {
				w.Call("nothing", func(context.Context) error { return nil })
			}
			calls = time.Since(start)
			return nil
		}})
	})
	if err != nil {
		b.Fatal(err)
	}
	start := time.Now()
	for range 2 * b.N {
		run.pool.now()
	}
	b.ReportMetric(calls.Seconds()/time.Since(start).Seconds(), "call/clocks")
}
