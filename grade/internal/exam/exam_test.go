package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/grade/internal/intake"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
)

// A rehearsal has the passes of the player assignment, but greedy plays for
// everyone, so that nothing is compiled. Two students count as ones that vary.
// It is interrupted at the end of the piece of work that follows enough others.
type rehearsal struct {
	Player
	enough  int
	resumed []string // the journals in which it has found games
}

func (r *rehearsal) passes(opts harness.Options) []pass {
	passes := r.Player.passes(opts)
	for i := range passes {
		passes[i].play = func(ctx context.Context, results []*Result, opts harness.Options) error {
			if _, err := os.Stat(opts.Journal); err == nil && opts.Resume {
				r.resumed = append(r.resumed, filepath.Base(opts.Journal))
			}
			run, err := r.playGreedy(ctx, results, opts)
			if r.enough--; err != nil || r.enough < 0 {
				return cmp.Or(err, context.Canceled)
			}
			if i == 0 {
				enter(results, run)
			}
			for n, result := range results {
				switch e := &run.Entrants[n]; i {
				case 0:
					e.Sources, e.Varies = new(record.Sources), e.Name == "1" || e.Name == "27"
				case 1:
					result.Inspected = e
				default:
					result.Again = append(result.Again, *e)
				}
			}
			return nil
		}
	}
	return passes
}

func (r *rehearsal) playGreedy(ctx context.Context, results []*Result, opts harness.Options) (*record.Run, error) {
	greedy, err := r.builtIn("greedy", "")
	if err != nil {
		return nil, err
	}
	var entrants []tournament.Entrant
	for _, result := range results {
		entrants = append(entrants, tournament.Player(result.name, "greedy", greedy).Deterministic())
	}
	played, err := tournament.Run(ctx, r.Config, opts, entrants...)
	if err != nil {
		return nil, err
	}
	return played.Record, nil
}

func TestOnlyWhatIsMissingIsExamined(t *testing.T) {
	words, _ := game.NewList([]string{"cat", "dog", "emu"})
	path, opts := filepath.Join(t.TempDir(), "results.json"), harness.DefaultOptions()
	opts.Jobs, opts.Journal = 4, filepath.Join(filepath.Dir(path), "journal")
	class := []*intake.Submission{{Name: "absent"}}
	for i := range batchSize + 3 {
		class = append(class, &intake.Submission{Name: fmt.Sprint(i), Dir: "src", SHA256: "first"})
	}
	// examine wants the titles of the pieces of work, and then the journals that were resumed.
	examine := func(enough int, want ...string) *Book {
		t.Helper()
		r := &rehearsal{
			Player: Player{Config: tournament.Config{Words: words, Rules: PlayerRules()}, Setups: 3},
			enough: enough,
		}
		book, err := Open(file(path), r, opts)
		if err != nil {
			t.Fatal(err)
		}
		var titles []string
		_, err = book.Examine(t.Context(), class, func(title string) func(harness.Progress) {
			titles = append(titles, title)
			return nil
		})
		if got := append(titles, r.resumed...); !slices.Equal(got, want) ||
			err != nil && (r.enough >= 0 || !errors.Is(err, context.Canceled)) {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
		return book
	}

	examine(0, "playing, up to student 25 of 28")
	opts.Resume = true
	examine(2, "playing, up to student 25 of 28", "sanitizers, up to student 16 of 28",
		"sanitizers, up to student 25 of 28", "journal")
	// Of the first 16, only the one that varies is still due.
	examine(2, "sanitizers, up to student 10 of 13", "set-up 2, up to student 1 of 13",
		"set-up 3, up to student 1 of 13")
	book := examine(99, "set-up 3, up to student 1 of 4", "playing, up to student 4 of 4",
		"sanitizers, up to student 4 of 4", "set-up 2, up to student 4 of 4", "set-up 3, up to student 4 of 4",
		"journal.setup3")
	if again := book.Result(class[2]).Again; len(again) != 2 {
		t.Errorf("a player that varies has %d further set-ups", len(again))
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}

	opts.Resume, opts.Jobs = false, 1
	examine(99)
	class[7].SHA256, class = "second", class[:10]
	run := examine(99, "playing", "sanitizers").Run(class)
	if len(run.Entrants) != 9 || run.Entrants[6].Name != "6" || run.Entrants[0].Solved != 3 {
		t.Errorf("the run has %d entrants, the first of them %+v", len(run.Entrants), run.Entrants[0])
	}
	opts.Sample = 2
	first := examine(2, "playing, up to student 9 of 9", "sanitizers, up to student 4 of 9",
		"sanitizers, up to student 8 of 9")
	second := examine(2, "sanitizers, up to student 5 of 6", "sanitizers, up to student 6 of 6",
		"set-up 2, up to student 1 of 6")
	if !first.Outdated || second.Outdated {
		t.Errorf("outdated by another sample: %v; by the same: %v", first.Outdated, second.Outdated)
	}
	// The journal of that set-up is of no use to a grading of another sample.
	opts.Sample, opts.Jobs = 1, 4
	examine(0, "playing, up to student 9 of 9")
	opts.Resume = true
	examine(99, "playing, up to student 9 of 9", "sanitizers, up to student 9 of 9", "set-up 2, up to student 2 of 9",
		"set-up 3, up to student 2 of 9", "journal")

	if err := os.WriteFile(path, []byte("{"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(file(path), &Player{Config: tournament.Config{Words: words}}, opts); err == nil ||
		!strings.Contains(err.Error(), "delete that file") {
		t.Errorf("a damaged file gives %v", err)
	}
}
