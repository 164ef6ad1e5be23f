// Package exam has the referees play the submissions, and keeps all that a grade can depend
// on. It knows nothing of points, so grading under another rubric needs nothing played again.
//
// A [Book] holds a [Result] for each submission. [Book.Examine] fills in what is missing, in
// several passes: the main run, a short run under the sanitizers, and further set-ups of the
// players that use chance. An [Assignment] says what each pass does.
package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
	"github.com/tourney/tourney/internal/store"
)

// A Result is what is known of one submission.
type Result struct {
	// SHA256 identifies the sources that were played. If the student hands in others, the
	// result no longer counts.
	SHA256 string `json:"sha256"`
	// Entrant is what the main run found. The book's file keeps it in the stored run.
	Entrant *record.Entrant `json:"-"`
	// Inspected is its part of a short run with sanitizers, or nil if nothing was built.
	Inspected *record.Entrant `json:"inspected,omitempty"`
	// Again holds the further set-ups of a player that uses chance.
	Again []record.Entrant `json:"again,omitempty"`
	// Replay is a command that builds the submission and plays one game, which also
	// shows the check of its Game class, or else checks the puzzles. SanitizedReplay
	// does so under the sanitizers. Like all commands in a result, they are for the student.
	Replay, SanitizedReplay string `json:"-"`
	// Advice shows a player's habits and costliest moves.
	Advice document.Fragment `json:"advice,omitzero"`

	name, dir string      // of the submission
	run       *record.Run // that Entrant is in; those of other results differ only in their entrants
}

// An Assignment is a [Player] or a [Crossword].
type Assignment interface {
	// Classes are those of [intake.Options].
	Classes() []string

	// setting describes all of its own that a result depends on.
	setting() any
	// passes returns the steps for one batch, in order. They may share what they build.
	passes(opts harness.Options) []pass
	// inspectedItems is how many secrets or puzzles are played under the sanitizers.
	inspectedItems() int

	// source names the word list or the dictionary, as a run record does.
	source() string
	// replay returns the command that shows one part again: a secret, a puzzle or a clause.
	// For an empty part it plays any one game, or checks all puzzles.
	replay(c harness.Replay, part string) string
}

// A pass is a step of an examination, which adds one part to each result.
type pass struct {
	title string
	// journal is the path of this pass's journal, or empty if it keeps none. Each pass has its
	// own, so that a resumed pass never takes over the games of another.
	journal string
	// most is how many submissions the pass plays before the book is saved, or 0 for the whole
	// batch.
	most int
	// due reports whether a result still lacks the part that this pass adds.
	due func(*Result) bool
	// play adds that part to some results. If ctx ends first, the error is the context's.
	play func(ctx context.Context, results []*Result, opts harness.Options) error
}

// mainRun returns the first pass, in which play gives each result its Entrant.
func mainRun(journal string, play func(context.Context, []*Result, harness.Options) error) pass {
	return pass{title: "playing", journal: journal, due: func(r *Result) bool { return r.Entrant == nil }, play: play}
}

// enter gives each result its entrant of the main run.
func enter(results []*Result, run *record.Run) {
	for i, r := range results {
		r.Entrant, r.run = &run.Entrants[i], run
	}
}

// batchSize is how many submissions are examined together. Their programs and
// games are let go of afterwards, so a large class needs no more room than a small one.
const batchSize = 25

// A Watcher is told the title of each piece of work as it begins, and returns
// the function, or nil, that is told of its progress.
type Watcher func(title string) func(harness.Progress)

// Examine gives the book a whole result for each submission that has sources, and
// returns how many of them it had already. It saves the book after each piece of
// work, and a journal keeps the games of the piece at hand.
func (b *Book) Examine(ctx context.Context, submissions []*intake.Submission, watch Watcher) (reused int, err error) {
	passes := b.assignment.passes(b.opts)
	if !b.opts.Resume {
		// This grading starts afresh. If it is interrupted and resumed, it must not find the
		// journals that an earlier grading left. The first pass sets its own aside when it
		// starts, but the later ones may not have started by then.
		for _, p := range passes[1:] {
			if err := store.Journal(p.journal).SetAside(b.opts.OnNote); err != nil {
				return 0, err
			}
		}
	}
	b.private = b.privatePlaces(submissions)
	var begun, fresh []*Result
	for _, s := range submissions {
		if s.Dir == "" {
			continue
		}
		r := cmp.Or(b.Result(s), &Result{SHA256: s.SHA256})
		if r.name, r.dir = s.Name, s.Dir; r.Entrant != nil {
			b.neutralize(r)
		}
		switch {
		case r.Entrant == nil:
			fresh = append(fresh, r)
		case slices.ContainsFunc(passes, func(p pass) bool { return p.due(r) }):
			begun = append(begun, r)
		default:
			reused++
		}
	}

	// The submissions of an interrupted batch go first, as a batch of their own. Its journal
	// names its entrants, and could not be resumed if others joined them.
	due := slices.Concat(begun, fresh)
	for _, batch := range slices.AppendSeq([][]*Result{begun}, slices.Chunk(fresh, batchSize)) {
		for _, p := range b.assignment.passes(b.opts) {
			for piece := range slices.Chunk(where(batch, p.due), cmp.Or(p.most, batchSize)) {
				title := p.title
				if len(due) > 1 {
					title += fmt.Sprintf(", up to student %d of %d", slices.Index(due, piece[len(piece)-1])+1, len(due))
				}
				var onProgress func(harness.Progress)
				if watch != nil {
					onProgress = watch(title)
				}
				if err := b.work(ctx, p, piece, onProgress); err != nil {
					return reused, err
				}
			}
		}
	}
	return reused, nil
}

// work plays a pass for some results, and moves what it finds from its journal to the book.
func (b *Book) work(ctx context.Context, p pass, results []*Result, onProgress func(harness.Progress)) error {
	opts := b.opts
	opts.KeepGoing, opts.OnProgress = true, onProgress
	opts.Journal, opts.Resume = p.journal, opts.Resume && p.journal != ""
	err := p.play(ctx, results, opts)
	if b.Outdated && errors.Is(err, harness.ErrOtherRun) {
		// The earlier results do not count, so this grading starts with the first batch. A
		// journal that belongs to a later batch is of no use, and is set aside.
		opts.Resume = false
		err = p.play(ctx, results, opts)
	}
	if err != nil {
		return err
	}
	for _, r := range results {
		b.neutralize(r)
		b.Results[r.name] = r
	}
	if err := b.save(); err != nil {
		return err
	}
	return store.Journal(p.journal).Remove()
}

// where returns the results that pass a test.
func where(results []*Result, test func(*Result) bool) []*Result {
	return slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return !test(r) })
}
