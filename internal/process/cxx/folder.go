// Package cxx builds a folder of C++ that someone else wrote, such as a
// student's submission, without changing it or writing into it.
//
// [Read] reads a [Folder], and a [Compiler] builds it into a [Program]. The compiler is $CXX, or
// g++, with -O2 and then $CXXFLAGS.
package cxx

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/process/cpptext"
)

// A Folder is the C++ files of one folder, as they were when it was read.
type Folder struct {
	// SHA256 identifies the names and contents of its sources and headers,
	// those in subfolders too.
	SHA256 string

	dir      string          // absolute
	files    []string        // the sources and headers at the top, sorted
	sizes    map[string]int  // of all its sources and headers, those in subfolders too
	utf16    map[string]bool // the files that have been decoded
	hasMain  map[string]bool // the files that look as if they define main
	includes []string        // the names in #include "NAME"

	// decoded is nil unless a file is UTF-16, which Visual Studio may save and
	// no other compiler reads. It then has all the files, by name, in UTF-8.
	decoded map[string]string
}

// maxFileSize is the size of the largest file that is read into memory. For a larger one, only its
// name and size go into the folder's digest.
const maxFileSize = 64 << 20

// Read reads the folder dir. It may hold no C++ at all: that fails a build.
func Read(dir string) (*Folder, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(abs); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no folder %q", dir)
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%q is a file; name the folder that holds the C++ sources", dir)
	}

	f := &Folder{dir: abs, sizes: make(map[string]int), utf16: make(map[string]bool), hasMain: make(map[string]bool)}
	digest, texts := sha256.New(), make(map[string]string)
	// What cannot be read is left for the compiler to complain of, if it is
	// needed, so that one bad submission does not stop a class.
	fs.WalkDir(os.DirFS(abs), ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return nil
		case file.IsDir() && strings.HasPrefix(file.Name(), "."):
			return fs.SkipDir
		case strings.HasPrefix(file.Name(), ".") || !cpptext.IsCode(name):
			return nil
		}
		info, err := os.Stat(filepath.Join(abs, name))
		if err != nil || !info.Mode().IsRegular() {
			return nil
		}
		var data []byte
		if info.Size() <= maxFileSize {
			data, _ = os.ReadFile(filepath.Join(abs, name))
		}
		fmt.Fprintf(digest, "%q %d\n%s", name, info.Size(), data)
		text, wasUTF16 := cpptext.Decode(data)
		if wasUTF16 {
			f.decoded, f.utf16[name] = texts, true
		}
		texts[name], f.sizes[name] = text, len(text)
		if path.Dir(name) == "." {
			f.files = append(f.files, name)
			f.hasMain[name] = cpptext.IsSource(name) && cpptext.HasMain(text)
			for _, included := range cpptext.Includes(text) {
				if !strings.ContainsAny(included, `/\`) {
					f.includes = append(f.includes, included)
				}
			}
		}
		return nil
	})
	f.SHA256 = hex.EncodeToString(digest.Sum(nil))
	return f, nil
}

// holds reports whether a file is in the folder itself, and no link out of it.
func (f *Folder) holds(name string) bool {
	dir, dirErr := filepath.EvalSymlinks(f.dir)
	target, err := filepath.EvalSymlinks(filepath.Join(f.dir, name))
	return dirErr == nil && err == nil && strings.HasPrefix(target, dir+string(filepath.Separator))
}

// ownFile takes a path that a tool has printed while it ran in dir. It returns that file's name
// within the folder, or "" if the file is not one of the folder's.
func (f *Folder) ownFile(file, dir string) string {
	resolved, _ := filepath.EvalSymlinks(dir) // a tool may know its folder by either name
	for _, base := range []string{".", dir, resolved} {
		name, err := filepath.Rel(base, file)
		if _, ok := f.sizes[filepath.ToSlash(name)]; ok && err == nil {
			return filepath.ToSlash(name)
		}
	}
	return ""
}

// find returns the folder's own spelling of a file's name, or "" if it has no such file. It
// ignores case, as do Windows and macOS, where most submissions are written.
func (f *Folder) find(name string) string {
	if slices.Contains(f.files, name) {
		return name
	}
	for _, file := range f.files {
		if strings.EqualFold(file, name) {
			return file
		}
	}
	return ""
}

// Header returns the name of a class's header, such as Player.hpp, or "".
func (f *Folder) Header(class string) string { return f.findAny(class, cpptext.HeaderExtensions()) }

// Source returns the name of a class's source, such as Player.cpp, or "".
func (f *Folder) Source(class string) string { return f.findAny(class, cpptext.SourceExtensions()) }

func (f *Folder) findAny(stem string, extensions []string) string {
	for _, extension := range extensions {
		if name := f.find(stem + extension); name != "" {
			return name
		}
	}
	return ""
}

// findIncluded returns the file that an #include means, or "". On Windows and
// macOS "player.h" finds Player.h, and a course's "Player.h" may be Player.hpp.
func (f *Folder) findIncluded(name string) string {
	stem := cpptext.Stem(name)
	// "string.h" or "math.h" may be meant for the system's header.
	if actual := f.find(name); actual != "" || !cpptext.IsHeader(name) || stem == strings.ToLower(stem) {
		return actual
	}
	return f.Header(stem)
}

// Programs returns the sources that define main, the likeliest to be meant
// first: main.cpp, and then the longest that is not named as a backup or a test.
func (f *Folder) Programs() []string {
	rank := func(name string) int {
		switch {
		case name == f.Source("main"):
			return 0
		case cpptext.IsSidelined(name):
			return 2
		}
		return 1
	}
	programs := slices.DeleteFunc(slices.Clone(f.files), func(name string) bool { return !f.hasMain[name] })
	slices.SortStableFunc(programs, func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(f.sizes[b], f.sizes[a]))
	})
	return programs
}

// helpers returns all sources but first, in the order in which the linker should search them.
// Sources with a header of their own come first, so that List.cpp is preferred to a backup such as
// List2.cpp. Sources that define main come last.
func (f *Folder) helpers(first string) []string {
	rank := func(name string) int {
		switch {
		case f.hasMain[name]:
			return 2
		case f.Header(cpptext.Stem(name)) == "":
			return 1
		}
		return 0
	}
	sources := slices.DeleteFunc(slices.Clone(f.files),
		func(name string) bool { return name == first || !cpptext.IsSource(name) })
	slices.SortStableFunc(sources, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return sources
}
