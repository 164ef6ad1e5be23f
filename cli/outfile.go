package cli

// A run or a search with --out FILE keeps up to three files beside it: FILE.lock while it
// runs, FILE.journal until it has finished, and FILE.partial if it is interrupted
// while FILE holds something that must not be lost.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/atomicfile"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// journalPath returns where the run that stores its record at out keeps its
// journal, or "" if it has none.
func journalPath(out string) string {
	if out == "" || atomicfile.IsStream(out) {
		return ""
	}
	return out + ".journal"
}

// storedAt returns what read makes of path, or nil if there is no file or an empty one.
func storedAt[T any](path string, read func(string) (*T, error)) (*T, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, nil
	}
	return read(path)
}

// noteSetAside tells how to go on with the run or search whose journal a new one displaces.
func (a *app) noteSetAside(what, journal string) {
	a.notef("starting afresh without --resume; to go on with the unfinished %s instead, stop this one, rename %s.old to %[2]s, and add --resume", what, journal)
}

func (a *app) noteNoJournal(what, journal string) {
	a.notef("there is no %s to resume from, so the %s starts at the beginning", journal, what)
}

// findEarlierRun looks for what an earlier run has left at the --out path, and
// says so if the user may expect otherwise.
func (a *app) findEarlierRun(opts *harness.Options, out string) error {
	journalled := exists(opts.Journal)
	if !opts.Resume {
		if journalled {
			a.noteSetAside("run", opts.Journal)
		}
		return nil
	}
	stored, err := storedAt(out, record.ReadFile)
	if err != nil {
		return fmt.Errorf("%w; --resume does not replace a file that it cannot read, so move it away", err)
	}
	if !journalled {
		if opts.Previous = stored; stored == nil || stored.Coverage.Extent == record.Partial {
			a.noteNoJournal("run", opts.Journal)
		}
	}
	return nil
}

// partialPath returns where a partial record goes: to out itself, unless that
// holds a finished record, or anything else but a partial one.
func partialPath(out string) string {
	if stored, err := storedAt(out, record.ReadFile); err == nil && (stored == nil || stored.Coverage.Extent == record.Partial) {
		return out
	}
	return out + ".partial"
}

// clearLeftovers removes what a finished run no longer needs.
func clearLeftovers(out string) error {
	journal := journalPath(out)
	_ = os.Remove(journal + ".old") // there is seldom one
	if stored, _ := storedAt(out+".partial", record.ReadFile); stored != nil && stored.Coverage.Extent == record.Partial {
		_ = os.Remove(out + ".partial") // it does no harm if it stays
	}
	return os.Remove(journal)
}
