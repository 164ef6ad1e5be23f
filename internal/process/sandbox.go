package process

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Sandbox says how a program is confined. The program gets a scrubbed
// environment and a working folder, which is the only place where it may write.
// It may read the system, the files that its command names, and Read. On a system
// without Landlock it gets the environment and the folder, but nothing is enforced.
type Sandbox struct {
	Read []string // more files and folders that it may read
}

// Shortfall says which parts of the sandbox this system cannot enforce, as a note for the user.
// The note is empty if it enforces them all. The second result reports whether it can at least
// confine access to files.
func Shortfall() (note string, confinesFiles bool) {
	version := landlockVersion()
	return shortfall(version), version > 0
}

// shortfall returns the note for a version of Landlock, where 0 stands for none.
func shortfall(version int) string {
	if version == 0 {
		return "this system has no Landlock, so programs are not confined: each has a working folder of its own, " +
			"but can read and write your files, use the network and signal other processes"
	}
	var open []string
	for _, rule := range []struct {
		since int
		what  string
	}{
		{3, "truncating files (that needs Linux 6.2)"},
		{4, "using TCP (that needs Linux 6.7)"},
		{6, "signalling other processes (that needs Linux 6.12, with the fix for Landlock's erratum 2)"},
	} {
		if version < rule.since {
			open = append(open, rule.what)
		}
	}
	if open == nil {
		return ""
	}
	return "on this kernel the sandbox confines files, but does not keep programs from " + strings.Join(open, " or ")
}

// Reading returns a sandbox that may also read some paths, or nil if s is nil.
func (s *Sandbox) Reading(paths ...string) *Sandbox {
	if s == nil {
		return nil
	}
	wider := *s
	wider.Read = slices.Concat(s.Read, paths)
	return &wider
}

// A confinement is the paths that one program may use, all absolute.
type confinement struct {
	read  []string
	write string
}

// confine rewrites c, whose program is at path, to run in its sandbox. The program will run in
// another folder, so arguments that name files become absolute paths. It returns the paths that
// the program may use, or nil if the system cannot enforce that.
func (c *Command) confine(path string) *confinement {
	var named []string
	c.Args = slices.Clone(c.Args)
	for i, arg := range c.Args[1:] {
		before, file := namedFile(arg)
		name := arg[len(before):]
		// If the caller has chosen the working folder, a relative name refers to that folder, and
		// stays as it is.
		if file == "" || c.Dir != "" && !filepath.IsAbs(name) {
			continue
		}
		if named = append(named, file); !linkFolder(c.Home, name, file) {
			c.Args[i+1] = before + file
		}
	}
	if c.Dir == "" {
		// An interpreter finds its library from its own name.
		c.Dir, c.Args[0] = c.Home, path
	}
	c.Env = append(scrubbedEnvironment(c.Home), c.Env...)

	if landlockVersion() == 0 {
		return nil
	}
	read := slices.Concat(systemPaths(path), c.Sandbox.Read, named)
	for i := range read {
		read[i], _ = filepath.Abs(read[i]) // without a working folder, "" allows nothing
	}
	slices.Sort(read)
	return &confinement{read: slices.Compact(read), write: c.Home}
}

// namedFile returns the absolute path of the file or folder that an argument
// names, as in "player.py" or "--book=openings.txt", and the text before it.
// Both are empty if it names nothing that exists.
func namedFile(arg string) (before, path string) {
	for _, start := range []int{0, strings.IndexByte(arg, '=') + 1} {
		if _, err := os.Stat(arg[start:]); err == nil {
			if path, err = filepath.Abs(arg[start:]); err == nil {
				return arg[:start], path
			}
		}
	}
	return "", ""
}

// linkFolder makes a link to a folder in home, if the argument that names it is a plain word, and
// reports whether it has. Such a word cannot be replaced by an absolute path. In "python3 -m
// player", for example, "player" is a module's name, even if it is also that of a folder.
func linkFolder(home, name, folder string) bool {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || strings.ContainsAny(name, `./\`) {
		return false
	}
	err := os.Symlink(folder, filepath.Join(home, name))
	return err == nil || errors.Is(err, fs.ErrExist)
}

// keptVariables are patterns for the variables that a confined program
// inherits. They choose its language, its tools and its libraries, and hold no
// secrets. Those of the last line are needed on macOS and Windows.
const keptVariables = `PATH LANG LANGUAGE LC_* TZ LD_LIBRARY_PATH LIBRARY_PATH CPATH CPLUS_INCLUDE_PATH
	JAVA_HOME PYENV_VERSION PYENV_DIR ?SAN_OPTIONS UBSAN_OPTIONS
	DEVELOPER_DIR SDKROOT SYSTEMROOT PATHEXT`

func scrubbedEnvironment(home string) []string {
	env := []string{"HOME=" + home, "TMPDIR=" + home, "TEMP=" + home, "TMP=" + home}
	if dir, file := pyenvChoice(); file != "" {
		env = append(env, "PYENV_DIR="+dir)
	}
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		for pattern := range strings.FieldsSeq(keptVariables) {
			if kept, _ := filepath.Match(pattern, strings.ToUpper(name)); kept {
				env = append(env, pair)
			}
		}
	}
	return env
}
