package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// WriteByList writes one table of mean probes, with a row for each list and a column for
// each entrant, both in the order given. The runs must be tournaments. Those with the same
// list, rules and sample are merged into one row, which must be complete. There is no such
// table in JSON or Benchfmt.
//
// To save memory, it keeps only the summaries of each run: see [record.Run.Digest]. The results of a shard are kept
// in a packed form until its row is merged.
func WriteByList(w io.Writer, files iter.Seq2[record.File, error], namesakes record.Namesakes, opts Options) error {
	var rows []*listRow
	err := readSeveral("a table by list", files, opts.Format, func(f record.File) error {
		if f.Run.Tournament == nil {
			return fmt.Errorf("%s is a crossword bench, which has no probes to show by list", f.Name)
		}
		task := f.Run.TaskID()
		if i := slices.IndexFunc(rows, func(row *listRow) bool { return row.task == task }); i >= 0 {
			rows[i].loneShard = nil
			return rows[i].merger.Add(f)
		}
		row := &listRow{
			task: task, items: len(f.Run.Items()), bound: leastTotal(f.Run), loneShard: f.Complete(),
			merger: record.Merger{Namesakes: namesakes, Digests: true},
		}
		rows = append(rows, row)
		return row.merger.Add(f)
	})
	if err != nil {
		return err
	}
	var lists byList
	for _, row := range rows {
		run, err := row.merger.Finish()
		if err != nil {
			return cmp.Or(row.loneShard, err)
		}
		lists = append(lists, rankedView(run, opts, row.items, row.bound))
	}
	return lists.write(w, opts.Format)
}

// A listRow gathers the files of one row of a table by list.
type listRow struct {
	task         [sha256.Size]byte // their [record.Run.TaskID]
	items, bound int               // the number of their secrets, and their [leastTotal]
	merger       record.Merger
	loneShard    error // the complaint to make if the row has only one file, and that is a shard
}

func (lists byList) write(w io.Writer, format Format) error {
	if format == CSV {
		return lists.table().WriteCSV(w)
	}
	caption := "Mean probes a game, the winning one included."
	if !lists.rulesDiffer() {
		caption += " " + lists[0].traits().Title + ": " + lists[0].rules() + "."
	}
	doc := document.Document{document.Title("Mean probes by list"), lists.table(), document.Caption(caption)}
	return doc.Write(w, string(format))
}

// A byList is the runs of a table by list.
type byList []view

func (lists byList) rulesDiffer() bool {
	return slices.ContainsFunc(lists, func(v view) bool { return gameAndRules(v) != gameAndRules(lists[0]) })
}

func gameAndRules(v view) string { return v.traits().Title + ", " + v.rules() }

func (lists byList) table() *document.Table {
	columns := []document.Column{document.Left("list"), document.Right("words"), document.Right("sample").IfUsed(),
		document.Prose("rules").IfUsed()}
	var names []string
	for _, v := range lists {
		for _, e := range v.Entrants {
			if !slices.Contains(names, e.Name) {
				names, columns = append(names, e.Name), append(columns, document.Right(e.Name))
			}
		}
	}
	t, showRules := document.New(columns...), lists[0].format == CSV || lists.rulesDiffer()
	for _, v := range lists {
		cells := []string{lists.label(v), strconv.Itoa(v.Words.Count), unlessZero(v.Coverage.Sample),
			mark(showRules, gameAndRules(v))}
		for _, name := range names {
			cells = append(cells, v.meanOf(name))
		}
		t.Add(cells...)
	}
	return t
}

// label names the list of v. If another list has the same name, the list's hash is added.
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
