package compare

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

// judgePairs judges players whose rounds were run in turns.
func judgePairs(before, after [][]float64) *Result {
	file := func(times [][]float64) record.File {
		var players []record.Entrant
		for i, seconds := range times {
			players = append(players, taking(player(fmt.Sprint("p", i), 1), seconds...))
		}
		return record.File{Run: tournament(players...)}
	}
	return comparison{before: file(before), after: file(after), opts: Options{Threshold: DefaultThreshold},
		timing: Paired}.judge()
}

func TestStoredTimesAreJudgedOnlyOnRequest(t *testing.T) {
	before := tournament(taking(player("a", 1), 1, 1.01, 0.99, 1.02, 0.98))
	after := tournament(taking(player("a", 1), 2, 2.02, 1.98, 2.04, 1.96, 2))
	for _, tt := range []struct {
		opts Options
		want string
	}{
		{Options{Threshold: 0.1}, "a ok []"},
		{Options{Threshold: 0.1, Timing: true}, "a regression [time]"},
		{Options{Threshold: 1.5, Timing: true}, "a ok []"},
	} {
		res := mustCompare(t, before, after, tt.opts)
		got, time := outline(t, res), res.Entrants[0].Time
		if got != tt.want || math.Abs(time.Change-1) > 0.001 || (time.Test != nil) != tt.opts.Timing {
			t.Errorf("with %+v, got %q and %+v, want %q and twice the time", tt.opts, got, time, tt.want)
		}
	}
}

func TestPairedTimes(t *testing.T) {
	steady := slices.Repeat([]float64{1}, 20)
	repeat := func(x ...float64) []float64 { return slices.Repeat(x, 20/len(x)) }
	for _, tt := range []struct {
		name              string
		before, after     []float64
		regression, noisy bool
	}{
		{"slower beyond the threshold", steady, repeat(1.11, 1.13), true, false},
		{"surely slower, but within it", steady, repeat(1.07, 1.09), false, false},
		{"faster", steady, repeat(0.5, 0.6), false, false},
		{"so much faster that noise does not matter", steady, repeat(0.1, 0.4), false, false},
		{"drift that dwarfs the slowdown", repeat(1, 2, 4, 8), repeat(1.2, 2.5, 4.8, 10), true, false},
		{"beyond the threshold, but not surely", steady, repeat(0.6, 2.4), false, true},
		{"one stall raises no alarm", steady, append(steady[:19:19], 100), false, false},
		{"one stall hides no slowdown", append(steady[:19:19], 100), repeat(1.29, 1.31), true, false},
		{"too few rounds", []float64{1, 1}, []float64{1.25, 1.35}, false, true},
		{"a clock that saw nothing", []float64{0, 0, 0}, []float64{0, 0, 0}, false, false},
		{"wild rounds", []float64{0, 1e9}, []float64{1e9, 0}, false, true},
	} {
		res := judgePairs([][]float64{tt.before}, [][]float64{tt.after})
		time := res.Entrants[0].Time
		if res.Regression != tt.regression || time.Test.Noisy != tt.noisy {
			t.Errorf("%s: regression is %t and noisy %t, want %t and %t", tt.name, res.Regression, time.Test.Noisy,
				tt.regression, tt.noisy)
		}
		if ends := time.Test.Interval; time.Change < ends[0] || time.Change > ends[1] {
			t.Errorf("%s: the change %v is outside its interval %v", tt.name, time.Change, ends)
		}
		if _, err := json.Marshal(res); err != nil {
			t.Errorf("%s: %v", tt.name, err)
		}
	}
}

func TestMoreEntrantsNeedMoreEvidence(t *testing.T) {
	// Alone, these rounds have a p-value of 0.006.
	steady, slower := []float64{1, 1, 1, 1}, []float64{1.15, 1.35, 1.2, 1.35}
	if res := judgePairs([][]float64{steady}, [][]float64{slower}); !res.Regression {
		t.Errorf("alone, they are no regression: %+v", res.Entrants[0].Time.Test)
	}
	if res := judgePairs([][]float64{steady, steady, steady}, [][]float64{slower, steady, steady}); res.Regression {
		t.Errorf("among three, they are a regression: %+v", res.Entrants[0].Time.Test)
	}
}

// The simulated machine drifts by a factor of 1.8, varies by 8% from one run to
// the next, and stalls to three times as long in one run of 50.
func TestGateOnASimulatedMachine(t *testing.T) {
	if testing.Short() {
		t.Skip("it mostly computes, which is slow under the race detector")
	}
	const trials, players, rounds = 300, 5, 20
	random := rand.New(rand.NewPCG(3, 4))
	noise := func() float64 {
		if random.IntN(50) == 0 {
			return 3
		}
		return math.Exp(0.08 * random.NormFloat64())
	}
	alarms := func(slowdown float64) (n int) {
		for range trials {
			before, after := make([][]float64, players), make([][]float64, players)
			for range rounds {
				drift := 0.5 + 0.4*random.Float64()
				for p := range players {
					before[p], after[p] = append(before[p], drift*noise()), append(after[p], drift*noise())
				}
				after[0][len(after[0])-1] *= slowdown
			}
			if judgePairs(before, after).Regression {
				n++
			}
		}
		return n
	}
	if n := alarms(1); n > trials/100 {
		t.Errorf("%d of %d trials without a change raised an alarm", n, trials)
	}
	if n := alarms(1.3); n < trials*95/100 {
		t.Errorf("only %d of %d trials with a slowdown of 30%% raised an alarm", n, trials)
	}
}
