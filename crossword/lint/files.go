package lint

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/internal/text/puzzlefile"
)

// A Search says which files to check, and how.
type Search struct {
	Paths   []string // files, and folders to search to any depth
	Except  []string // files to leave out of those folders, such as word lists
	Options crossword.Options
	Jobs    int // files to check at a time
	// Stdin, unless nil, is read for the path "-".
	Stdin io.Reader
	// Entries asks for each [Result]'s Entries.
	Entries bool
}

// A Result is what came of one file.
type Result struct {
	Path string
	// PassedOver marks a file that lay in a folder and is no puzzle, or is one in
	// a format that is not read, which a note then names.
	PassedOver bool
	// Err says why the file could not be read.
	Err      error
	Notes    []string
	Findings []Finding
	Stats    Stats
	// Skipped lists the rules that have no meaning for this puzzle: see [Linter.Skipped].
	Skipped []Rule
	// Entries are all the puzzle's, lowest score first, if the search asks for
	// them. Those that are no words come before, and unfinished ones after.
	Entries []ScoredEntry
}

// Files checks puzzle files in parallel. It yields their results in the order
// of the paths, and within a folder by name, and stops early when ctx ends.
func (l *Linter) Files(ctx context.Context, s Search) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		ctx, cancel := context.WithCancel(ctx)
		jobs := max(s.Jobs, 1)
		// The queue keeps the order, and bounds how far the workers run ahead.
		queue := make(chan chan []Result, 2*jobs)
		go l.dispatch(ctx, s, jobs, queue)
		defer func() {
			cancel()
			for range queue {
			}
		}()
		for batch := range queue {
			for _, r := range <-batch {
				if ctx.Err() != nil || !yield(r) {
					return
				}
			}
		}
	}
}

// dispatch hands the files to the workers in batches, because checking one file takes less
// time than handing it over. It closes the queue when all workers have ended.
func (l *Linter) dispatch(ctx context.Context, s Search, jobs int, queue chan<- chan []Result) {
	defer close(queue)
	var workers errgroup.Group
	workers.SetLimit(jobs)
	defer workers.Wait()

	files := puzzlefile.Find(s.Paths, s.Except)
	for batch := range slices.Chunk(files, min(len(files)/jobs/8+1, 64)) {
		if ctx.Err() != nil {
			return
		}
		done := make(chan []Result, 1)
		queue <- done
		workers.Go(func() error {
			results := make([]Result, 0, len(batch))
			for i := 0; i < len(batch) && ctx.Err() == nil; i++ {
				results = append(results, l.file(batch[i], s))
			}
			done <- results
			return nil
		})
	}
}

func (l *Linter) file(f puzzlefile.File, s Search) Result {
	if f.Named {
		f = puzzlefile.Named(f.Path, s.Stdin)
	}
	var g *crossword.Grid
	data, err := f.Bytes()
	if err == nil {
		g, err = crossword.Parse(f.Path, data, s.Options)
	}
	r := Result{Path: f.Path, PassedOver: f.PassesOver(err)}
	if !r.PassedOver {
		r.Err = err
	} else if errors.Is(err, puzzlefile.ErrForeign) {
		r.Notes = []string{"passed over " + err.Error()}
	}
	if err != nil {
		return r
	}
	r.Notes, r.Skipped = g.Notes(), l.Skipped(g)
	r.Findings, r.Stats = l.Grid(g)
	if s.Entries {
		r.Entries = l.scoredEntries(g)
	}
	return r
}
