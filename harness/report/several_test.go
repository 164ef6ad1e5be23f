package report

import (
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
)

func each(files []record.File) iter.Seq2[record.File, error] {
	return func(yield func(record.File, error) bool) {
		for _, f := range files {
			if !yield(f, nil) {
				return
			}
		}
	}
}

func writeTrend(w io.Writer, files []record.File, format Format) error {
	return WriteTrend(w, each(files), Options{Format: format, Style: asFlag})
}

func writeByList(w io.Writer, files []record.File, format Format) error {
	return WriteByList(w, each(files), record.LabelNamesakes, Options{Format: format, Style: asFlag})
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestReportsOfManyRunsKeepLittleOfEach(t *testing.T) {
	const files, secrets = 20, 10_000
	trend := func(runs iter.Seq2[record.File, error]) error {
		return WriteTrend(io.Discard, runs, Options{Format: CSV})
	}
	byList := func(runs iter.Seq2[record.File, error]) error {
		return WriteByList(io.Discard, runs, record.LabelNamesakes, Options{Format: CSV})
	}
	for _, c := range []struct {
		name  string
		write func(iter.Seq2[record.File, error]) error
		lists int
	}{{"a trend", trend, 1}, {"one list", byList, 1}, {"many lists", byList, files}} {
		var live []int64 // after each file
		check(t, c.write(func(yield func(record.File, error) bool) {
			for i := range files {
				run := players(slices.Repeat([]int{50}, secrets))
				run.Words.SHA256 = fmt.Sprint(i % c.lists)
				if !yield(record.File{Name: fmt.Sprint(i), Run: run}, nil) {
					return
				}
				live = append(live, liveBytes())
			}
		}))
		// The results of one entrant alone take 8 bytes a secret.
		if perFile := (live[files-1] - live[1]) / (files - 2); perFile > secrets {
			t.Errorf("%s keeps %d bytes of each file", c.name, perFile)
		}
	}
}

func TestByListMergesTheFilesOfARow(t *testing.T) {
	shard := func(i int, probes ...int) record.File {
		run := players(probes)
		run.Coverage = record.Coverage{Extent: record.Shard, Shard: i, Shards: 2}
		return record.File{Name: fmt.Sprint("shard", i), Run: run}
	}
	files := []record.File{
		shard(1, 1, 0, 0), {Name: "other", Run: players([]int{1, 2})},
		{Name: "whole", Run: players([]int{1, 1, 1}, []int{1, 2, 2})}, shard(2, 0, 2, 3),
	}
	var b strings.Builder
	check(t, writeByList(&b, files, Markdown))
	for _, want := range []string{"| a | a (whole) | b |", "| 3 | 2.0000 | below the bound | **1.6667** |",
		"| 2 | **1.5000** |"} {
		if !hasWords(b.String(), want) {
			t.Errorf("the table lacks %q:\n%s", want, &b)
		}
	}
	if err := writeByList(io.Discard, files[:2], Text); err == nil ||
		!strings.Contains(err.Error(), "is only shard 1") {
		t.Errorf("a lone shard gives %v", err)
	}
}
