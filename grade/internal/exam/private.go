package exam

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tourney/tourney/internal/process/cmdline"
)

// privatePlaces are the absolute paths on the instructor's machine that a student
// must not be shown. Compilers, sanitizers and the students' own programs print them.
type privatePlaces []string

// hiddenPath stands in a message for a path that leads to a private place.
const hiddenPath = "(the grader's path)"

const separator = string(filepath.Separator)

// placesOf returns the given paths, each also with its links resolved, since a tool
// may know a folder by either name. It passes over empty ones.
func placesOf(paths ...string) (places privatePlaces) {
	for _, path := range paths {
		if abs, err := filepath.Abs(path); err == nil && path != "" {
			places = append(places, abs)
			if resolved, err := filepath.EvalSymlinks(abs); err == nil && resolved != abs {
				places = append(places, resolved)
			}
		}
	}
	return places
}

// machinePlaces returns the places that are private in any grading: the working, home
// and temporary folders, and those that CXXFLAGS names.
func machinePlaces() privatePlaces {
	home, _ := os.UserHomeDir() // without one, there is nothing to hide
	paths := []string{".", home, os.TempDir()}
	flags, _ := cmdline.Split(os.Getenv("CXXFLAGS")) // the build reports a mistake in it
	for _, flag := range flags {
		if i := strings.Index(flag, separator); i >= 0 {
			paths = append(paths, flag[i:])
		}
	}
	return placesOf(paths...)
}

// hide returns text without the private paths in it. Of a file below a private place
// the name stays, so "/srv/course/include/list.h" may become "(the grader's path)/list.h".
//
// A path counts as private if it starts in the same top folder as one of the places.
// That rule also catches a path that a message has cut short, and one that lies beside
// a place. It leaves alone the system's headers, unless they share that top folder.
func (places privatePlaces) hide(text string) string {
	var shown strings.Builder
	for i := 0; i < len(text); {
		known, length := places.match(text, i)
		if length == 0 {
			shown.WriteByte(text[i])
			i++
			continue
		}
		shown.WriteString(hiddenPath)
		path := text[i : i+length]
		if last := strings.LastIndex(path, separator); last+1 >= known && filepath.Ext(path) != "" {
			shown.WriteString(path[last:])
		}
		i += length
	}
	return shown.String()
}

// match returns the length of the private path that starts at text[i], or 0 if none
// does, and how many of its bytes are known to spell a place. Those may hold spaces.
// The rest of the path ends where a message would go on.
func (places privatePlaces) match(text string, i int) (known, length int) {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	inWord := unicode.IsLetter(before) || unicode.IsDigit(before) || before == '.'
	text = text[i:]
	for _, place := range places {
		n := 0
		for n < min(len(text), len(place)) && text[n] == place[n] {
			n++
		}
		// Inside a word, as in "src/home/a.h", nothing less than a whole place is a path.
		if n <= known || n < len(topFolder(place)) || inWord && n < len(place) {
			continue
		}
		end := len(text)
		if rest := strings.IndexAny(text[n:], " \t\n\"'`:;,()<>[]"); rest >= 0 {
			end = n + rest
		}
		if topFolder(text[:end]) == topFolder(place) && place != separator {
			known, length = n, end
		}
	}
	return known, length
}

// topFolder returns an absolute path as far as its first element.
func topFolder(path string) string {
	start := min(len(filepath.VolumeName(path))+1, len(path))
	first, _, _ := strings.Cut(path[start:], separator)
	return path[:start] + first
}
