package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness/compare"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/table"
)

// ComparisonFormats returns the formats that [WriteComparison] takes.
func ComparisonFormats() []Format { return []Format{Text, Markdown, JSON, HTML} }

// WriteComparison writes the verdict on a change. Its Markdown suits a comment
// on a pull request, and its JSON is res itself.
func WriteComparison(w io.Writer, res *compare.Result, format Format) error {
	if format == JSON {
		enc := json.NewEncoder(w)
		enc.SetIndent("", "  ")
		return enc.Encode(res)
	}
	c := comparison{res}
	doc := table.Document{c.headline(format), table.List{"Old: " + res.Old, "New: " + res.New}, c.findings(), c.counts()}
	doc = slices.Concat(doc, c.times(), c.evidence(), table.Document{table.List(res.Notes)})
	return writeDocument(w, doc, format)
}

type comparison struct{ *compare.Result }

func (c comparison) with(status compare.Status) int {
	n := 0
	for _, e := range c.Entrants {
		if e.Status == status {
			n++
		}
	}
	return n
}

// headline gives the verdict, and what a pass does not cover.
func (c comparison) headline(format Format) table.Block {
	s := "No regression"
	switch {
	case c.Regression:
		s = fmt.Sprintf("Regression in %d of %s", c.with(compare.Regressed), count(len(c.Entrants), "entrant"))
	case c.with(compare.Accepted) > 0:
		s += " but what was accepted"
	}
	switch {
	case !slices.ContainsFunc(c.Entrants, isTested):
		s += "; times were not judged"
	case slices.ContainsFunc(c.Entrants, isNoisy):
		s += "; some times were too noisy to tell"
	}
	if format == Markdown {
		return table.Heading(s) // a title would shout in a comment
	}
	return table.Title(s)
}

// findings has a row for each thing that got worse.
func (c comparison) findings() *table.Table {
	t := table.New(table.Left("entrant"), table.Left("worse in"), table.Prose("by how much"), table.Left("how surely"))
	for _, e := range c.Entrants {
		for _, aspect := range e.Worse {
			what, howMuch, howSurely := finding(e, aspect)
			t.Add(comparedLabel(e), what+mark(e.Status == compare.Accepted, " (accepted)"), howMuch, howSurely)
			if e.Status == compare.Regressed {
				t.Alert()
			}
		}
	}
	return t
}

func finding(e compare.Entrant, aspect compare.Aspect) (what, howMuch, howSurely string) {
	const exact = "exact"
	switch aspect {
	case compare.Gone:
		return "presence", "gone from the new run", exact
	case compare.Verdict:
		return "verdict", fromTo(e.OldVerdict, e.NewVerdict), exact
	case compare.Solved:
		return "solved", formatRise(*e.Solved), exact
	case compare.Longest:
		return "longest game", formatRise(e.Probes.Longest), exact
	case compare.Total:
		howSurely = exact
		if p := e.Probes.P; p != nil {
			howSurely = "p " + formatP(*p, "= ")
		}
		return "total probes", formatRise(e.Probes.Total), howSurely
	}
	t := e.Time
	return "time", fmt.Sprintf("%s slower (%s)", strings.TrimPrefix(formatChange(t.Change), "+"), formatInterval(t.Test.Interval)), "p " + formatP(t.Test.P, "= ")
}

// counts has a row for each entrant, with all that is exact.
func (c comparison) counts() *table.Table {
	t := table.New(table.Left("entrant"), table.Left("result"), table.Left("verdict"), table.Right("solved").IfUsed(),
		table.Right("total probes").IfUsed(), table.Right("longest").IfUsed())
	for _, e := range c.Entrants {
		var solved, total, longest string
		if e.Solved != nil && (c.Kind == record.KindCrossword || e.OldVerdict != record.OK || e.NewVerdict != record.OK) {
			solved = fromTo(e.Solved.Old, e.Solved.New)
		}
		if p := e.Probes; p != nil {
			total, longest = fromTo(p.Total.Old, p.Total.New), fromTo(p.Longest.Old, p.Longest.New)
		}
		t.Add(comparedLabel(e), string(e.Status), fromTo(cmp.Or(e.OldVerdict, "absent"), cmp.Or(e.NewVerdict, "gone")), solved, total, longest)
		if e.Status == compare.Regressed {
			t.Alert()
		}
	}
	return t
}

func isTested(e compare.Entrant) bool { return e.Time != nil && e.Time.Test != nil }
func isNoisy(e compare.Entrant) bool  { return isTested(e) && e.Time.Test.Noisy }

