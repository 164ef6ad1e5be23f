package cli

// This file finds the folders of C++ that --cpp names.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tourney/tourney/grade"
)

// cppFolders returns the folders that a value of --cpp names, each with the sources that a
// grading would take from it. Where they all lie in a subfolder, as Xcode and Visual Studio leave
// them, it returns that subfolder. The classes are those of [grade.Gather].
// It tells the user of each match that it passes over.
func cppFolders(a *app, e nomination, classes ...string) ([]project, error) {
	folders, passedOver, err := e.folders()
	for _, note := range passedOver {
		a.tell("--cpp passes over " + note)
	}
	var projects []project
	for _, f := range folders {
		found := grade.Gather(f.dir, classes...)
		for _, note := range found.Notes {
			a.tell(f.name + ": " + note)
		}
		projects = append(projects, project{folder{f.name, found.Dir}, found.Copies})
	}
	return projects, err
}

// A project is a folder with the copies of its sources that a grading would build.
type project struct {
	folder
	copies map[string][]byte
}

// A folder is a folder of C++ under its entrant's name.
type folder struct {
	name, dir string
}

// folders returns what the value of --cpp names: [NAME=]DIR, or a pattern. It
// also returns the matches that it passes over, each with the reason.
func (e nomination) folders() (folders []folder, passedOver []string, err error) {
	label, pattern := "", e.value
	if _, err := os.Stat(pattern); err != nil {
		if name, dir, ok := strings.Cut(pattern, "="); ok && !strings.ContainsRune(name, '/') {
			if label, pattern = name, dir; name == "" || dir == "" {
				return nil, nil, fmt.Errorf("--%s needs DIR or NAME=DIR, but got %q", e.flag, e.value)
			}
		}
	}
	dirs, passedOver := expandFolders(pattern)
	switch {
	case len(dirs) == 0:
		err = fmt.Errorf("--%s %q: no folder matches", e.flag, e.value)
	case label == "":
		folders = nameFolders(dirs)
	case len(dirs) > 1:
		err = fmt.Errorf("--%s %q gives one name to %d folders; leave out %q", e.flag, e.value, len(dirs), label+"=")
	default:
		folders = []folder{{label, dirs[0]}}
	}
	return folders, passedOver, err
}

// expandFolders returns the folders that match a pattern, and the other matches
// with why they do not count. A path that exists or is no pattern stands for itself.
func expandFolders(pattern string) (dirs, passedOver []string) {
	if _, err := os.Stat(pattern); err == nil || !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}, nil
	}
	for _, path := range glob(pattern) {
		switch info, err := os.Stat(path); {
		case err == nil && info.IsDir() && hiddenFrom(pattern, path):
			passedOver = append(passedOver, path+", which is hidden")
		case err == nil && info.IsDir():
			dirs = append(dirs, path)
		case strings.EqualFold(filepath.Ext(path), ".zip"):
			passedOver = append(passedOver, path+`, which is no folder; "tourney grade" opens zips`)
		default:
			passedOver = append(passedOver, path+", which is no folder")
		}
	}
	return dirs, passedOver
}

// nameFolders gives each folder the name of its entrant. That is the last element of the paths
// in which they all differ, so the matches of 'class/*/hw1' are named after the students. If
// there is no such element, the names are the whole paths.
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
