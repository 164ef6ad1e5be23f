package cli

// This file reads the run files that a command names, and joins them.

import (
	"fmt"
	"iter"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/record"
)

// A runSequence yields run files one at a time, so that many shards need not be
// in memory together.
type runSequence = iter.Seq2[record.File, error]

// readRun reads a run file. The path "-" is standard input.
func (a *app) readRun(path string) (file record.File, err error) {
	if file.Name = path; path == "-" {
		file.Name = "standard input"
		file.Run, err = record.Read(file.Name, a.stdin)
	} else {
		file.Run, err = record.ReadFile(path)
	}
	if err != nil && isSolution(path) {
		err = fmt.Errorf(`%s is a result of "tourney solve", and no run; enter its --strategy in a run with --tree`, path)
	}
	return file, err
}

func (a *app) readRuns(paths []string) (files []record.File, err error) {
	files = make([]record.File, len(paths))
	for i, path := range paths {
		if files[i], err = a.readRun(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (a *app) eachRun(paths []string) runSequence {
	return func(yield func(record.File, error) bool) {
		for _, path := range paths {
			if !yield(a.readRun(path)) {
				return
			}
		}
	}
}

func sequenceOf(files []record.File) runSequence {
	return func(yield func(record.File, error) bool) {
		for _, file := range files {
			if !yield(file, nil) {
				return
			}
		}
	}
}

// mergeRuns is [record.MergeEach] in little memory. Each file is garbage once it
// is read. That is quick to collect, as it holds few pointers, so the heap need
// not double in between.
func mergeRuns(each runSequence, replace bool) (*record.Run, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(25))
	return record.MergeEach(each, replace)
}

// joinRuns merges runs for a report, which keeps all entrants of one name unless
// it is to replace them.
func joinRuns(each runSequence, replace bool) (*record.Run, error) {
	if !replace {
		each = tellApart(each)
	}
	return mergeRuns(each, replace)
}

// tellApart adds its file's name to each entrant whose own name is in another
// file too. Shards are one run, so their entrants keep their names, and leading
// shards pass at once. The other files wait, in order, until all names are known.
func tellApart(each runSequence) runSequence {
	return func(yield func(record.File, error) bool) {
		var (
			names   []string
			waiting []record.File
			runs    = make(map[string]int) // by entrant's name
		)
		for file, err := range each {
			if err == nil && slices.Contains(names, file.Name) {
				err = fmt.Errorf("%s is named twice", file.Name)
			}
			if err != nil {
				yield(file, err)
				return
			}
			names = append(names, file.Name)
			for _, e := range file.Run.Entrants {
				runs[e.Name]++
			}
			if waiting != nil || file.Run.Coverage.Extent != record.Shard {
				waiting = append(waiting, file)
			} else if !yield(file, nil) {
				return
			}
		}
		for i, label := range fileLabels(names)[len(names)-len(waiting):] {
			run := waiting[i].Run
			for j, e := range run.Entrants {
				if runs[e.Name] > 1 && run.Coverage.Extent != record.Shard {
					run.Entrants[j].Name = fmt.Sprintf("%s (%s)", e.Name, label)
				}
			}
		}
		sequenceOf(waiting)(yield)
	}
}

// fileLabels returns the shortest of these that tells the files apart: their
// names without folder and extension, their folders, or their whole paths.
func fileLabels(paths []string) []string {
	var stems, folders []string
	for _, path := range paths {
		base := filepath.Base(path)
		stems = append(stems, strings.TrimSuffix(base, filepath.Ext(base)))
		folders = append(folders, filepath.Base(filepath.Dir(path)))
	}
	for _, labels := range [][]string{stems, folders} {
		if len(slices.Compact(slices.Sorted(slices.Values(labels)))) == len(paths) {
			return labels
		}
	}
	return paths
}
