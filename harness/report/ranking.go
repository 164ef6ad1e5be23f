package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/stats"
	"github.com/tourney/tourney/internal/document"
)

// ranking is the main table of a tournament.
func (v view) ranking() document.Document {
	// Without the column "solved", a mean over some of the secrets would pass for one over all.
	showSolved := !v.complete() ||
		v.KeepGoing && slices.ContainsFunc(v.ranked, func(e entrant) bool { return e.Solved < v.items })
	offList := slices.ContainsFunc(v.scored(), func(e entrant) bool { return e.Tournament.OffList > 0 })
	traits := v.traits()

	// Where the table is too wide, some columns make room for the win rate.
	yielding := func(f field) field {
		if v.KeepGoing {
			return f.minor()
		}
		return f
	}

	fields := []field{
		numberField("#", entrant.place),
		textField("entrant", entrant.label),
		textField("verdict", v.verdict),
		numberField("solved", func(e entrant) string { return mark(showSolved, strconv.Itoa(e.Solved)) }).ifUsed(),
		numberField("win rate", v.winRate).ifUsed(),
		numberField("win 95% CI", v.winRange).ifUsed(),
		numberField("weighted mean", entrant.weightedMean).ifUsed(),
		numberField("mean", func(e entrant) string { return orElse(e.Mean, "%.4f", none) }),
		numberField("95% CI", entrant.margin).ifUsed(),
		numberField("std dev", func(e entrant) string { return orElse(e.StdDev, "%.2f", none) }).minor(),
		numberField("median", func(e entrant) string { return orElse(e.Median, "%d", none) }).minor(),
		numberField("p99", func(e entrant) string { return orElse(e.P99, "%d", none) }).minor(),
		yielding(numberField("longest", func(e entrant) string { return orElse(e.Max, "%d", none) })),
		yielding(numberField(fmt.Sprint("over ", traits.UsualLimit), overLimit(traits.UsualLimit)).ifUsed()),
		yielding(numberField("total", func(e entrant) string { return orElse(e.Total, "%d", none) })),
		numberField("off list", func(e entrant) string { return mark(offList, e.offList()) }).ifUsed().minor(),
		textField("Game class", entrant.gameClass).ifUsed(),
	}
	tables := document.Document{tableOf(v.ranked, fields...)}
	if v.KeepGoing && v.format == HTML {
		// A page has no room for the win rate beside all the other columns, so the minor ones get their own table.
		major := slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return f.Minor })
		minor := slices.DeleteFunc(fields, func(f field) bool { return !f.Minor })
		minor = slices.Insert(minor, 0, textField("entrant", entrant.label))
		tables = document.Document{tableOf(v.ranked, major...), tableOf(v.ranked, minor...)}
	}
	if v.brief {
		return tables
	}
	caption := "Probes a game, the winning one included."
	if v.weights != nil {
		caption += " " + v.weights.Describe(v.Items())
	}
	if showSolved {
		caption += " An entrant's figures cover only the secrets that it solved."
	}
	if v.KeepGoing {
		caption += " The win rate is over the games that it played."
	}
	if v.KeepGoing && v.Coverage.Extent == record.Sample {
		caption += " Win 95% CI is Wilson's interval for that rate."
	}
	if v.Coverage.Extent == record.Sample {
		caption += " The 95% confidence interval is for the mean over the whole list."
	}
	if limit := traits.UsualLimit; limit > 0 {
		caption += fmt.Sprintf(" Over %d counts the games that the real %s would have ended.", limit, traits.Title)
	}
	if offList {
		caption += " Off list counts the probes that were no word of the list."
	}
	return append(append(document.Document{document.Heading("Ranking")}, tables...), document.Caption(caption))
}

// wins returns the share of its games that a player has won, and the two ends of its confidence interval. All
// are nil unless the run kept going after failures. The interval needs a random draw, so it is nil unless the
// player has played a whole sample.
func (v view) wins(e entrant) (rate, low, high *float64) {
	if !v.KeepGoing || e.Played == 0 {
		return nil, nil, nil
	}
	if v.Coverage.Extent == record.Sample && e.Played == v.items {
		lo, hi := stats.Wilson(e.Solved, e.Played)
		low, high = &lo, &hi
	}
	return new(float64(e.Solved) / float64(e.Played)), low, high
}

func (v view) winRate(e entrant) string {
	rate, _, _ := v.wins(e)
	if rate == nil {
		return ""
	}
	percent := 100 * *rate
	if 0 < e.Solved && e.Solved < e.Played { // rounding must hide neither the only loss nor the only win
		percent = min(max(percent, 0.1), 99.9)
	}
	return fmt.Sprintf("%.1f%%", percent)
}

func (v view) winRange(e entrant) string {
	_, low, high := v.wins(e)
	if low == nil {
		return ""
	}
	return fmt.Sprintf("%.1f–%.1f%%", 100**low, 100**high)
}

// margin returns half the width of the confidence interval of a player's mean, if it has one.
func (e entrant) margin() string {
	if e.MeanInterval == nil {
		return ""
	}
	return formatMargin(e.MeanInterval[1] - *e.Mean)
}

// offList returns how many of a player's probes were no word of the list. It is empty for a player that has no mean
// to show, such as one that failed.
func (e entrant) offList() string { return mark(e.Mean != nil, strconv.Itoa(e.Tournament.OffList)) }

// gameClass returns the verdict on the Game class of a player in C++, if it has one.
func (e entrant) gameClass() string {
	if check := e.Tournament.GameClass; check != nil {
		return string(check.Verdict)
	}
	return ""
}

// overLimit returns the cells of a column that counts the games of more than limit probes. They are empty if limit
// is 0, and for a player that has no probe counts to show.
func overLimit(limit int) func(entrant) string {
	return func(e entrant) string {
		if limit == 0 || e.Mean == nil {
			return ""
		}
		games := 0
		for _, n := range e.Histogram[min(limit+1, len(e.Histogram)):] {
			games += n
		}
		return strconv.Itoa(games)
	}
}
