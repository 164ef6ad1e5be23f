package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// acceptPatterns makes cmd and its subcommands expand patterns among their
// arguments, if their usage line shows that they take any number of files. The
// shells of Windows leave that to the program.
func acceptPatterns(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil && strings.Contains(cmd.Use, "...") {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			var paths []string
			for _, arg := range args {
				paths = append(paths, expandPattern(arg)...)
			}
			return run(cmd, paths)
		}
	}
	for _, sub := range cmd.Commands() {
		acceptPatterns(sub)
	}
}

// expandPattern returns what a Unix shell would: the paths that match, without
// hidden ones, or the argument itself if it exists or nothing matches.
func expandPattern(arg string) []string {
	matches := slices.DeleteFunc(glob(arg), func(path string) bool { return hiddenFrom(arg, path) })
	if len(matches) == 0 {
		return []string{arg}
	}
	return matches
}

// glob returns all paths that match a pattern, hidden or not. A path that exists
// matches only itself, and a malformed pattern matches nothing. In each element,
// brackets are first taken as part of a name, as in "class [2024]/[ab]*".
func glob(pattern string) (matches []string) {
	if _, err := os.Lstat(pattern); err == nil {
		return []string{pattern}
	}
	pattern = filepath.Clean(pattern)
	if filepath.Dir(pattern) == pattern {
		return nil
	}
	name := filepath.Base(pattern)
	for _, dir := range glob(filepath.Dir(pattern)) {
		found := matchesIn(dir, strings.ReplaceAll(name, "[", "[[]"))
		if found == nil {
			found = matchesIn(dir, name)
		}
		matches = append(matches, found...)
	}
	return matches
}

// matchesIn returns the paths in a folder whose names match a pattern.
func matchesIn(dir, pattern string) (paths []string) {
	entries, _ := os.ReadDir(dir) // as in a shell, what cannot be listed has no matches
	for _, entry := range entries {
		if ok, _ := filepath.Match(pattern, entry.Name()); ok {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// hiddenFrom reports whether a match is hidden, and the pattern does not ask for hidden names.
func hiddenFrom(pattern, match string) bool { return isHidden(match) && !isHidden(pattern) }

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
