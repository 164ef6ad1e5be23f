package tournament

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/store"
)

// stumbles loses some games to an illegal probe, some to a crash and some to an overrun.
func stumbles(_ context.Context, s *sieve, probe string) (string, error) {
	switch n := s.hash() % 23; {
	case s.turn < 3:
	case n < 2:
		return "no\xffword", nil
	case n == 2:
		return "", errors.New("out of ideas")
	case n == 3:
		time.Sleep(harness.DefaultOptions().CallBudget * 3 / 2)
	}
	return probe, nil
}

func transcribed(t *testing.T) Config {
	config := defaultConfig(randomList(t, 1, 150))
	config.Games, config.Rules.MaxProbes, config.Transcript = false, 5, filepath.Join(t.TempDir(), "games.jsonl")
	return config
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// checkTranscript compares a transcript with the results of its run, and returns its lines in sorted order.
func checkTranscript(t *testing.T, config Config, result *Result) []string {
	t.Helper()
	data, secrets := readFile(t, config.Transcript), result.Record.Tournament.Secrets
	got, illegal := make([]int, len(secrets)), 0
	for g, err := range record.ReadLog("the transcript", bytes.NewReader(data), "") {
		i, n := slices.Index(secrets, g.Secret), len(g.Probes)
		if err != nil || got[i] != record.NotPlayed || len(g.Feedback) != n {
			t.Fatalf("the game %+v is damaged or comes twice (%v)", g, err)
		}
		got[i] = record.Lost
		if n > 0 && g.Feedback[n-1] == "" {
			illegal++
		} else if n > 0 && config.Rules.Wins(g.Probes[n-1], g.Secret) {
			got[i] = n
		}
	}
	if e := result.first(); !slices.Equal(got, e.Tournament.Probes) || illegal != e.Failures[record.IllegalProbe] {
		t.Errorf("the transcript has %v and %d illegal probes, but the run has %v and %v",
			got, illegal, e.Tournament.Probes, e.Failures)
	}
	return slices.Sorted(strings.Lines(string(data)))
}

func TestTranscriptAgreesWithTheRun(t *testing.T) {
	for name, change := range map[string]func(*harness.Options){
		"fatal":      func(o *harness.Options) { o.KeepGoing = false },
		"keep going": func(*harness.Options) {},
		"sample":     func(o *harness.Options) { o.Sample = 40 },
		"shard":      func(o *harness.Options) { o.Shard, o.Shards = 2, 3 },
		"repeat":     func(o *harness.Options) { o.Repeat = 2 },
	} {
		for _, k := range kinds {
			for i, trick := range []trick{nil, stumbles} {
				onFakeClock(t, fmt.Sprint(name, "/", k.name, i), func(t *testing.T) {
					config, opts := transcribed(t), options(3)
					if opts.KeepGoing = true; trick == nil {
						config.Rules.MaxProbes = 100
					}
					change(&opts)
					checkTranscript(t, config, run(t, config, opts, k.enter(newSieve(trick))))
					if opts.KeepGoing && store.Exists(config.Transcript+".1") {
						t.Error("games were written that the run does not count")
					}
				})
			}
		}
	}
}

func TestTranscriptIsContinued(t *testing.T) {
	for _, k := range kinds {
		onFakeClock(t, k.name, func(t *testing.T) {
			config, opts := transcribed(t), options(1)
			opts.KeepGoing, opts.Journal = true, config.Transcript+".journal"

			// The files as they are in the middle of a call are what SIGKILL would leave.
			var journal, log []byte
			var calls atomic.Int32
			entrant := k.enter(newSieve(func(ctx context.Context, s *sieve, probe string) (string, error) {
				if calls.Add(1) == 60 {
					journal, log = readFile(t, opts.Journal), readFile(t, config.Transcript)
				}
				return stumbles(ctx, s, probe)
			}))
			want := checkTranscript(t, config, run(t, config, opts, entrant))
			if len(log) == 0 {
				t.Fatal("no game was written while the run went on")
			}

			opts.Resume = true
			for _, left := range [][]byte{log, log[:len(log)-9], nil} {
				err := errors.Join(os.WriteFile(opts.Journal, journal, 0o666),
					os.WriteFile(config.Transcript, left, 0o666))
				if err != nil {
					t.Fatal(err)
				}
				got := checkTranscript(t, config, run(t, config, opts, entrant))
				if !slices.Equal(got, want) || store.Exists(config.Transcript+".1") {
					t.Errorf("after %d bytes, the transcript is not continued to that of an unbroken run", len(left))
				}
			}
		})
	}
}

func TestUnwritableTranscriptIsNoVerdict(t *testing.T) {
	config := transcribed(t)
	block := func(_ context.Context, s *sieve, probe string) (string, error) {
		if s.turn == 1 {
			os.Remove(config.Transcript)
			os.Mkdir(config.Transcript, 0o777)
		}
		return probe, nil
	}
	_, err := Run(t.Context(), config, options(1), Player("p", "p", newSieve(block)))
	if err == nil || !strings.Contains(err.Error(), "cannot write") {
		t.Errorf("got the error %v, want one that says that the file cannot be written", err)
	}
}

func TestProbesAreTimedApart(t *testing.T) {
	for _, k := range kinds {
		onFakeClock(t, k.name, func(t *testing.T) {
			const think = 300 * time.Millisecond // on the fake clock
			e := run(t, defaultConfig(randomList(t, 1, 40)), options(1), k.enter(newSieve(takes(think)))).first()
			r := e.Rounds[0]
			if e.MedianCallSeconds < 0.9*think.Seconds() || r.ProbeCalls.Count >= r.Calls.Count {
				t.Errorf("the median probe takes %v s, and %d of %d calls are probes",
					e.MedianCallSeconds, r.ProbeCalls.Count, r.Calls.Count)
			}
		})
	}
}

func TestTranscriptLeavesAnotherProgramsLogInPlace(t *testing.T) {
	for _, log := range []string{
		`{"secret":"cat","probes":["cat"],"feedback":["3 0"]}` + "\n",
		`{"player":"me","secret":"cat","probes":["cat"]}` + "\n",
		`{"player":"me","secret":"cat","probes":["cat"],"feedback":["3 0"],"cost":2}`,
		`{"player": "me", "secret": "cat", "probes": ["cat"], "feedback": ["3 0"]}` + "\n",
	} {
		config := transcribed(t)
		if err := os.WriteFile(config.Transcript, []byte(log), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := Run(t.Context(), config, options(1), Player("p", "p", newSieve(nil)))
		if err == nil || string(readFile(t, config.Transcript)) != log {
			t.Errorf("the log %q was not refused and left in place (%v)", log, err)
		}
	}
}