// times shows set-up plus all calls, and says how far they were judged.
func (c comparison) times() table.Document {
	t := table.New(table.Left("entrant"), table.Right("old time"), table.Right("new time"), table.Right("change"),
		table.Right("95% interval").IfUsed(), table.Right("p").IfUsed())
	var noisy []string
	var rounds compare.Counts
	for _, e := range c.Entrants {
		if e.Time == nil {
			continue
		}
		var interval, p string
		if test := e.Time.Test; test != nil {
			interval, p, rounds = formatInterval(test.Interval), formatP(test.P, ""), e.Time.Rounds
			if test.Noisy {
				noisy = append(noisy, fmt.Sprintf("%s for %s", formatChange(test.Detectable), e.Name))
			}
		}
		t.Add(comparedLabel(e), formatSeconds(e.Time.OldSeconds), formatSeconds(e.Time.NewSeconds), formatChange(e.Time.Change), interval, p)
		if e.Status == compare.Regressed && slices.Contains(e.Worse, compare.Slower) {
			t.Alert()
		}
	}

	threshold := fmt.Sprintf("%.6g%%", c.Threshold*100)
	rule := fmt.Sprintf("A slowdown is a regression if it exceeds %s and p (one-sided, Holm-corrected) is at most %g.", threshold, c.Alpha)
	var caption string
	switch {
	case c.Timing == compare.NotJudged:
		caption = "Times are shown but not judged, since stored times drift with the machine's load. To judge them, use tourney ab, or --timing on a quiet machine."
	case rounds.Old == 0:
	case c.Timing == compare.Paired:
		caption = fmt.Sprintf("Times are set-up plus all calls, over %d rounds run in turns. %s", rounds.Old, rule)
	default:
		caption = fmt.Sprintf("Times are set-up plus all calls, over %d and %d stored rounds, which takes a quiet machine. %s", rounds.Old, rounds.New, rule)
	}
	warning := fmt.Sprintf("The noise was too large to see a change of %s: it would have taken %s. Use more rounds, a longer run or a quieter machine.",
		threshold, strings.Join(noisy, ", "))
	return table.Document{t, table.Caption(caption), table.Warning(mark(noisy != nil, warning))}
}

// evidence shows the failures and the secrets behind the findings.
func (c comparison) evidence() table.Document {
	var doc table.Document
	for _, e := range c.Entrants {
		worseIn := func(a, b compare.Aspect) bool { return slices.Contains(e.Worse, a) || slices.Contains(e.Worse, b) }
		if f := e.Failure; f != nil && worseIn(compare.Verdict, compare.Solved) {
			on := f.Secret + f.Puzzle
			doc = append(doc, table.Paragraph(fmt.Sprintf("%s failed%s: %s", e.Name, mark(on != "", " on "+on), f.Reason)), table.Code(f.Replay))
		}
		if p := e.Probes; worseIn(compare.Total, compare.Longest) {
			t := table.New(table.Left("secret"), table.Right("old"), table.Right("new"))
			for _, g := range p.Worst {
				t.Add(g.Secret, strconv.Itoa(g.Old), strconv.Itoa(g.New))
			}
			doc = append(doc, table.Paragraph(fmt.Sprintf("%s got better on %d of %s and worse on %d%s",
				e.Name, p.Better, count(p.Games, "secret"), p.Worse, mark(p.Worse > t.Len(), ", most of all on")+":")), t)
		}
	}
	return doc
}

func comparedLabel(e compare.Entrant) string {
	return e.Name + mark(e.Probes != nil && e.Probes.Varies, " (varies)")
}

// fromTo returns "a → b", or just the value if it stayed.
func fromTo[T comparable](a, b T) string {
	return mark(a != b, fmt.Sprintf("%v → ", a)) + fmt.Sprint(b)
}

func formatRise(c compare.Counts) string {
	return fmt.Sprintf("%+d (%s)", c.New-c.Old, fromTo(c.Old, c.New))
}

// formatChange returns a fraction in per cent, with its sign.
func formatChange(x float64) string {
	switch {
	case x > 1000:
		return ">+100000%"
	case x > 0.9995:
		return fmt.Sprintf("%+.0f%%", x*100)
	}
	return fmt.Sprintf("%+.1f%%", x*100)
}

func formatInterval(x [2]float64) string { return formatChange(x[0]) + " to " + formatChange(x[1]) }

// formatP returns a p-value after equals, or else a bound on it.
func formatP(p float64, equals string) string {
	if p < 1e-4 {
		return "< 0.0001"
	}
	return equals + strconv.FormatFloat(p, 'f', 4, 64)
}
