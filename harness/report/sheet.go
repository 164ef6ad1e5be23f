package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// This file makes the CSV sheet. A column has the name of the run file's field, where
// there is one, and a figure that does not exist is an empty cell.

func secondsField(name string, value func(entrant) float64) field {
	return numberField(name, func(e entrant) string {
		if len(e.Rounds) == 0 {
			return ""
		}
		return strconv.FormatFloat(value(e), 'f', 9, 64)
	})
}

// sheet is the whole run as one table, with a row an entrant: a grade sheet.
func (v view) sheet() *document.Table {
	return tableOf(v.ranked, slices.Concat(v.fields(), cpuFields(v.hasCPU()), v.winFields())...)
}

// winFields returns the columns of the win rate, which only a tournament that kept going has.
func (v view) winFields() (fields []field) {
	if v.Tournament == nil || !v.KeepGoing {
		return nil
	}
	for i, name := range []string{"win_rate", "win_low", "win_high"} {
		fields = append(fields, numberField(name, func(e entrant) string {
			rate, low, high := v.wins(e)
			return orElse([]*float64{rate, low, high}[i], "%.6f", "")
		}))
	}
	return fields
}

// fields returns the sheet's columns, apart from the processor time.
func (v view) fields() []field {
	fields := []field{
		textField("name", func(e entrant) string { return e.Name }),
		numberField("rank", func(e entrant) string { return unlessZero(e.rank) }),
		textField("verdict", v.verdict),
		numberField("played", func(e entrant) string { return strconv.Itoa(e.Played) }),
		numberField("solved", func(e entrant) string { return strconv.Itoa(e.Solved) }),
	}
	return append(append(fields, v.layout.sheetFields(v)...),
		secondsField("seconds", func(e entrant) float64 { return e.Seconds }),
		secondsField("setup_seconds", func(e entrant) float64 { return e.SetupSeconds }),
		secondsField("median_call_seconds", func(e entrant) float64 { return e.MedianCallSeconds }),
		secondsField("p99_call_seconds", func(e entrant) float64 { return e.P99CallSeconds }),
		secondsField("slowest_call_seconds", func(e entrant) float64 { return e.SlowestCallSeconds }),
		numberField("memory_bytes", func(e entrant) string { return unlessZero(e.MemoryBytes) }),
		textField("disturbed", func(e entrant) string { return mark(e.Disturbed, "disturbed") }),
		textField("coverage", func(entrant) string { return v.coverage() }),
		textField("failures", v.losses),
		textField("reason", func(e entrant) string { return e.failure().Reason }),
		textField("failed_on", func(e entrant) string { return e.failure().Secret + e.failure().Puzzle }),
		textField("replay", func(e entrant) string { return e.failure().Replay }),
		textField("notes", func(e entrant) string { return strings.Join(e.remarks(), "; ") }),
	)
}

// cpuFields returns the column of processor time, if there is any to show.
func cpuFields(shown bool) []field {
	if !shown {
		return nil
	}
	return []field{numberField("cpu_seconds", func(e entrant) string {
		return mark(e.CPUSeconds > 0, strconv.FormatFloat(e.CPUSeconds, 'f', 9, 64))
	})}
}

func (v view) playerFields() []field {
	end := func(i int) func(entrant) string {
		return func(e entrant) string {
			if e.MeanInterval == nil {
				return ""
			}
			return formatMean(e.MeanInterval[i])
		}
	}
	fields := []field{
		numberField("mean", func(e entrant) string { return orElse(e.Mean, "%.4f", "") }),
		numberField("longest", func(e entrant) string { return orElse(e.Max, "%d", "") }),
		numberField("total", func(e entrant) string { return orElse(e.Total, "%d", "") }),
		numberField("std_dev", func(e entrant) string { return orElse(e.StdDev, "%.4f", "") }),
		numberField("median", func(e entrant) string { return orElse(e.Median, "%d", "") }),
		numberField("p99", func(e entrant) string { return orElse(e.P99, "%d", "") }),
		numberField("mean_low", end(0)),
		numberField("mean_high", end(1)),
		numberField("off_list", entrant.offList),
		textField("varies", func(e entrant) string { return mark(e.Varies, "varies") }),
		textField("game_class", entrant.gameClass),
	}
	if v.weights != nil {
		fields = append(fields, numberField("weighted_mean", entrant.weightedMean))
	}
	if limit := v.traits().UsualLimit; limit > 0 {
		name := cmp.Or(map[int]string{6: "six"}[limit], strconv.Itoa(limit))
		fields = append(fields, numberField("over_"+name, overLimit(limit)))
	}
	return fields
}

func (v view) validatorFields() []field {
	var fields []field
	for _, m := range v.checkedModes {
		// A spreadsheet would take "3/25" for a date, and "--print" for a formula.
		name := strings.ReplaceAll(strings.TrimLeft(m.Name, "-"), " ", "_")
		fields = append(fields,
			numberField(name+"_passed", func(e entrant) string {
				own, ok := e.mode(m.Name)
				return mark(ok, strconv.Itoa(own.Passed))
			}),
			numberField(name+"_tried", func(e entrant) string {
				own, ok := e.mode(m.Name)
				return mark(ok, strconv.Itoa(own.Tried))
			}))
	}
	return append(fields,
		numberField("puzzles_per_second", entrant.rate),
		textField("includes_startup", func(e entrant) string {
			return mark(e.Crossword.IncludesStartup, "includes start-up")
		}),
	)
}

// failure returns e's first failure, which is empty if there is none.
func (e entrant) failure() record.Failure {
	if e.Failure == nil {
		return record.Failure{}
	}
	return *e.Failure
}
