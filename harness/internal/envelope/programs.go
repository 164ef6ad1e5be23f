package envelope

// This file tells programs apart by their files, so that a resumed run never
// mixes the games of two.

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// ThisExecutable returns the SHA-256 of the running program, or "" if it cannot be read.
func ThisExecutable() string {
	path, _ := os.Executable()
	return hashFile(path)
}

// hashFile returns the SHA-256 of a file, or "" if it cannot be read.
func hashFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// hashCommands gives the origin of each command the hashes of its program and of
// the files that it names. It returns the state of each of those that the
// program might write to.
func hashCommands(entrants []record.Entrant) map[string]fs.FileInfo {
	states := make(map[string]fs.FileInfo)
	for i := range entrants {
		origin := &entrants[i].Origin
		if origin.Flag != "exec" {
			continue
		}
		origin.Files = make(map[string]string)
		for n, path := range cmdline.Files(origin.Spec) {
			state, err := os.Stat(path)
			sum := hashFile(path)
			if n == 0 {
				origin.Executable = sum
			}
			// A program that was found on the PATH is no file that the command names.
			if err == nil && (n > 0 || strings.Contains(origin.Spec, path)) {
				if origin.Files[path] = sum; !isCode(state) {
					states[path] = state
				}
			}
		}
	}
	return states
}

// isCode reports whether a file is a program or a script. If such a file changes
// during a run, then the user has edited it, so it is never taken for a log.
func isCode(file fs.FileInfo) bool {
	extensions := strings.Fields(".py .js .mjs .ts .rb .pl .php .lua .jl .r .sh .java .class .jar .go")
	extension := strings.ToLower(filepath.Ext(file.Name()))
	// Some file systems mark every file as executable, and a program seldom has an extension.
	return slices.Contains(extensions, extension) || extension == "" && file.Mode()&0o111 != 0
}

// ChangedFiles returns the files that the entrants' commands name, and that have changed since the
// run began. Such a file is most likely a program's own log or cache, which must not keep the run
// from being resumed. So it is removed from the identity, as by [Identity.Forget], and is not
// returned again.
func (id Identity) ChangedFiles() (paths []string) {
	for path, before := range id.states {
		if now, err := os.Stat(path); err != nil || now.Size() != before.Size() ||
			!now.ModTime().Equal(before.ModTime()) {
			paths = append(paths, path)
		}
	}
	id.Forget(paths)
	return paths
}

// Forget takes some files out of the identity of every entrant.
func (id Identity) Forget(paths []string) {
	for _, path := range paths {
		delete(id.states, path)
		for _, e := range id.run.Entrants {
			delete(e.Origin.Files, path)
		}
	}
}
