package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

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
	grid := lists.grid().view(MeanProbes, format)
	if format == CSV {
		return lists.table(grid).WriteCSV(w)
	}
	caption := "Mean probes a game, the winning one included. "
	if !lists.rulesDiffer() {
		caption += gameTitle(lists[0]) + ": " + lists[0].rules() + ". "
	}
	doc := document.Document{
		document.Title("Mean probes by list"), lists.table(grid), document.Caption(caption + grid.caption()),
	}
	return doc.Write(w, string(format))
}

// A byList is the runs of a table by list.
type byList []view

func (lists byList) rulesDiffer() bool {
	return slices.ContainsFunc(lists, func(v view) bool { return gameAndRules(v) != gameAndRules(lists[0]) })
}

func gameAndRules(v view) string { return gameTitle(v) + ", " + v.rules() }

// gameTitle names the game of a run. Bulls and Cows on all codes of some size has a name of its own.
func gameTitle(v view) string {
	if size, isCodes := strings.CutPrefix(v.Words.Source, "codes "); isCodes && !strings.Contains(size, ":") &&
		v.traits().Counted {
		return "Mastermind"
	}
	return v.traits().Title
}

// grid returns a grid whose games are the lists, each named by its index.
func (lists byList) grid() *Grid {
	g := new(Grid)
	for i, v := range lists {
		for j, e := range v.Entrants {
			c := Cell{Game: strconv.Itoa(i), Entrant: e.Name, Verdict: record.OK}
			c.Add(resultOf(v.Run, &v.Entrants[j], v.bound))
			g.Cells = append(g.Cells, c)
		}
	}
	return g
}

// table returns the grid of the lists turned on its side, with a row for each list.
func (lists byList) table(grid gridView) *document.Table {
	columns := []document.Column{document.Left("list"), document.Right("words"), document.Right("sample").IfUsed(),
		document.Prose("rules").IfUsed()}
	names := grid.Entrants()
	for _, name := range names {
		columns = append(columns, document.Right(name))
	}
	t, showRules := document.New(columns...), grid.format == CSV || lists.rulesDiffer()
	for i, v := range lists {
		var cells []*Cell
		for _, name := range names {
			cells = append(cells, grid.at(strconv.Itoa(i), name))
		}
		grid.addRow(t, []string{lists.label(v), strconv.Itoa(v.Words.Count), unlessZero(v.Coverage.Sample),
			mark(showRules, gameAndRules(v))}, cells)
	}
	return t
}

// label names the list of v by its file, without the folders. If another list has the
// same name, the list's hash is added.
func (lists byList) label(v view) string {
	// The run may come from a system with another separator.
	name := func(v view) string { return v.Words.Source[strings.LastIndexAny(v.Words.Source, `/\`)+1:] }
	if name(v) != "" && !slices.ContainsFunc(lists, func(other view) bool {
		return name(other) == name(v) && other.Words.SHA256 != v.Words.SHA256
	}) {
		return name(v)
	}
	return fmt.Sprintf("%s (%.8s)", cmp.Or(name(v), "list"), v.Words.SHA256)
}
