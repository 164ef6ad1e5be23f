// Package report turns run records into tables and charts.
//
// It reads records only, and expects them as [record.ReadFile] or a referee
// returns them: valid, and with their summaries derived.
package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// A Format is a way to write a report.
type Format string

// The formats.
const (
	Text     Format = "text"     // tables for an 80-column terminal
	Markdown Format = "markdown" // the same tables for GitHub
	CSV      Format = "csv"      // one table, with a row an entrant
	JSON     Format = "json"     // the run record itself
	Benchfmt Format = "benchfmt" // Go's benchmark format, for benchstat
	HTML     Format = "html"     // one page with charts, which needs no other file
	LaTeX    Format = "latex"    // the tables of Text with booktabs, for a paper
)

// Formats returns all formats.
func Formats() []Format { return []Format{Text, Markdown, CSV, JSON, LaTeX, Benchfmt, HTML} }

// Write writes the whole report of a run.
func Write(w io.Writer, run *record.Run, format Format) error {
	switch format {
	case JSON:
		return run.Write(w)
	case CSV:
		return newView(run, format).sheet().WriteCSV(w)
	case Benchfmt:
		return newView(run, format).writeBenchmarks(w)
	}
	return writeDocument(w, newView(run, format).document(), format)
}

// WriteSummary writes the short text that ends a run: the ranking, the
// distributions, and the failures.
func WriteSummary(w io.Writer, run *record.Run) error {
	v := newView(run, Text)
	v.brief = true
	return v.document().WriteText(w)
}

// writeDocument serves the formats that have headings and prose.
func writeDocument(w io.Writer, doc document.Document, format Format) error {
	switch format {
	case Text:
		return doc.WriteText(w)
	case Markdown:
		return doc.WriteMarkdown(w)
	case HTML:
		return doc.WriteHTML(w)
	case LaTeX:
		return doc.WriteLaTeX(w)
	}
	return fmt.Errorf("this report has no format %q", format)
}

func (v view) document() document.Document {
	doc := v.heading()
	switch {
	case v.Kind == record.KindCrossword:
		doc = slices.Concat(doc, v.validators(), v.modes(), v.times())
	case v.brief:
		doc = slices.Concat(doc, v.ranking(), v.distribution(), v.times())
	default:
		doc = slices.Concat(doc, v.ranking(), v.lowerBound(), v.distribution(), v.times(),
			v.headToHead(), v.byLength(), v.hardest())
	}
	return slices.Concat(doc, v.failures(), v.notes(), v.provenance())
}

// checkSeveral checks the arguments of a report that sets whole runs side by side.
func checkSeveral(what string, files []record.File, format Format) error {
	if format == JSON || format == Benchfmt {
		return fmt.Errorf("%s has no %s form; use text, markdown, latex, csv or html", what, format)
	}
	if len(files) == 0 {
		return fmt.Errorf("%s needs a run", what)
	}
	for _, f := range files {
		if err := f.Complete(); err != nil {
			return err
		}
	}
	return nil
}
