package rubric

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func load(t *testing.T, defaults, text string) (*Rubric, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "r.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(defaults, path)
}

func TestThePrintedDefaultIsTheDefault(t *testing.T) {
	for _, defaults := range []string{ForPlayer(4.8, 7.5, 100), ForPlayer(1, 1, 100), ForCrossword()} {
		want, _ := Load(defaults, "")
		got, err := load(t, defaults, "\ufeff"+strings.ReplaceAll(defaults, "\n", "\r\n"))
		if err != nil || !cmp.Equal(got, want, cmpopts.IgnoreFields(Rubric{}, "Text")) || got.Max() != 100 {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestAFileChangesOnlyItsKeys(t *testing.T) {
	r, err := load(t, ForPlayer(4.8, 7.5, 100), "weights.game = 0\n[probes]\nscale = [[5, 1], [9, 0.5]]")
	if err != nil || r.Max() != 90 || r.Costs["cin_cout"] != 15 {
		t.Fatalf("got %+v, %v", r, err)
	}
	for mean, want := range map[float64]float64{1: 1, 5: 1, 6: 0.875, 9: 0.5, 100: 0.5} {
		if got := r.Probes.Scale.Share(mean); math.Abs(got-want) > 1e-12 {
			t.Errorf("a mean of %v earns %v, want %v", mean, got, want)
		}
	}
}

func TestMistakesAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"[weights]\n# gaem = 1\ngaem = 5":           "r.toml:3: weights.gaem is no key",
		"[weights]\nprint = 5":                      "r.toml:2: weights.print is no key",
		"\n":                                        "empty",
		"weights = 5":                               "weights",
		"[costs]\nunsolved = -5":                    "r.toml:2: costs.unsolved must be from 0",
		"[costs]\nunsolved = nan":                   "r.toml:2: costs.unsolved must be from 0",
		"[costs]\nunsolved = \"five\"":              "line 2",
		"[costs]\n\nunsolved = 5,5":                 "r.toml:3: ",
		"[probes]\nscale = [[5, 0.5], [9, 1]]":      "r.toml:2: probes.scale has [9 1] after [5 0.5]",
		"[probes]\nscale = [[5, 60]]":               "a share from 0 to 1",
		"[probes]\nscale = []":                      "is empty",
		"[allowed]\ncontainers = [\"std::map\"]":    `r.toml:2: allowed.containers has "std::map"`,
		"weights = {solving=0, probes=0, game=0.0}": "all weights are 0",
	} {
		if _, err := load(t, ForPlayer(4.8, 7.5, 100), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// Instructors keep the rubrics that a release has printed, so these files never change.
func TestReleasedRubricsOpen(t *testing.T) {
	player, err := Load(ForPlayer(4, 8, 100), "testdata/released-player.toml")
	if err != nil || player.Max() != 100 || player.Costs["writes_files"] != 15 || player.Probes.Scale[0][0] >= 4 {
		t.Errorf("got %+v and %v", player, err)
	}
	checker, err := Load(ForCrossword(), "testdata/released-crossword.toml")
	if err != nil || checker.Max() != 100 || checker.Weights["print_coordinates"] != 15 {
		t.Errorf("got %+v and %v", checker, err)
	}
}
