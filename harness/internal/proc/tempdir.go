package proc

import (
	"os"
	"path/filepath"
)

// TempDir makes a temporary folder as [os.MkdirTemp] does, and returns its
// absolute path and a function that removes it. On Unix the folder goes also
// if this process dies first.
func TempDir(pattern string) (dir string, remove func(), err error) {
	// $TMPDIR may be relative, and programs run in other folders.
	parent, err := filepath.Abs(os.TempDir())
	if err == nil {
		dir, err = os.MkdirTemp(parent, pattern)
	}
	if err != nil {
		return "", nil, err
	}
	dismiss := startSweeper(dir)
	return dir, func() {
		os.RemoveAll(dir)
		dismiss()
	}, nil
}
