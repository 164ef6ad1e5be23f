package process

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// TempDir makes a temporary folder as [os.MkdirTemp] does, and returns its
// absolute path and a function that removes it. On Unix the folder goes also
// if this process dies first. An error is an [ErrMachine].
func TempDir(pattern string) (dir string, remove func(), err error) {
	// $TMPDIR may be relative, and programs run in other folders.
	parent, err := filepath.Abs(os.TempDir())
	if err == nil {
		dir, err = os.MkdirTemp(parent, pattern)
	}
	if err != nil {
		return "", nil, Trouble(fmt.Errorf("cannot make a temporary folder: %w", err))
	}
	dismiss := startSweeper(dir)
	return dir, sync.OnceFunc(func() {
		if os.RemoveAll(dir) != nil {
			// A program may have left folders that are closed to their owner.
			filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
				if err == nil && file.IsDir() {
					os.Chmod(path, 0o700)
				}
				return nil
			})
			os.RemoveAll(dir)
		}
		dismiss()
	}), nil
}
