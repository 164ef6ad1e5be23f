package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The data are the hours of sleep gained under two drugs, from Student (1908).
// The expected values are those of SciPy 1.18's ttest_1samp and ttest_ind.
func TestShiftAgreesWithSciPy(t *testing.T) {
	x := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0}
	y := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	differences := floats.SubTo(make([]float64, len(x)), y, x)

	for _, tt := range []struct {
		name             string
		shift            Shift
		df, p, low, high float64
	}{
		{"paired", PairedShift(differences, 0), 9, 0.0014164450987, 0.7001142367230, 2.4598857632770},
		{"paired and trimmed", PairedShift(differences, 0.1), 7, 0.0002805698283, 0.8450864743499, 1.9549135256501},
		{"Welch", UnpairedShift(x, y, 0), 17.7764735161785, 0.0396970700937, -0.2054832307117, 3.3654832307117},
		{"Yuen", UnpairedShift(x, y, 0.1), 13.8964590664786, 0.0696824726982, -0.5762616992228, 3.7012616992228},
	} {
		s := tt.shift
		got := []float64{s.DF, s.P(), s.Estimate - s.Margin(0.025), s.Estimate + s.Margin(0.025)}
		if want := []float64{tt.df, tt.p, tt.low, tt.high}; !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("%s: df, p and interval are %v, want %v", tt.name, got, want)
		}
	}
}

func TestShiftWithoutSpread(t *testing.T) {
	for _, tt := range []struct {
		shift Shift
		p     float64
	}{
		{PairedShift([]float64{2, 2, 2}, 0), 0},
		{PairedShift([]float64{0, 0}, 0), 1},
		{UnpairedShift([]float64{1, 1}, []float64{3, 3}, 0), 0},
		{UnpairedShift([]float64{3, 3}, []float64{1, 1}, 0), 1},
	} {
		if p, margin := tt.shift.P(), tt.shift.Margin(0.01); p != tt.p || margin != 0 {
			t.Errorf("%+v has p %v and margin %v, want %v and 0", tt.shift, p, margin, tt.p)
		}
	}
}

func TestPairedShiftKeepsItsLevel(t *testing.T) {
	const trials, level = 4000, 0.05
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{3, 20} {
		alarms := 0.0
		differences := make([]float64, n)
		for range trials {
			for i := range differences {
				differences[i] = random.NormFloat64()
			}
			if PairedShift(differences, 0.1).P() <= level {
				alarms++
			}
		}
		if rate := alarms / trials; math.Abs(rate-level) > 0.012 {
			t.Errorf("%d pairs of pure noise are significant at %v in %v of the trials", n, level, rate)
		}
	}
}

// The expected values are those of statsmodels' multipletests.
func TestHolm(t *testing.T) {
	p := []float64{0.01, 0.04, 0.03, 0.005, 0.6, 0.7}
	given := slices.Clone(p)
	if got, want := Holm(p), []float64{0.05, 0.12, 0.12, 0.03, 1, 1}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("Holm(%v) = %v, want %v", given, got, want)
	}
	if !slices.Equal(p, given) {
		t.Errorf("Holm changed its argument to %v", p)
	}
}
