package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestPatternsAreExpanded(t *testing.T) {
	t.Chdir(t.TempDir())
	os.Mkdir("old [2024]", 0o755)
	for _, name := range []string{"p1.txt", "p2.txt", ".p3.txt", "old [2024]/p4.txt"} {
		if err := os.WriteFile(name, []byte("cat\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for pattern, want := range map[string][]string{
		"*.txt":                {"p1.txt", "p2.txt"},
		"p[2-9].txt":           {"p2.txt"},
		".p?.txt":              {".p3.txt"},
		"old [2024]/*.txt":     {filepath.Join("old [2024]", "p4.txt")},
		"old [2024]/p[45].txt": {filepath.Join("old [2024]", "p4.txt")},
		"q*.txt":               {"q*.txt"},
		"[":                    {"["},
	} {
		if got := expandPattern(pattern); !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", pattern, got, want)
		}
	}

	for _, command := range []string{
		"run --codes 2x3 --player greedy --shard 1/2 --out shard-1.json",
		"run --codes 2x3 --player greedy --shard 2/2 --out shard-2.json",
		"merge shard-*.json --out run.json",
		"report r?n.json",
		"crossword lint p*.txt",
	} {
		if got := tourney(t, strings.Fields(command)...); got.status != 0 {
			t.Errorf("%s: %+v", command, got)
		}
	}
}
