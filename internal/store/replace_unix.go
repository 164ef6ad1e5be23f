//go:build !windows

package store

import (
	"io"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// replace fills a temporary file beside path, and renames it to path.
func replace(path string, fill func(io.Writer) error) error {
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup()
	if err := fill(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
