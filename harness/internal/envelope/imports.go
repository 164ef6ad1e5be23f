package envelope

// This file finds what else a command's games depend on, for a cache of runs that plays no game to check.

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/cmdline"
)

var (
	// importLine matches a line by which a script loads another, in the common languages.
	importLine = regexp.MustCompile(`(?m)^.*\b(import|require|require_relative|source|include|use)\b.*$`)
	identifier = regexp.MustCompile(`[\w-]+`)
)

// HashImports returns the SHA-256 of each script that a command's scripts import, directly or
// not, by its path. It finds the modules beside the importing script, and the packages there.
func HashImports(command string) map[string]string {
	sums, named := make(map[string]string), cmdline.Files(command)
	for queue := slices.Clone(named); len(queue) > 0; queue = queue[1:] {
		for _, path := range importsOf(queue[0]) {
			if _, seen := sums[path]; !seen && !slices.Contains(named, path) {
				sums[path], queue = hashFile(path), append(queue, path)
			}
		}
	}
	return sums
}

// importsOf returns the scripts of the same language that a script names in its imports.
func importsOf(script string) (paths []string) {
	dir, extension := filepath.Dir(script), filepath.Ext(script)
	if info, err := os.Stat(script); err != nil || extension == "" || !isCode(info) {
		return nil
	}
	text, _ := os.ReadFile(script) // a script that cannot be read fails when it is run
	for _, name := range identifier.FindAllString(strings.Join(importLine.FindAllString(string(text), -1), " "), -1) {
		if module := filepath.Join(dir, name+extension); hashFile(module) != "" {
			paths = append(paths, module)
		}
		inPackage, _ := os.ReadDir(filepath.Join(dir, name)) // most names are no folder
		for _, entry := range inPackage {
			if filepath.Ext(entry.Name()) == extension {
				paths = append(paths, filepath.Join(dir, name, entry.Name()))
			}
		}
	}
	return paths
}

// Unchanged returns a function that reports whether the program and the files of a command
// still have the digests that its record has. It reads each file only once.
func Unchanged() func(record.Origin, record.Verdict) bool {
	sums := make(map[string]string)
	has := func(path, sum string) bool {
		if _, known := sums[path]; !known {
			sums[path] = hashFile(path)
		}
		return sums[path] == sum
	}
	return func(origin record.Origin, verdict record.Verdict) bool {
		if origin.Flag != "exec" {
			return true
		}
		for path, sum := range origin.Files {
			if !has(path, sum) {
				return false
			}
		}
		files := cmdline.Files(origin.Spec)
		// A file that the record lacks is a log, or was missing then, which may be why the command failed.
		isNew := func(path string) bool {
			info, err := os.Stat(path)
			return err == nil && origin.Files[path] == "" && (isCode(info) || verdict != record.OK)
		}
		return len(files) > 0 && has(files[0], origin.Executable) && !slices.ContainsFunc(files[1:], isNew)
	}
}
