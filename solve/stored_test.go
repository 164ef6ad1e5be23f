package solve

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/codes"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/kernel"
	"github.com/tourney/tourney/internal/search"
	"github.com/tourney/tourney/internal/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func written(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// The fixture is the journal of a whole search of Mastermind with 4 pegs in 6
// colours. If this fails, stored facts have changed their meaning: see search.Revision.
func TestStoredJournalSparesAllWork(t *testing.T) {
	words, rules := must(game.NewList(must(codes.List("4x6")))), game.DefaultRules()
	file := store.Journal(written(t, must(os.ReadFile("testdata/4x6.journal"))))
	journal := must(openJournal(file, Problem{Game: gameOf(words, rules), Top: 1}, 0, 0, true, nil))
	solver := must(search.New(t.Context(), kernel.NewIndex(words, rules), must(kernel.Select("auto"))))
	got := must(solver.Rank(t.Context(), search.Task{Top: 1, Known: journal.known, Keep: func(f search.Fact) {
		if int(f.Size) == words.Len() {
			t.Errorf("an opener was searched again: %+v", f)
		}
	}}))
	if got.Bound != 5625 || got.Plans[0].Total != 5625 {
		t.Errorf("got %+v, want 5625", got)
	}
	if must(journal.finish()) || store.Exists(string(file)) {
		t.Error("the journal outlives the whole search")
	}
}

func TestJournalSkipsDamagedAndTornLines(t *testing.T) {
	path := written(t, nil)
	reopen := func(add ...int32) (bounds []int32) {
		journal := must(openJournal(store.Journal(path), Problem{}, 0, 0, true, nil))
		for _, bound := range add {
			journal.add(search.Fact{Key: [2]uint64{1, 1 << 63}, Bound: bound, Size: 9, Level: 255})
		}
		if err := journal.err; err != nil {
			t.Fatal(err)
		}
		for _, f := range journal.known {
			bounds = append(bounds, f.Bound)
		}
		return bounds
	}
	reopen(101, 102, 103)
	data := bytes.Replace(must(os.ReadFile(path)), []byte(" 101 "), []byte(" 901 "), 1)
	path = written(t, data[:len(data)-3])
	reopen(104)
	if got := reopen(); len(got) != 2 || got[0] != 102 || got[1] != 104 {
		t.Errorf("got the bounds %v, want 102 and 104", got)
	}
}

func TestAJournalStaysUntilAllItsSearchesHaveFinished(t *testing.T) {
	file := store.Journal(written(t, nil))
	long, quick := Problem{Top: 1}, Problem{Top: 1, Width: 1}
	begin := func(p Problem) *journal { return must(openJournal(file, p, 0, 0, true, nil)) }
	begin(quick)
	begin(long).add(search.Fact{Bound: 7})
	if !must(begin(quick).finish()) {
		t.Fatal("the quick search has removed the journal of the long one")
	}
	if journal := begin(long); len(journal.known) != 1 || must(journal.finish()) || store.Exists(string(file)) {
		t.Errorf("the long search finds %v, or leaves its journal", journal.known)
	}
}

func TestAStoredSolutionOutweighsAWeakerOne(t *testing.T) {
	solution := func(total int, finished bool, p Problem) *Solution {
		return &Solution{Total: &total, Finished: finished, Problem: p}
	}
	otherGame := Problem{Game: Game{Words: record.Words{Count: 9}}}
	proven, narrow := solution(20, true, Problem{}), solution(21, true, Problem{Width: 1})
	for name, c := range map[string]struct {
		stored, newer *Solution
		want          bool
	}{
		"a proof, and the same again":         {proven, proven, false},
		"a proof, and a narrow search":        {proven, solution(20, true, Problem{Width: 1}), true},
		"a proof, and that of one opener":     {proven, solution(20, true, Problem{First: []string{"a"}}), true},
		"a proof, and that of another game":   {proven, solution(9, true, otherGame), true},
		"a narrow search, and a proof":        {narrow, proven, false},
		"a narrow search, and another game":   {narrow, solution(30, true, otherGame), false},
		"the best so far, and a worse result": {solution(20, false, Problem{}), narrow, true},
		"the best so far, and the proof":      {solution(20, false, Problem{}), proven, false},
	} {
		if got := c.stored.outweighs(c.newer); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestStoredShardsMerge(t *testing.T) {
	var files []File
	for _, name := range []string{"testdata/shard-2.json", "testdata/shard-1.json"} {
		files = append(files, File{name, must(ReadFile(name))})
	}
	if got := must(Merge(files)); *got.Total != 21 || *got.LowerBound != 21 || !got.Proven || len(got.Strategy()) != 9 {
		t.Errorf("got %+v, want a proof of 21 for 9 secrets", got)
	}
}

func TestReadFileNamesTheCause(t *testing.T) {
	good := string(must(os.ReadFile("testdata/shard-1.json")))
	for cause, text := range map[string]string{
		"unexpected end":        good[:len(good)/2],
		"needs a later tourney": strings.Replace(good, `"format": 1`, `"format": 2`, 1),
		"there is no shard 7/2": strings.Replace(good, `"index": 1`, `"index": 7`, 1),
		"but it claims 121":     strings.Replace(good, `"total": 21`, `"total": 121`, 1),
		"it has no games":       strings.Replace(good, `"games"`, `"other"`, 1),
		"this is no result":     "{}",
	} {
		if _, err := ReadFile(written(t, []byte(text))); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
