package cmdline

import (
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Files returns the path of a command's program, and then the regular files that
// its other words name, as "player.py" and "--book=openings.txt" do. It returns
// nil for a command that cannot be run.
func Files(command string) []string {
	words, err := Split(command)
	if err != nil {
		return nil
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		return nil
	}
	files := []string{program}
	for _, word := range words[1:] {
		_, value, _ := strings.Cut(word, "=")
		for _, path := range []string{word, value} {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !slices.Contains(files, path) {
				files = append(files, path)
			}
		}
	}
	return files
}
