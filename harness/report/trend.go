package report

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/tourney/tourney/harness/describe"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report/internal/chart"
	"github.com/tourney/tourney/internal/document"
)

// WriteTrend writes how each entrant's probes and time changed over several
// runs, in the order of their start: as a table, and in HTML with charts. The
// runs must be complete and [record.Comparable]. There is no trend in JSON or
// Benchfmt.
//
// To save memory, it keeps only the first run whole, to compare the others with. Of the rest it keeps the
// summaries.
func WriteTrend(w io.Writer, files iter.Seq2[record.File, error], opts Options) error {
	var (
		t     trend
		first record.File
		bound int
	)
	err := readSeveral("a trend", files, opts.Format, func(f record.File) error {
		if t == nil {
			first, bound = f, leastTotal(f.Run)
		}
		if err := cmp.Or(f.Complete(), record.Comparable(first, f)); err != nil {
			return err
		}
		digest := record.File{Name: f.Name, Run: f.Run.Digest()}
		t = append(t, step{digest, rankedView(digest.Run, opts, len(f.Run.Items()), bound)})
		return nil
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(t, func(a, b step) int { return a.Started.Compare(b.Started) })
	if opts.Format == CSV {
		return t.sheet().WriteCSV(w)
	}
	return t.document().Write(w, string(opts.Format))
}

// A trend is runs, the oldest first.
type trend []step

// A step is one run of a trend.
type step struct {
	file record.File
	view
}

// names returns every entrant's name. Those of the latest run come first, the best first, and then
// those that only earlier runs have.
func (t trend) names() []string {
	var names []string
	for _, s := range slices.Backward(t) {
		for _, e := range s.ranked {
			if !slices.Contains(names, e.Name) {
				names = append(names, e.Name)
			}
		}
	}
	return names
}

func (t trend) document() document.Document {
	last := t[len(t)-1]
	var runs []*record.Run
	for _, s := range t {
		runs = append(runs, s.Run)
	}
	doc := document.Document{
		document.Title(fmt.Sprintf("%s: the trend over %s", last.title(), document.Count(len(t), "run"))),
		document.Paragraph(describe.Conditions(runs...)),
	}
	for _, s := range t {
		if err := record.SamePlatform(t[0].file, s.file); err != nil {
			doc = append(doc, document.Warning("The times cannot be compared, since "+s.style.Error(err)+"."))
			break
		}
	}
	if last.format == HTML {
		doc = append(doc, t.figures()...)
	}
	return append(doc, document.Heading("Entrants"), t.entrants(),
		document.Caption("Stored times drift with the load on the machine. To judge a change in speed, "+
			"use tourney ab."),
		document.Heading("Runs"), t.runs())
}

func (t trend) figures() document.Document {
	var doc document.Document
	var dates []time.Time
	for _, s := range t {
		dates = append(dates, s.Started)
	}
	if means := t.series(func(e entrant) float64 { return deref(e.Mean) }); len(means) > 0 {
		doc = append(doc, document.Heading("Probes"),
			newFigure(chart.Timeline{Dates: dates, Y: meanAxis(means), Series: means},
				"Each player's mean, run by run"))
	}
	if times := t.series(func(e entrant) float64 { return e.Seconds }); len(times) > 0 {
		doc = append(doc, document.Heading("Time"),
			newFigure(chart.Timeline{Dates: dates, Y: timeAxis("set-up and all calls"), Series: times},
				"Each entrant's time, run by run"))
	}
	if len(t.names()) > chart.Colours {
		doc = append(doc, document.Caption(fmt.Sprintf("The charts show the best %d entrants, and the table has all.",
			chart.Colours)))
	}
	return doc
}

// series returns a line for each of the best entrants, as many as a chart has colours. A line has
// a point for each run in which the entrant was ok and figure gives more than 0.
func (t trend) series(figure func(entrant) float64) []chart.Series {
	var all []chart.Series
	for _, name := range t.names() {
		series := chart.Series{Name: name}
		for i, s := range t {
			if e, ok := s.find(name); ok && !e.failed() && figure(e) > 0 {
				series.Points = append(series.Points, chart.Point{X: float64(i), Y: figure(e)})
			}
		}
		if len(series.Points) > 0 && len(all) < chart.Colours {
			all = append(all, series)
		}
	}
	return all
}

func deref(p *float64) float64 {
	if p == nil {
		return 0
	}
	return *p
}

// entrants returns a table with a row for each entrant and run. The changes are from the last run
// in which that entrant was ok.
func (t trend) entrants() *document.Table {
	rows := document.New(document.Left("entrant"), document.Right("run"), document.Left("verdict"),
		document.Right("mean").IfUsed(),
		document.Right("change").IfUsed(), document.Right("longest").IfUsed(),
		document.Right("time"), document.Right("change").IfUsed())
	for _, name := range t.names() {
		var before *record.Entrant // its last result that was ok
		for i, s := range t {
			e, ok := s.find(name)
			if !ok {
				continue
			}
			if e.failed() {
				// A failed entrant did not solve all items, so its figures cannot be compared with
				// those of other runs.
				addRow(rows, e, e.timeLabel(), strconv.Itoa(i+1), string(e.Verdict))
				continue
			}
			var probes, slower string
			if before != nil {
				if e.Mean != nil && *e.Total != *before.Total {
					probes = fmt.Sprintf("%+.4f", *e.Mean-*before.Mean)
				}
				slower = mark(before.Seconds > 0, fmt.Sprintf("%+.0f%%", 100*(e.Seconds/before.Seconds-1)))
			}
			rows.Add(e.timeLabel(), strconv.Itoa(i+1), string(e.Verdict), orElse(e.Mean, "%.4f", ""), probes,
				orElse(e.Max, "%d", ""), formatSeconds(e.Seconds), slower)
			before = e.Entrant
		}
	}
	return rows
}

func (t trend) runs() *document.Table {
	rows := document.New(document.Right("run"), document.Left("started"), document.Left("build"), document.Left("file"))
	for i, s := range t {
		rows.Add(strconv.Itoa(i+1), s.started(), s.version(), s.file.Name)
	}
	return rows
}

// sheet has a row for each run and entrant. It leaves out the pass counts of
// validators, whose columns need not be the same in every run.
func (t trend) sheet() *document.Table {
	columns := []document.Column{document.Left("file"), document.Left("started"), document.Left("build")}
	cpu := cpuFields(slices.ContainsFunc(t, func(s step) bool { return s.hasCPU() }))
	rows := document.New(slices.Concat(columns, columnsOf(t[0].fields()), columnsOf(cpu))...)
	for _, s := range t {
		fields := append(s.fields(), cpu...)
		for _, e := range s.ranked {
			rows.Add(append([]string{s.file.Name, s.Started.UTC().Format(time.RFC3339), s.version()},
				valuesOf(fields, e)...)...)
		}
	}
	return rows
}
