package report

import (
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// A field is a column of the CSV sheet. Its name is that of the run file's
// field, where there is one, and a figure that does not exist is empty.
type field struct {
	document.Column
	value func(entrant) string
}

func textField(name string, value func(entrant) string) field {
	return field{document.Left(name), value}
}

func numberField(name string, value func(entrant) string) field {
	return field{document.Right(name), value}
}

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
	fields := append(v.fields(v.allModes()), cpuFields(v.hasCPU())...)
	t := document.New(columnsOf(fields)...)
	for _, e := range v.ranked {
		t.Add(valuesOf(fields, e)...)
	}
	return t
}

func columnsOf(fields []field) []document.Column {
	var columns []document.Column
	for _, f := range fields {
		columns = append(columns, f.Column)
	}
	return columns
}

func valuesOf(fields []field, e entrant) []string {
	var cells []string
	for _, f := range fields {
		cells = append(cells, f.value(e))
	}
	return cells
}

// fields returns the sheet's columns, with pass counts for the given modes.
func (v view) fields(modes []record.Mode) []field {
	fields := []field{
		textField("name", func(e entrant) string { return e.Name }),
		numberField("rank", func(e entrant) string { return unlessZero(e.rank) }),
		textField("verdict", v.verdict),
		numberField("played", func(e entrant) string { return strconv.Itoa(e.Played) }),
		numberField("solved", func(e entrant) string { return strconv.Itoa(e.Solved) }),
	}
	if v.Kind == record.KindCrossword {
		fields = append(fields, validatorFields(modes)...)
	} else {
		fields = append(fields, playerFields()...)
		if isWordle(v.Tournament.Rules) {
			fields = append(fields, numberField("over_six", v.overSix))
		}
	}
	return append(fields,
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

func playerFields() []field {
	end := func(i int) func(entrant) string {
		return func(e entrant) string {
			if e.MeanInterval == nil {
				return ""
			}
			return formatMean(e.MeanInterval[i])
		}
	}
	return []field{
		numberField("mean", func(e entrant) string { return orElse(e.Mean, "%.4f", "") }),
		numberField("longest", func(e entrant) string { return orElse(e.Max, "%d", "") }),
		numberField("total", func(e entrant) string { return orElse(e.Total, "%d", "") }),
		numberField("std_dev", func(e entrant) string { return orElse(e.StdDev, "%.4f", "") }),
		numberField("median", func(e entrant) string { return orElse(e.Median, "%d", "") }),
		numberField("p99", func(e entrant) string { return orElse(e.P99, "%d", "") }),
		numberField("mean_low", end(0)),
		numberField("mean_high", end(1)),
		numberField("off_list", func(e entrant) string { return mark(e.Mean != nil, strconv.Itoa(e.Tournament.OffList)) }),
		textField("varies", func(e entrant) string { return mark(e.Varies, "varies") }),
		textField("game_class", func(e entrant) string {
			if check := e.Tournament.GameClass; check != nil {
				return string(check.Verdict)
			}
			return ""
		}),
	}
}

func validatorFields(modes []record.Mode) []field {
	var fields []field
	for _, m := range modes {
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
		numberField("puzzles_per_second", func(e entrant) string {
			rate := e.callsPerSecond()
			return mark(rate > 0, threeFigures(rate))
		}),
		textField("includes_startup", func(e entrant) string { return mark(e.Crossword.IncludesStartup, "includes start-up") }),
	)
}

// failure returns e's first failure, which is empty if there is none.
func (e entrant) failure() record.Failure {
	if e.Failure == nil {
		return record.Failure{}
	}
	return *e.Failure
}
