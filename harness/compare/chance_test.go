package compare

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

// drawing returns a run of a player that draws its opener once. A bad draw
// lengthens up to a fifth of its 100 games, and the handicap that many more.
func drawing(random *rand.Rand, handicap int) record.Entrant {
	probes := slices.Repeat([]int{4}, 100)
	for i := range random.IntN(21) + handicap {
		probes[i%len(probes)]++
	}
	e := player("a", probes...)
	e.Varies = true
	return e
}

func TestOneRunOfAVaryingPlayerCannotTell(t *testing.T) {
	const lost = record.Lost
	varying := func(probes ...int) *record.Run {
		run := keepGoing(tournament(player("a", slices.Repeat(probes, 25)...)))
		run.Entrants[0].Varies = true
		return run
	}
	steady := tournament(player("a", slices.Repeat([]int{3, 3}, 25)...))
	for _, tt := range []struct {
		name          string
		before, after *record.Run
		accept        []string
		want          string
		outcome       Outcome
	}{
		{"an unlucky opener", varying(3, 3), varying(4, 4), nil, "a cannot-tell []", CannotTell},
		{"a lucky opener", varying(4, 4), varying(3, 3), nil, "a cannot-tell []", CannotTell},
		{"only one side is seen to vary", steady, varying(4, 4), nil, "a cannot-tell []", CannotTell},
		{"more games lost", varying(3, lost), varying(lost, lost), nil, "a cannot-tell []", CannotTell},
		{"accepted", varying(3, 3), varying(4, 4), []string{"a"}, "a accepted []", NoRegression},
		{"no longer ok", varying(3, 3), varying(3, lost), nil, "a regression [verdict]", Regression},
	} {
		res := mustCompare(t, tt.before, tt.after, Options{Accept: tt.accept})
		if got := outline(t, res); got != tt.want || res.Outcome != tt.outcome || len(res.Notes) > 0 {
			t.Errorf("%s: got %q, %s and %q, want %q and %s", tt.name, got, res.Outcome, res.Notes, tt.want, tt.outcome)
		}
	}
}

func TestTimesThatAreNotJudgedLeaveNoDoubt(t *testing.T) {
	before := tournament(taking(player("a", 1, 2), 1, 9, 1, 9, 1))
	after := tournament(taking(player("a", 1, 2), 9, 1, 9, 1, 9))
	for timing, want := range map[bool]Outcome{false: NoRegression, true: CannotTell} {
		opts := Options{Timing: timing, Threshold: DefaultThreshold}
		if got := mustCompare(t, before, after, opts).Outcome; got != want {
			t.Errorf("with Timing %t the outcome is %s, want %s", timing, got, want)
		}
	}
}

// inTurns folds runs of two players as [AB] does, until their probes are clear
// or the rounds are used up, and returns the outcome.
func inTurns(t *testing.T, rounds int, before, after func() record.Entrant) Outcome {
	a, b := folded(t, before()), folded(t, after())
	c := comparison{before: a.File, after: b.File, timing: NotJudged, opts: Options{Threshold: DefaultThreshold}}
	for range rounds - 1 {
		for _, err := range []error{a.fold(keepGoing(tournament(before()))), b.fold(keepGoing(tournament(after())))} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if c.rises = rises(a, b); c.probesAreClear() {
			break
		}
	}
	return c.judge().Outcome
}

func TestABJudgesAVaryingPlayerByWholeRuns(t *testing.T) {
	const trials = 100
	random := rand.New(rand.NewPCG(1, 2))
	for _, tt := range []struct {
		rounds, handicap int
		want             Outcome
	}{
		{2, 0, CannotTell}, // two equal rises are no proof
		{100, 0, NoRegression},
		{100, 50, Regression}, // 12% more probes
	} {
		outcomes := make(map[Outcome]int)
		for range trials {
			outcomes[inTurns(t, tt.rounds,
				func() record.Entrant { return drawing(random, 0) },
				func() record.Entrant { return drawing(random, tt.handicap) })]++
		}
		if outcomes[tt.want] < trials*99/100 {
			t.Errorf("%+v gives %v", tt, outcomes)
		}
	}
}

func TestABWeighsTheLostGamesOfAVaryingPlayer(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	losing := func(games int) func() record.Entrant {
		return func() record.Entrant {
			won := drawing(random, 0).Tournament.Probes[games:]
			e := player("a", append(slices.Repeat([]int{record.Lost}, games), won...)...)
			e.Varies = true
			return e
		}
	}
	for games, want := range map[int]Outcome{5: NoRegression, 10: Regression} {
		if got := inTurns(t, 100, losing(5), losing(games)); got != want {
			t.Errorf("%d lost games after 5 give %s, want %s", games, got, want)
		}
	}
}
