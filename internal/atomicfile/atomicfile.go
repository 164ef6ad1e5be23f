// Package atomicfile writes files so that a reader, or a crash, finds either
// the old contents or the new ones, never a part.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path with what fill writes to a buffered writer.
// If anything fails, the old file stays.
//
// It makes missing directories, follows symbolic links, and keeps an old
// file's permissions. What cannot be replaced (see [IsStream]) is written to
// directly.
func Write(path string, fill func(io.Writer) error) error {
	t, err := locate(path)
	if err == nil {
		err = t.write(fill)
	}
	return describe(path, err)
}

// Check reports whether [Write] would be able to write path, so that a
// command can refuse before its work and not after. It leaves nothing behind.
func Check(path string) error {
	t, err := locate(path)
	if err == nil && !t.stream {
		err = tryDir(filepath.Dir(t.path))
	}
	return describe(path, err)
}

// CheckDir is [Check] for a directory that files will be written to.
func CheckDir(dir string) error {
	if dir == "" {
		return errors.New("the directory name is empty")
	}
	return describe(dir, tryDir(dir))
}

// IsStream reports whether path is a device, a pipe, or an open descriptor
// such as /dev/stdout. No other file, such as a journal, belongs beside it.
func IsStream(path string) bool {
	t, err := locate(path)
	return err == nil && t.stream
}

// A target is where the bytes for a path go.
type target struct {
	path   string      // past any symbolic links
	old    fs.FileInfo // nil for a new file
	stream bool
}

func locate(path string) (target, error) {
	if path == "" {
		return target{}, errors.New("the file name is empty")
	}
	info, err := os.Stat(path)
	switch {
	case os.IsPathSeparator(path[len(path)-1]), err == nil && info.IsDir():
		return target{}, errors.New("it is a directory; name a file")
	case errors.Is(err, fs.ErrNotExist):
		return follow(path, nil)
	case err != nil:
		return target{}, err
	case !info.Mode().IsRegular():
		return target{path: path, stream: true}, nil
	}
	// A rename would replace even a file that its owner has made read-only.
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return target{}, err
	}
	f.Close()
	return follow(path, info)
}

// follow resolves symbolic links, the last of which may lead to no file yet.
// It meets no loop, since os.Stat has met none.
func follow(path string, old fs.FileInfo) (target, error) {
	for {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = resolved
		}
		path = filepath.Join(dir, name)
		if dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/") {
			// Behind a descriptor is a file that the shell holds open.
			if old == nil {
				return target{}, fs.ErrNotExist
			}
			return target{path: path, stream: true}, nil
		}
		link, err := os.Readlink(path)
		if err != nil {
			return target{path: path, old: old}, nil
		}
		path = link
		if !filepath.IsAbs(link) {
			path = dir + string(filepath.Separator) + link
		}
	}
}

func (t target) write(fill func(io.Writer) error) error {
	if t.stream {
		f, err := os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		defer f.Close()
		return fillBuffered(f, fill)
	}

	dir := filepath.Dir(t.path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	f, err := createTemp(dir)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	defer f.Close()
	if t.old != nil {
		// Some file systems have no permissions, and refuse to set them.
		_ = f.Chmod(t.old.Mode().Perm())
	}
	if err := fillBuffered(f, fill); err != nil {
		return err
	}
	if err := f.Sync(); err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	return os.Rename(f.Name(), t.path)
}

func fillBuffered(f *os.File, fill func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 64<<10)
	if err := fill(w); err != nil {
		return err
	}
	return w.Flush()
}

// createTemp is os.CreateTemp with the permissions of an ordinary new file.
func createTemp(dir string) (*os.File, error) {
	return os.OpenFile(filepath.Join(dir, "."+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// tryDir makes and removes a file in dir, or in the nearest directory above
// it that exists. Nothing else answers for read-only mounts and access lists.
func tryDir(dir string) error {
	for {
		_, err := os.Lstat(dir)
		if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
			dir = parent
			continue
		}
		f, err := createTemp(dir)
		if err != nil {
			return err
		}
		f.Close()
		return os.Remove(f.Name())
	}
}

// describe names the user's path in place of the temporary file's.
func describe(path string, err error) error {
	switch e := err.(type) {
	case nil:
		return nil
	case *fs.PathError:
		err = e.Err
	case *os.LinkError:
		err = e.Err
	}
	return fmt.Errorf("cannot write %q: %w", path, err)
}
