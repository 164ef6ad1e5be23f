package cli

// This file finds the folders of C++ that --cpp names.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/cli/internal/grade/intake"
)

// projects returns the folders that a --cpp entry names, each led down to where
// its sources are, as Xcode and Visual Studio nest them. The classes are those of
// [intake.Options]. It tells the user of each match that it passes over.
func (a *app) projects(e entry, classes ...string) ([]folder, error) {
	folders, err := e.folders()
	matches, _ := filepath.Glob(filepath.Clean(e.value)) // folders reports a malformed pattern
	if _, pattern, labelled := strings.Cut(e.value, "="); matches == nil && labelled {
		matches, _ = filepath.Glob(filepath.Clean(pattern))
	}
	for _, path := range matches {
		switch info, statErr := os.Stat(path); {
		case slices.ContainsFunc(folders, func(f folder) bool { return filepath.Clean(f.dir) == path }):
		case statErr == nil && info.IsDir():
			a.tell("--cpp passes over " + path + ", which is hidden")
		case strings.EqualFold(filepath.Ext(path), ".zip"):
			a.tell("--cpp passes over " + path + ", which is no folder; \"tourney grade\" opens zips")
		default:
			a.tell("--cpp passes over " + path + ", which is no folder")
		}
	}
	for i, f := range folders {
		dir, notes := intake.Locate(f.dir, classes)
		for _, note := range notes {
			a.tell(f.name + ": " + note)
		}
		folders[i].dir = dir
	}
	return folders, err
}

// A folder is a folder of C++ under its entrant's name.
type folder struct {
	name, dir string
}

// folders returns what the value of --cpp names: [NAME=]DIR, or a pattern.
func (e entry) folders() ([]folder, error) {
	label, pattern := "", e.value
	if _, err := os.Stat(pattern); err != nil {
		if name, dir, ok := strings.Cut(pattern, "="); ok && !strings.ContainsRune(name, '/') {
			if label, pattern = name, dir; name == "" || dir == "" {
				return nil, fmt.Errorf("--%s needs DIR or NAME=DIR, but got %q", e.flag, e.value)
			}
		}
	}
	dirs, err := expandFolders(pattern)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--%s %q: %w", e.flag, e.value, err)
	case label != "" && len(dirs) > 1:
		return nil, fmt.Errorf("--%s %q gives one name to %d folders; leave out %q", e.flag, e.value, len(dirs), label+"=")
	case label != "":
		return []folder{{label, dirs[0]}}, nil
	}
	return nameFolders(dirs), nil
}

// expandFolders returns the folders that match a pattern, without the hidden
// ones, as a shell would. A path that exists or is no pattern stands for itself.
func expandFolders(pattern string) ([]string, error) {
	if _, err := os.Stat(pattern); err == nil || !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}, nil
	}
	matches, err := filepath.Glob(filepath.Clean(pattern))
	if err != nil {
		return nil, err
	}
	dirs := slices.DeleteFunc(matches, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir() || isHidden(path)
	})
	if len(dirs) == 0 {
		return nil, errors.New("no folder matches")
	}
	return dirs, nil
}

// nameFolders names folders by their last element that tells them apart: the
// matches of 'class/*/hw1' are named by student. If none does, by their paths.
func nameFolders(dirs []string) []folder {
	folders := make([]folder, len(dirs))
	for up := ""; ; up = filepath.Join(up, "..") {
		names := make(map[string]bool)
		for i, dir := range dirs {
			// Abs fails only without a working directory, and then dir is no use either.
			above, _ := filepath.Abs(filepath.Join(dir, up))
			folders[i] = folder{filepath.Base(above), dir}
			if above == filepath.Dir(above) {
				folders[i].name = filepath.ToSlash(dir)
			}
			names[folders[i].name] = true
		}
		if len(names) == len(dirs) {
			return folders
		}
	}
}
