package chart

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

// An Axis says what one direction of a chart measures.
type Axis struct {
	Label string
	// Log spaces the values by their ratios, so they must be positive.
	Log bool
	// Format writes the value at a tick; nil means as a plain number.
	Format func(float64) string
}

// fit makes axis span the values with some room at its ends, and gives it at
// most the given number of ticks.
func (a Axis) fit(axis *plot.Axis, values []float64, ticks int) {
	const room = 0.08
	low, high := slices.Min(values), slices.Max(values)
	var marks []float64
	if a.Log {
		factor := max(math.Pow(high/low, room), 1.25)
		axis.Scale, axis.Min, axis.Max = plot.LogScale{}, low/factor, high*factor
		marks = logMarks(axis.Min, axis.Max, ticks)
	} else {
		pad := max((high-low)*room, 0.01)
		axis.Min, axis.Max = low-pad, high+pad
	}
	if len(marks) < 3 {
		marks = evenMarks(axis.Min, axis.Max, ticks)
	}
	var labelled plot.ConstantTicks
	for _, value := range marks {
		label := strconv.FormatFloat(value, 'g', 8, 64)
		if a.Format != nil {
			label = a.Format(value)
		}
		labelled = append(labelled, plot.Tick{Value: value, Label: label})
	}
	axis.Tick.Marker = labelled
}

// show writes a value for a reader.
func (a Axis) show(value float64) string {
	if a.Format != nil {
		return a.Format(value)
	}
	return strconv.FormatFloat(value, 'g', 4, 64)
}

// evenMarks returns at most n multiples of a round step between low and high.
func evenMarks(low, high float64, n int) []float64 {
	least := (high - low) / float64(n)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	step := power
	for _, factor := range []float64{2, 5, 10} {
		if step <= least {
			step = factor * power
		}
	}
	var marks []float64
	for i := math.Ceil(low / step); i*step <= high; i++ {
		marks = append(marks, i*step)
	}
	return marks
}

// logMarks returns at most n round values between low and high: 1, 2 and 5 of
// each decade if there is room, or else the decades, or every few of them.
func logMarks(low, high float64, n int) []float64 {
	within := func(stride int, factors ...float64) []float64 {
		var marks []float64
		for e := int(math.Floor(math.Log10(low))); math.Pow10(e) <= high; e++ {
			for _, f := range factors {
				if value := f * math.Pow10(e); e%stride == 0 && value >= low && value <= high {
					marks = append(marks, value)
				}
			}
		}
		return marks
	}
	marks := within(1, 1, 2, 5)
	if len(marks) > n {
		marks = within(1, 1, 3)
	}
	for stride := 1; len(marks) > n; stride++ {
		marks = within(stride, 1)
	}
	return marks
}

// ticksAcross returns how many labels fit along the bottom of a chart.
func ticksAcross(width Width) int {
	if width == Narrow {
		return 5
	}
	return 10
}

// grid returns faint lines at the ticks of both axes.
func grid() *plotter.Grid {
	return &plotter.Grid{Vertical: stroke(faint, 0.75), Horizontal: stroke(faint, 0.75)}
}
