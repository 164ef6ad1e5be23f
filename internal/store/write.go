package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path with what fill writes. A reader, or a crash,
// finds either the old contents or the new ones, and never a part.
//
// It makes missing folders, follows symbolic links, and keeps an old file's
// permissions. A stream, such as a pipe or /dev/stdout, is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	buffered := func(file io.Writer) error {
		w := bufio.NewWriterSize(file, 64<<10)
		return cmp.Or(fill(w), w.Flush())
	}
	target, stream, err := locate(path)
	switch {
	case err != nil:
	case stream:
		err = appendTo(target, buffered)
	default:
		err = cmp.Or(os.MkdirAll(filepath.Dir(target), 0o777), replace(target, buffered))
	}
	return cannotWrite(path, err)
}

// appendTo adds to a file, which it makes if need be. It closes the file at
// once, because a network file system may hold the data back until then.
func appendTo(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(fill(file), file.Close())
}

// locate returns the path that the bytes for path go to, past any symbolic
// links, and whether that is a stream: a device, a pipe or an open descriptor.
func locate(path string) (target string, stream bool, err error) {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return "", false, errors.New("the file name is empty")
	case os.IsPathSeparator(path[len(path)-1]), err == nil && info.IsDir():
		return "", false, errors.New("it is a directory; name a file")
	case err == nil && !info.Mode().IsRegular():
		return path, true, nil
	case err == nil:
		// A rename would replace even a file that its owner has made read-only. So we first check that the file may
		// be written, by appending nothing to it.
		if err := appendTo(path, func(io.Writer) error { return nil }); err != nil {
			return "", false, err
		}
	case !errors.Is(err, fs.ErrNotExist):
		return "", false, err
	}
	// The links are followed one by one, since the last may lead to no file yet.
	// They cannot form a loop, or os.Stat would have failed above.
	for {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = resolved
		}
		if path = filepath.Join(dir, name); dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/") {
			// A descriptor leads to a file that the shell holds open, so we write to it and do not replace it.
			return path, true, err
		}
		link, err := os.Readlink(path)
		if err != nil {
			return path, false, nil
		}
		if path = link; !filepath.IsAbs(link) {
			path = dir + string(filepath.Separator) + link
		}
	}
}

// cannotWrite names the user's path in an error, in place of a temporary file's.
func cannotWrite(path string, err error) error {
	switch err.(type) {
	case nil:
		return nil
	case *fs.PathError, *os.LinkError:
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("%w %q: %w", ErrWrite, path, err)
}

// ErrWrite is in the chain of each error which says that a file could not be written.
var ErrWrite = errors.New("cannot write")

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// freeName returns the first of path.1, path.2 and so on that does not exist.
func freeName(path string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprint(path, ".", n); !Exists(name) {
			return name
		}
	}
}

// setAside moves a file out of the way, and tells note why, and where it is now.
func setAside(path, to, why string, note func(string)) error {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(path, to)); err != nil {
		return fmt.Errorf("cannot set %s aside: %w", path, err)
	}
	if note != nil {
		note(fmt.Sprintf("%s %s, so it is kept as %s", path, why, to))
	}
	return nil
}
