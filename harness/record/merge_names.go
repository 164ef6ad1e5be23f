package record

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// labelNamesakes adds a label of its file to each entrant whose name is in another
// file too. The shards of a run have the same entrants by design, so they keep their names.
func labelNamesakes(files []input) {
	var paths []string
	count := make(map[string]int) // of the files that have an entrant of each name
	for _, f := range files {
		paths = append(paths, f.Name)
		for _, e := range f.Run.Entrants {
			count[e.Name]++
		}
	}
	for i, label := range fileLabels(paths) {
		for j, e := range files[i].Run.Entrants {
			if count[e.Name] > 1 && !isShard(files[i].File) {
				files[i].Run.Entrants[j].Name = fmt.Sprintf("%s (%s)", e.Name, label)
			}
		}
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
