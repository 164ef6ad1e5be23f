package explain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// outline has a line for each node: its path, its probe, its candidates and its tally.
func outline(t *Tree) (lines []string) {
	for _, n := range t.Nodes() {
		var line string
		for _, step := range n.Path() {
			line += fmt.Sprintf("%s (%s) ", step.Probe, t.Rules.Kind().Format(step.Reply))
		}
		lines = append(lines, fmt.Sprintf("%s%s %v %v", line, n.Probe, n.Candidates, n.Tally))
	}
	return lines
}

func TestTree(t *testing.T) {
	for name, c := range map[string]struct {
		games, unplayed, want []string
		varies                bool
	}{
		"a win is no class, whatever its feedback": {
			games: []string{"cat", "cat cats", "cat dog", "cat dog fig"},
			want: []string{"cat [0 1 2 3] {4 8 3}", "cat (0 0) dog [2 3] {2 5 3}",
				"cat (0 0) dog (1 0) fig [3] {1 3 3}", "cat (3 0) cats [1] {1 2 2}"},
		},
		"a sample keeps all candidates": {
			games: []string{"cat dog"}, unplayed: []string{"cat", "cats", "fig"},
			want: []string{"cat [0 1 2 3] {1 2 2}", "cat (0 0) dog [0 3] {1 2 2}"},
		},
		"a position has a node for each probe": {
			games: []string{"cat fig", "cat dog"}, varies: true,
			want: []string{"cat [0 1] {2 4 2}", "cat (0 0) dog [0 1] {1 2 2}", "cat (0 0) fig [0 1] {1 2 2}"},
		},
	} {
		tree := treeOf(t, c.games, c.unplayed...)
		if diff := cmp.Diff(c.want, outline(tree)); diff != "" || tree.Varies != c.varies {
			t.Errorf("%s: varies is %v (-want +got)\n%s", name, tree.Varies, diff)
		}
	}
}

func TestNewTreeRefusesWhatIsNoGame(t *testing.T) {
	cat := record.Game{Secret: "cat", Probes: []string{"cat"}}
	for want, games := range map[string][]record.Game{
		"there are no games":       nil,
		`"owl" is not on the list`: {{Secret: "owl", Probes: []string{"owl"}}},
		`"cat" has two games`:      {cat, cat},
		`"cat" does not end`:       {{Secret: "cat", Probes: []string{"cat", "cat"}}},
		`"dog" does not end`:       {{Secret: "dog"}},
	} {
		if _, err := NewTree(must(game.NewList([]string{"cat", "dog"})), game.DefaultRules(), games); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSplit(t *testing.T) {
	tree := treeOf(t, []string{"cat"}, "cats", "dog", "fig")
	if diff := cmp.Diff(Split{Wins: 1, Sizes: []int{2, 1}}, tree.Split(tree.Roots[0], "cat")); diff != "" {
		t.Error(diff)
	}
}

func TestHabits(t *testing.T) {
	// Neither "cat" nor "zzz" tells "dog" from "fig", and after "dog" only "fig" is left.
	h := treeOf(t, []string{"cat", "cat cat zzz dog", "cat cat zzz dog zzz elk fig"}).Habits()
	describe := func(h Habit) string {
		return fmt.Sprintf("%d probes at %d positions, as probe %d", h.Probes, h.Positions, h.Example.Depth)
	}
	want := []string{"2 probes at 2 positions, as probe 5", "3 probes at 2 positions, as probe 2",
		"4 probes at 2 positions, as probe 2"}
	if diff := cmp.Diff(want, []string{describe(h.OneLeft), describe(h.Repeated),
		describe(h.ToldNothing)}); diff != "" {
		t.Error(diff)
	}

	// The player cannot know that the sample lacks "cat", so probing it wastes nothing.
	if h := treeOf(t, []string{"cat dog"}, "cat").Habits(); h != (Habits{}) {
		t.Errorf("a sound game in a sample has the habits %+v", h)
	}
}
