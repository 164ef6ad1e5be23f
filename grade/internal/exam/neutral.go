package exam

// A result is shown to its student, and is used again by later gradings, which may
// find the list and the folders elsewhere. So a book keeps no path at all. This file
// takes the paths out of a result, and puts the present ones into the instructor's run.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
)

// privatePlaces returns all that is private in a grading of these submissions.
func (b *Book) privatePlaces(submissions []*intake.Submission) privatePlaces {
	paths := append([]string{b.assignment.source()}, b.opts.Sandbox.Read...)
	for _, s := range submissions {
		paths = append(paths, s.Dir)
	}
	return append(machinePlaces(), placesOf(paths...)...)
}

// neutralize takes all paths out of a result, and builds its commands afresh, with
// neutral names. It changes nothing more when it is called again.
func (b *Book) neutralize(r *Result) {
	// A result from an earlier release may have been built in another folder.
	own := placesOf(r.dir, r.Entrant.Origin.Spec)
	private := slices.Concat(b.private, own)
	hide := func(text string) string {
		for _, dir := range own {
			text = strings.ReplaceAll(text, dir+separator, "")
		}
		return private.hide(text)
	}
	clean := func(e *record.Entrant, c harness.Replay) {
		hideInEntrant(e, hide)
		*e = b.withReplays(*e, c)
	}

	r.run.Words.Source = ""
	plain := forStudent(b.command(r))
	clean(r.Entrant, plain)
	for i := range r.Again {
		clean(&r.Again[i], plain)
	}
	r.Replay = b.assignment.replay(plain, "")
	if e := r.Inspected; e != nil {
		sanitized := plain
		sanitized.Options = inspectionOptions(plain.Options, b.assignment.inspectedItems())
		if e.Sources != nil {
			sanitized.CompilerFlags = "-g -Og " + e.Sources.Sanitizers
		}
		clean(e, sanitized)
		r.SanitizedReplay = b.assignment.replay(sanitized, "")
	}
}

// These names stand for paths in a command that a student is shown.
const (
	YourFolder  = "YOUR_FOLDER"  // the student's sources
	WordList    = "WORD_LIST"    // the word list or the dictionary
	CourseFiles = "COURSE_FILES" // the further files that the sandbox may read
)

// forStudent puts a neutral name in place of each path of a replay command. The paths
// are those of the instructor's machine: they are of no use to a student, and may
// reveal the instructor's files or other students.
func forStudent(c harness.Replay) harness.Replay {
	c.Origin.Spec, c.ListPlaceholder = YourFolder, WordList
	if len(c.Options.Sandbox.Read) > 0 {
		c.Options.Sandbox.Read = []string{CourseFiles}
	}
	return c
}

// command returns the parts of the instructor's commands for a result.
func (b *Book) command(r *Result) harness.Replay {
	origin := r.Entrant.Origin
	origin.Spec = r.dir
	return harness.Replay{Name: r.name, Origin: origin, Options: b.opts}
}

// WithPaths returns a run of [Book.Run] for the instructor. It names the list and the
// folders of the sources as they are now, in its replay commands too.
func (b *Book) WithPaths(run *record.Run) *record.Run {
	located := *run
	located.Words.Source, located.Entrants = b.assignment.source(), nil
	for _, e := range run.Entrants {
		located.Entrants = append(located.Entrants, b.withReplays(e, b.command(b.Results[e.Name])))
	}
	return &located
}

// withReplays returns a copy of an entrant, with the origin and the commands of c.
func (b *Book) withReplays(e record.Entrant, c harness.Replay) record.Entrant {
	again := func(f *record.Failure, alone bool) *record.Failure {
		if f == nil {
			return nil
		}
		copied, part := *f, f.Secret
		if alone {
			part = cmp.Or(part, f.Puzzle)
		}
		copied.Replay = b.assignment.replay(c, part)
		return &copied
	}
	// A checker's first failure may need the whole bench to show again, as a timeout
	// does. That of a mode or a clause was found by running its puzzle alone.
	ofClause := false
	if e.Crossword != nil {
		result := *e.Crossword
		result.Modes, result.Clauses = slices.Clone(result.Modes), slices.Clone(result.Clauses)
		for _, modes := range [][]record.Mode{result.Modes, result.Clauses} {
			for i, mode := range modes {
				modes[i].Failure = again(mode.Failure, true)
				ofClause = ofClause || e.Failure != nil && e.Failure.Puzzle == mode.Name
			}
		}
		e.Crossword = &result
	}
	e.Origin, e.Failure = c.Origin, again(e.Failure, ofClause)
	return e
}

// hideInEntrant applies hide to every text in which an entrant quotes a compiler, a
// sanitizer or its own program.
func hideInEntrant(e *record.Entrant, hide func(string) string) {
	var texts []*string
	failures := []*record.Failure{e.Failure}
	if e.Crossword != nil {
		for _, mode := range slices.Concat(e.Crossword.Modes, e.Crossword.Clauses) {
			failures = append(failures, mode.Failure)
		}
	}
	for _, f := range failures {
		if f != nil {
			texts = append(texts, &f.Reason, &f.Detail)
		}
	}
	if e.Tournament != nil && e.Tournament.GameClass != nil {
		texts = append(texts, &e.Tournament.GameClass.Reason, &e.Tournament.GameClass.Detail)
	}
	for i := range e.Notes {
		texts = append(texts, &e.Notes[i])
	}
	if e.Sources != nil {
		for _, findings := range [][]record.Finding{e.Sources.Repairs, e.Sources.Findings} {
			for i := range findings {
				texts = append(texts, &findings[i].What, &findings[i].File)
			}
		}
	}
	for _, text := range texts {
		*text = hide(*text)
	}
}
