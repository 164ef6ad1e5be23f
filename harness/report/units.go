package report

// This file formats numbers for the cells of tables.

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// none stands in a cell for a figure that does not exist.
const none = "-"

// formatSeconds returns a time to three figures, such as "41.0 ms".
func formatSeconds(s float64) string {
	// Each limit is where rounding would give a fourth figure: 999.5 ms becomes "1.00 s", and not
	// "1000 ms".
	switch {
	case s == 0:
		return none
	case s < 999.5e-9:
		return fmt.Sprintf("%.0f ns", s*1e9)
	case s < 999.5e-6:
		return threeFigures(s*1e6) + " µs"
	case s < 999.5e-3:
		return threeFigures(s*1e3) + " ms"
	}
	return threeFigures(s) + " s"
}

// roundSeconds is formatSeconds without trailing zeros, for a budget or an axis.
func roundSeconds(s float64) string {
	number, unit, ok := strings.Cut(formatSeconds(s), " ")
	if !ok {
		return "0 s"
	}
	if strings.Contains(number, ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	return number + " " + unit
}

// formatBytes returns a size to three figures, or nothing for 0.
func formatBytes(n int64) string {
	switch x := float64(n); {
	case n == 0:
		return ""
	case x < 999.5:
		return fmt.Sprintf("%d B", n)
	case x < 999.5*(1<<10):
		return threeFigures(x/(1<<10)) + " KiB"
	case x < 999.5*(1<<20):
		return threeFigures(x/(1<<20)) + " MiB"
	default:
		return threeFigures(x/(1<<30)) + " GiB"
	}
}

func threeFigures(x float64) string {
	switch {
	case x < 9.995:
		return fmt.Sprintf("%.2f", x)
	case x < 99.95:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}

// formatShare returns a fraction in per cent. It rounds up, so that a time just over its budget
// shows as 101% and never as 100%.
func formatShare(x float64) string {
	if x < 0.01 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", math.Ceil(x*100-1e-9))
}

func formatMean(mean float64) string { return fmt.Sprintf("%.4f", mean) }

func formatMargin(margin float64) string { return fmt.Sprintf("±%.3f", margin) }

// orElse formats *p, or returns missing if p is nil.
func orElse[T any](p *T, format, missing string) string {
	if p == nil {
		return missing
	}
	return fmt.Sprintf(format, *p)
}

// unlessZero returns n, or nothing for 0.
func unlessZero[T int | int64](n T) string { return mark(n != 0, strconv.FormatInt(int64(n), 10)) }

// mark returns s if it applies, and otherwise nothing.
func mark(applies bool, s string) string {
	if !applies {
		return ""
	}
	return s
}
