package report

import (
	"golang.org/x/perf/benchfmt"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// A layout holds all that differs between the report of a tournament and that of a crossword bench. A view picks
// its layout once, and no other code asks for the kind of the run.
type layout struct {
	// title returns the title of a report on the given items, such as "a sample of 50 secrets".
	title func(v view, items string) string
	// all goes before the number of items in the title of a run that covers them all.
	all string

	// sections follow the heading in a whole report, and briefSections in the summary that ends a run.
	sections, briefSections []section
	// sheetFields returns the columns of the CSV sheet that only this kind has.
	sheetFields func(view) []field
	// callFields returns the columns of the table of times that follow the set-up.
	callFields func(view) []field
	// countsProbes says that a comparison has probe counts to show. Without them, it shows
	// the items solved even if an entrant is ok in both runs.
	countsProbes bool
	// timesRemark is added to the caption of the table of times.
	timesRemark string

	benchmark benchmarkLayout
}

// A section returns one part of a report, or nil if it has nothing to say.
type section func(view) document.Document

// A benchmarkLayout is the part of a layout that Go's benchmark format needs.
type benchmarkLayout struct {
	name  string
	units string // the lines that tell benchstat about special units
	// config returns pairs of a key and a value that identify the task.
	config func(view) [][2]string
	// values returns the measurements of a round, other than its times.
	values func(entrant, record.Round) []benchfmt.Value
}

func layoutOf(kind record.Kind) *layout {
	if kind == record.KindCrossword {
		sections := []section{view.validators, view.modes, view.times}
		return &layout{
			title:         func(_ view, items string) string { return "Crossword validators on " + items },
			sections:      sections,
			briefSections: sections,
			sheetFields:   view.validatorFields,
			callFields:    view.validatorCallFields,
			benchmark:     benchmarkLayout{"Crossword", "", view.crosswordConfig, validatorValues},
		}
	}
	return &layout{
		title:        func(v view, items string) string { return v.traits().Title + " against " + items },
		all:          "all ",
		countsProbes: true,
		sections: []section{
			view.ranking, view.lowerBound, view.distribution, view.times, view.headToHead, view.byLength, view.hardest,
		},
		briefSections: []section{view.ranking, view.distribution, view.times},
		sheetFields:   view.playerFields,
		callFields:    view.playerCallFields,
		timesRemark:   " A position that many games share is timed once.",
		benchmark:     benchmarkLayout{"Tournament", exactUnits, view.tournamentConfig, playerValues},
	}
}
