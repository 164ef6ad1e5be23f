package store

import (
	"errors"
	"os"

	"github.com/gofrs/flock"
)

// lock reserves path for this process until unlock is called, or until the
// process ends in any way. It holds the file path+".lock" for that.
//
// On a file system that has no locks, it succeeds and reserves nothing, because
// the folders of some clusters are mounted that way.
func lock(path string) (unlock func(), err error) {
	for {
		file := flock.New(path+".lock", flock.SetPermissions(0o666))
		locked, err := file.TryLock()
		switch {
		case errors.Is(err, errors.ErrUnsupported):
		case err != nil:
			return nil, cannotWrite(path, err)
		case !locked:
			return nil, cannotWrite(path,
				errors.New("another run is writing it; wait for its end, or name another file"))
		case wasRemoved(file):
			file.Unlock()
			continue
		}
		return func() {
			// The lock file must be removed while it is still locked, except on Windows, which removes no open
			// file. Our lock files are empty, so a file of that name with data in it is the user's, and stays.
			failed := !holdsData(file.Path()) && os.Remove(file.Path()) != nil
			if file.Unlock(); failed {
				os.Remove(file.Path())
			}
		}, nil
	}
}

// wasRemoved reports whether the last holder of a lock removed its file after we
// had opened it. We then hold a lock on a file that nobody else will look at.
func wasRemoved(file *flock.Flock) bool {
	held, err := file.Stat()
	named, _ := os.Stat(file.Path())
	return err == nil && !os.SameFile(held, named)
}
