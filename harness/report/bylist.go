package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/tourney/tourney/harness/describe"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// WriteByList writes one table of mean probes, with a row for each file and a
// column for each entrant, both in the order given. The runs must be complete
// tournaments; [record.Merge] joins those of one list. There is no such table in
// JSON or Benchfmt.
func WriteByList(w io.Writer, files []record.File, format Format) error {
	if err := checkSeveral("a table by list", files, format); err != nil {
		return err
	}
	var lists byList
	for _, f := range files {
		if f.Run.Kind != record.KindTournament {
			return fmt.Errorf("%s is a crossword bench, which has no probes to show by list", f.Name)
		}
		lists = append(lists, newView(f.Run, format))
	}
	if format == CSV {
		return lists.table().WriteCSV(w)
	}
	caption := "Mean probes a game, the winning one included."
	if !lists.rulesDiffer() {
		caption += " " + describe.Game(lists[0].Tournament.Rules) + ": " + lists[0].rules() + "."
	}
	return writeDocument(w, document.Document{document.Title("Mean probes by list"), lists.table(), document.Caption(caption)}, format)
}

// A byList is the runs of a table by list.
type byList []view

func (lists byList) rulesDiffer() bool {
	return slices.ContainsFunc(lists, func(v view) bool { return gameAndRules(v) != gameAndRules(lists[0]) })
}

func gameAndRules(v view) string { return describe.Game(v.Tournament.Rules) + ", " + v.rules() }

func (lists byList) table() *document.Table {
	columns := []document.Column{document.Left("list"), document.Right("words"), document.Right("sample").IfUsed(), document.Prose("rules").IfUsed()}
	var names []string
	for _, v := range lists {
		for _, e := range v.Entrants {
			if !slices.Contains(names, e.Name) {
				names, columns = append(names, e.Name), append(columns, document.Right(e.Name))
			}
		}
	}
	t := document.New(columns...)
	for _, v := range lists {
		cells := []string{lists.label(v), strconv.Itoa(v.Words.Count), unlessZero(v.Coverage.Sample), mark(lists.rulesDiffer() || v.format == CSV, gameAndRules(v))}
		for _, name := range names {
			cells = append(cells, v.meanOf(name))
		}
		t.Add(cells...)
	}
	return t
}

// label names the list of v, with its digest if another list has its name.
func (lists byList) label(v view) string {
	if v.Words.Source != "" && !slices.ContainsFunc(lists, func(other view) bool {
		return other.Words.Source == v.Words.Source && other.Words.SHA256 != v.Words.SHA256
	}) {
		return v.Words.Source
	}
	return fmt.Sprintf("%s (%.8s)", cmp.Or(v.Words.Source, "list"), v.Words.SHA256)
}

// meanOf returns an entrant's cell: its mean, or why it has none to compare.
func (v view) meanOf(name string) string {
	switch e, ok := v.find(name); {
	case !ok:
		return mark(v.format != CSV, none)
	case e.failed() || e.Mean == nil:
		return string(e.Verdict)
	case e.tooGood:
		return "below the bound"
	default:
		return formatMean(*e.Mean) + mark(e.Varies && v.format != CSV, " (varies)")
	}
}
