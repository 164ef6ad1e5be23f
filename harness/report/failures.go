package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

const (
	// probesShown is how many probes of a failed game are shown from each end.
	probesShown = 6
	// briefDetail is how many lines of a failure's detail the summary at the end of a run shows.
	briefDetail = 24
)

// failures gives the evidence for each verdict other than ok.
func (v view) failures() document.Document {
	var doc document.Document
	for _, e := range v.those(entrant.failed) {
		doc = append(doc, document.Heading(fmt.Sprintf("%s failed: %s", e.label(), e.Verdict)))
		f := e.Failure
		if f == nil {
			continue
		}
		var facts document.List
		for _, fact := range [][2]string{
			{"Reason", f.Reason}, {"Secret", f.Secret}, {"Probes", abridge(f.Probes)}, {"Puzzle", f.Puzzle},
			{"Lost", v.losses(e)},
		} {
			if fact[1] != "" {
				facts = append(facts, fact[0]+": "+fact[1])
			}
		}
		doc = append(doc, facts)
		if f.Detail != "" {
			doc = append(doc, document.Paragraph("In detail:"), document.Code(v.detail(f)))
		}
		if f.Replay != "" {
			doc = append(doc, document.Paragraph("To see it again:"), document.Code(f.Replay))
		}
	}
	return doc
}

// abridge joins probes, leaving out the middle of a long game.
func abridge(probes []string) string {
	if n := len(probes); n > 2*probesShown+1 {
		gap := fmt.Sprintf("... %d more ...", n-2*probesShown)
		probes = slices.Concat(probes[:probesShown], []string{gap}, probes[n-probesShown:])
	}
	return strings.Join(probes, ", ")
}

// detail returns the detail of a failure. A brief report shows only the first and last lines of a
// long one, because a compiler's message matters most at its start, and a crash's at its end.
func (v view) detail(f *record.Failure) string {
	lines := strings.Split(strings.TrimRight(f.Detail, "\n"), "\n")
	if n := len(lines); v.brief && n > briefDetail+1 {
		gap := fmt.Sprintf("... %d more lines in the run record ...", n-briefDetail)
		lines = slices.Concat(lines[:briefDetail/2], []string{gap}, lines[n-briefDetail/2:])
	}
	return strings.Join(lines, "\n")
}

// losses counts the items that e lost, by verdict, as in "3 secrets (crashed)". It returns nothing
// if the run stops an entrant at its first failure, since the count would then be arbitrary.
func (v view) losses(e entrant) string {
	if !v.GoesOn() {
		return ""
	}
	noun := v.noun()
	var kinds []string
	for _, verdict := range slices.Sorted(maps.Keys(e.Failures)) {
		kinds = append(kinds, fmt.Sprintf("%s (%s)", document.Count(e.Failures[verdict], noun), verdict))
	}
	return strings.Join(kinds, ", ")
}

// notes lists what the entrants and the harness remarked.
func (v view) notes() document.Document {
	// If several entrants have the same note, it is listed once, after all their names.
	var order []string
	names := make(map[string][]string)
	for _, e := range v.ranked {
		for _, note := range e.remarks() {
			if names[note] == nil {
				order = append(order, note)
			}
			names[note] = append(names[note], e.Name)
		}
	}
	if len(order) == 0 {
		return nil
	}
	var list document.List
	for _, note := range order {
		list = append(list, strings.Join(names[note], ", ")+": "+note)
	}
	return document.Document{document.Heading("Notes"), list}
}

// remarks returns e's notes from the record, and a sentence for each other thing that a reader
// should know about it, such as that it varies.
func (e entrant) remarks() []string {
	notes := slices.Clone(e.Notes)
	if e.tooGood {
		notes = append(notes, "is not ranked, since its total is below the lower bound: "+
			"that takes luck, or knowing more than the feedback, such as earlier secrets")
	}
	if e.Varies && e.Verdict != record.Remembers {
		notes = append(notes,
			"answered equal feedback with different probes (varies), so another run may give other figures")
	}
	if e.Disturbed {
		notes = append(notes,
			"was timed while an abandoned call still ran (disturbed), so its times may be too high")
	}
	if t := e.Tournament; t != nil && t.GameClass != nil && t.GameClass.Reason != "" {
		notes = append(notes, "Game class: "+t.GameClass.Reason)
	}
	if e.Sources != nil {
		for _, repair := range e.Sources.Repairs {
			notes = append(notes, "needed a repair to build: "+repair.What)
		}
	}
	return notes
}
