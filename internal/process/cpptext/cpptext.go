// Package cpptext holds what can be told of a C++ file without a compiler:
// what its name says, what it includes, and whether it looks like a program.
// That is enough to choose which files to compile. Nothing here judges a student.
package cpptext

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// SourceExtensions returns the endings of the files that are compiled, the
// most usual first.
func SourceExtensions() []string { return []string{".cpp", ".cc", ".cxx", ".c++", ".c"} }

// HeaderExtensions returns the endings of the files that are included, the
// most usual first.
func HeaderExtensions() []string {
	return []string{".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".ipp", ".tpp"}
}

// Containers returns the names of the standard containers and their adaptors.
func Containers() []string {
	return strings.Fields(`array vector deque list forward_list stack queue priority_queue map multimap set multiset
		unordered_map unordered_multimap unordered_set unordered_multiset`)
}

// IsSource reports whether a name is that of a file to compile.
func IsSource(name string) bool {
	return slices.Contains(SourceExtensions(), strings.ToLower(path.Ext(name)))
}

// IsHeader reports whether a name is that of a file to include.
func IsHeader(name string) bool {
	return slices.Contains(HeaderExtensions(), strings.ToLower(path.Ext(name)))
}

// IsCode reports whether a name is that of a source or a header.
func IsCode(name string) bool { return IsSource(name) || IsHeader(name) }

// Stem returns the last element of a slash-separated name, without its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

var (
	sidelined = regexp.MustCompile(
		`(?i)(?:^|[^a-z])(?:backups?|bak|old|copy|orig|drafts?|scratch|te?mp|tests?|tester)(?:[^a-z]|$)`)
	mainStart = regexp.MustCompile(`(?m)(?:^\s*|\b(?:int|void|auto)\s+)main\s*\(`)
	include   = regexp.MustCompile(`(#\s*include\s*")([^"\r\n]+)"`)

	// A literal is matched whole, so that a // inside it starts no comment.
	literalOrComment = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//.*|/\*(?s:.*?)\*/`)
)

// IsSidelined reports whether a path looks like that of a backup or a test, as "old/main.cpp" and
// "main copy.cpp" do.
func IsSidelined(name string) bool { return sidelined.MatchString(name) }

// Decode returns a file's text, and whether it was UTF-16. Visual Studio may
// save that, and no other compiler reads it. Any other file is left as it is.
func Decode(data []byte) (text string, wasUTF16 bool) {
	// Without a byte-order mark, the decoder fails.
	decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
	if err != nil || len(decoded) == 0 {
		return string(data), false
	}
	return string(decoded), true
}

// HasMain reports whether a text looks as if it defines main.
func HasMain(text string) bool {
	return strings.Contains(text, "main") && mainStart.MatchString(literalOrComment.ReplaceAllString(text, " "))
}

// Includes returns the names in a text's lines of the form #include "NAME".
func Includes(text string) (names []string) {
	for _, match := range include.FindAllStringSubmatch(text, -1) {
		names = append(names, match[2])
	}
	return names
}

// RenameIncludes returns a text in which each #include "NAME" has the name
// that rename gives it.
func RenameIncludes(text string, rename func(string) string) string {
	return include.ReplaceAllStringFunc(text, func(line string) string {
		match := include.FindStringSubmatch(line)
		return match[1] + rename(match[2]) + `"`
	})
}

// Bare returns a text without its comments and its white space, except for white space inside
// string and character literals. Two sources that differ only in layout and comments give the same
// result.
func Bare(text string) string {
	text = strings.TrimPrefix(text, "\ufeff")
	var bare strings.Builder
	addCode := func(code string) { bare.WriteString(strings.Join(strings.Fields(code), "")) }
	done := 0
	for _, at := range literalOrComment.FindAllStringIndex(text, -1) {
		addCode(text[done:at[0]])
		if done = at[1]; text[at[0]] != '/' {
			bare.WriteString(text[at[0]:done])
		}
	}
	addCode(text[done:])
	return bare.String()
}
