package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContents(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantEntries(t *testing.T, dir string, want int) {
	t.Helper()
	if got, _ := os.ReadDir(dir); len(got) != want {
		t.Errorf("the directory holds %v, want %d entries", got, want)
	}
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this needs Unix's links, permissions or devices")
	}
}

func TestWriteMakesDirectoriesAndCheckDoesNot(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a", "b", "run.json")
	must(t, Check(nil, Output{Path: path}))
	wantEntries(t, dir, 0)
	must(t, writeBytes(path, []byte("new")))
	wantContents(t, path, "new")
	wantEntries(t, filepath.Dir(path), 1)
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "run.json")
	must(t, writeBytes(path, []byte("old")))
	full := errors.New("disk full")
	err := Write(path, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		wantContents(t, path, "old")
		return full
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
	wantContents(t, path, "old")
	wantEntries(t, dir, 1)
}

func TestUnwritablePaths(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	must(t, os.WriteFile(file, nil, 0o444))
	paths := []string{
		dir,
		filepath.Join(dir, "new") + "/",
		filepath.Join(file, "below"),
		filepath.Join(dir, strings.Repeat("n", 300)),
	}
	if os.Geteuid() != 0 {
		paths = append(paths, file)
	}
	for _, path := range paths {
		for _, err := range []error{Check(nil, Output{Path: path}), writeBytes(path, nil)} {
			if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", path)) {
				t.Errorf("%q: got %v, want an error that names it", path, err)
			}
		}
	}
	wantEntries(t, dir, 1)
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	needUnix(t)
	dir := t.TempDir()
	link, file := filepath.Join(dir, "latest"), filepath.Join(dir, "run.json")
	must(t, os.Symlink("run.json", link))
	must(t, writeBytes(link, []byte("first")))
	must(t, os.Chmod(file, 0o600))
	must(t, writeBytes(link, []byte("second")))
	wantContents(t, file, "second")
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v; want the permissions 0600", info, err)
	}

	loop := filepath.Join(dir, "loop")
	must(t, os.Symlink("loop", loop))
	if Check(nil, Output{Path: loop}) == nil {
		t.Error("Check accepts a link to itself")
	}
}

// A shell's "> log" makes /dev/stdout a regular file, which must not be replaced.
func TestDescriptorIsAppendedTo(t *testing.T) {
	needUnix(t)
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	_, err = log.WriteString("table ")
	must(t, err)

	path := fmt.Sprintf("/dev/fd/%d", log.Fd())
	for path, want := range map[string]bool{path: true, os.DevNull: true, log.Name(): false} {
		if _, stream, err := locate(path); stream != want || err != nil {
			t.Fatalf("%s: got %t and %v for whether it is a stream", path, stream, err)
		}
	}
	must(t, Check(nil, Output{Path: path}))
	must(t, writeBytes(path, []byte("record")))
	wantContents(t, log.Name(), "table record")
}

func writeBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
