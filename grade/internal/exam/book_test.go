package exam

import (
	"encoding/json"
	"io"
	"os"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/store"
)

// A file is the plainest Shelf.
type file string

func (f file) Results() string                              { return string(f) }
func (f file) SaveResults(fill func(io.Writer) error) error { return store.Write(string(f), fill) }

// A class may be graded again into the folder that a release has left, so this
// file never changes.
func TestAReleasedBookOpens(t *testing.T) {
	const path = "testdata/released-book.json"
	words, _ := game.NewList([]string{"cat"})
	book, err := Open(file(path), &Player{Config: tournament.Config{Words: words}}, harness.DefaultOptions())
	if err != nil || len(book.Results) > 0 {
		t.Fatalf("got %+v and %v, want an empty book for another setting", book, err)
	}

	var stored contents
	data, _ := os.ReadFile(path)
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}
	book.Setting = stored.Setting
	if err := book.load(data); err != nil {
		t.Fatal(err)
	}
	r := book.Result(&intake.Submission{Name: "mycpp", SHA256: stored.Results["mycpp"].SHA256})
	if r == nil || *r.Entrant.Total != 17 || r.Inspected == nil || book.Means.Greedy != 2.125 {
		t.Errorf("under its own setting, got %+v and %+v", r, book.Means)
	}
}
