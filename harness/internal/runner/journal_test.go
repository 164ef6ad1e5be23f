package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

func succeed(context.Context, int, int) error { return nil }

// journalled returns options that resume a run of a and b, which was
// interrupted in the second of its rounds, and the journal's text.
func journalled(t testing.TB) (harness.Options, string) {
	opts := options(1)
	opts.Repeat, opts.Journal = 2, filepath.Join(t.TempDir(), "new folder", "journal")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	calls := 0
	if _, err := play(ctx, opts, newRecord("a", "b"), 3, func(context.Context, int, int) error {
		if calls++; calls == 8 {
			interrupt()
			return ctx.Err()
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(opts.Journal)
	if err != nil {
		t.Fatal(err)
	}
	opts.Resume = true
	return opts, string(text)
}

func TestResumeDoesOnlyWhatIsLeft(t *testing.T) {
	opts, _ := journalled(t)
	rec, calls := newRecord("a", "b"), 0
	mustPlay(t, opts, rec, 3, func(context.Context, int, int) error { calls++; return nil })
	if want := 3*2*3 - 7; calls != want || rec.Coverage.Extent != record.Whole {
		t.Errorf("made %d calls for a run that is %s, want %d", calls, rec.Coverage.Extent, want)
	}
	for _, e := range rec.Entrants {
		if len(e.Rounds) != 2 || e.Rounds[0].Calls.Count != 3 || e.Rounds[1].Calls.Count != 3 {
			t.Errorf("%s has the rounds %+v", e.Name, e.Rounds)
		}
	}
}

func TestResumeRefusesAnotherRunAndKeepsItsJournal(t *testing.T) {
	base, text := journalled(t)
	for want, change := range map[string]func(*harness.Options, *record.Run){
		"another word list": func(_ *harness.Options, r *record.Run) { r.Words.SHA256 = "abd" },
		"other rules": func(_ *harness.Options, r *record.Run) {
			r.Tournament.Rules.TellLength = true
		},
		`then "a" "b"; now "b" "a"`: func(_ *harness.Options, r *record.Run) { slices.Reverse(r.Entrants) },
		`"b" was option "cpp" = "b"`: func(_ *harness.Options, r *record.Run) {
			r.Entrants[1].Origin.Spec = "c"
		},
		`entrant "b" have changed`: func(_ *harness.Options, r *record.Run) {
			r.Entrants[1].Origin.SHA256 = "1"
		},
		"another sample":                    func(_ *harness.Options, r *record.Run) { r.Coverage.Sample = 3 },
		"another kind":                      func(_ *harness.Options, r *record.Run) { r.Kind = record.KindCrossword },
		`"seed" = 1; now option "seed" = 2`: func(o *harness.Options, _ *record.Run) { o.Seed = 2 },
		"another shard":                     func(o *harness.Options, _ *record.Run) { o.Shard, o.Shards = 1, 2 },
		`"repeat" = 1`:                      func(o *harness.Options, _ *record.Run) { o.Repeat = 1 },
		`"keep-going" = true`:               func(o *harness.Options, _ *record.Run) { o.KeepGoing = true },
		`"call-budget" = 60s`:               func(o *harness.Options, _ *record.Run) { o.CallBudget = time.Minute },
	} {
		opts, rec := base, newRecord("a", "b")
		change(&opts, rec)
		_, err := newRun(opts, rec, 3)
		if after, _ := os.ReadFile(opts.Journal); err == nil || !strings.Contains(err.Error(), want) ||
			string(after) != text {
			t.Errorf("got %v, want %q and an untouched journal", err, want)
		}
	}
}

func TestResumeRefusesADamagedJournal(t *testing.T) {
	opts, text := journalled(t)
	for _, c := range []struct{ old, new, want string }{
		{`"tourney_journal":1`, `"tourney_journal":3`, "it has format 3"},
		{`"tourney_journal":1`, `"diary":1`, "not a journal"},
		{`{"entrant":0`, `{"entrant":7`, "journal:2: the journal is damaged (there is no entrant 7)"},
		{`"round":0`, `"round":2`, "out of turn"},
		{`"items":[0,`, `"items":[3,`, "item 3"},
		{`"scores":[1,`, `"scores":[`, "differ in length"},
		{`"scores":[1,`, `"scores":[-1,`, "item 0 is lost or void, but nothing has failed"},
		{`{"entrant":1,"round":0`,
			`{"entrant":0,"round":0,"times":{"calls":{"count":3}},"ended":true,` +
				`"items":[0],"scores":[2],"tallies":[0],"texts":[""]}` + "\n" + `{"entrant":1,"round":0`,
			"item 0 has another result"},
		{`{"entrant":1,"round":0`, `{"entrant":0,"round":0}` + "\n" + `{"entrant":1,"round":0`, "takes back"},
		{`"times"`, "\x00", "journal:2: "},
	} {
		if err := os.WriteFile(opts.Journal, []byte(strings.Replace(text, c.old, c.new, 1)), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := newRun(opts, newRecord("a", "b"), 3); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestAContainedLossOutlivesAnInterruptAndEndsNothing(t *testing.T) {
	opts := options(1)
	opts.Journal, opts.Resume = filepath.Join(t.TempDir(), "journal"), true
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	first, err := newRun(opts, newRecord("a"), 3)
	if err == nil {
		_, err = first.Play(ctx, func(h *Heat) {
			h.Lose(Loss{Failure: record.Failure{Verdict: record.WrongAnswer}, Items: []int{0}, Contained: true})
			interrupt()
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	rec := newRecord("a")
	if got := scores(mustPlay(t, opts, rec, 3, succeed)); !slices.Equal(got, []int32{record.Lost, 1, 1}) ||
		rec.Entrants[0].Verdict != record.WrongAnswer {
		t.Errorf("got scores %v and the verdict %s", got, rec.Entrants[0].Verdict)
	}
}

func TestAFreshStartSetsTheJournalAside(t *testing.T) {
	opts, text := journalled(t)
	opts.Resume = false
	calls := 0
	mustPlay(t, opts, newRecord("c"), 3, func(context.Context, int, int) error { calls++; return nil })
	if old, err := os.ReadFile(opts.Journal + ".1"); string(old) != text || calls != 3*3 {
		t.Errorf("made %d calls, and the old journal is %q, %v", calls, old, err)
	}
}

func TestResumeOfAFinishedRun(t *testing.T) {
	opts, finished := options(1), newRecord("a")
	mustPlay(t, opts, finished, 3, succeed)
	opts.Journal, opts.Resume, opts.Previous = filepath.Join(t.TempDir(), "journal"), true, finished
	if _, err := newRun(opts, newRecord("a"), 3); !errors.Is(err, harness.ErrFinished) {
		t.Errorf("the same run gives %v", err)
	}
	if _, err := newRun(opts, newRecord("b"), 3); err == nil || !strings.Contains(err.Error(), "other entrants") {
		t.Errorf("another run gives %v", err)
	}
}

func FuzzJournal(f *testing.F) {
	opts, text := journalled(f)
	f.Add(text)
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(opts.Journal, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := play(t.Context(), opts, newRecord("a", "b"), 3, succeed)
		if err != nil && !strings.Contains(err.Error(), opts.Journal) {
			t.Errorf("the error does not name the journal: %v", err)
		}
	})
}

func TestAnInterruptionDoesNotFixALaterFailureAsTheVerdict(t *testing.T) {
	opts := options(2)
	opts.Journal, opts.Resume = filepath.Join(t.TempDir(), "journal"), true
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		play(ctx, opts, newRecord("a"), 2, func(ctx context.Context, _, item int) error {
			if item == 0 {
				<-ctx.Done()
			}
			return fmt.Errorf("item %d", item)
		})
	})
	rec := newRecord("a")
	mustPlay(t, opts, rec, 2, func(_ context.Context, _, item int) error { return fmt.Errorf("item %d", item) })
	if f := rec.Entrants[0].Failure; f == nil || !strings.HasSuffix(f.Reason, "item 0") {
		t.Errorf("got %+v", f)
	}
}

func TestAFailureAfterAResumeVoidsLaterItemsOfTheJournal(t *testing.T) {
	opts := options(2)
	opts.Journal, opts.Resume = filepath.Join(t.TempDir(), "journal"), true
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		play(ctx, opts, newRecord("a"), 3, func(ctx context.Context, _, item int) error {
			if item == 1 {
				<-ctx.Done()
			}
			return ctx.Err()
		})
	})
	got := scores(
		mustPlay(t, opts, newRecord("a"), 3, func(context.Context, int, int) error { return errors.New("no") }))
	if want := []int32{1, record.Lost, record.NotPlayed}; !slices.Equal(got, want) {
		t.Errorf("got the scores %v, want %v", got, want)
	}
}
