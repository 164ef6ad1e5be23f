package store

import (
	"io"
	"os"
)

// A Kind describes the files that hold one type of result.
type Kind[T any] struct {
	Name  string // such as "run file"
	Read  func(path string) (*T, error)
	Write func(*T, io.Writer) error
	// Finished is false for the result of a command that was interrupted.
	Finished func(*T) bool
	// Outweighs reports whether a stored result holds work that a newer one lacks. Such a result is kept, under
	// another name if need be.
	Outweighs func(stored, newer *T) bool
}

// Output describes a file of this kind for [Check].
func (k Kind[T]) Output(path string) Output {
	return Output{path, k.Name, func(path string) bool { return k.stored(path) != nil }}
}

// stored returns the result at path, or nil if there is none of this kind.
func (k Kind[T]) stored(path string) *T {
	if result, err := k.Read(path); err == nil {
		return result
	}
	return nil
}

// A File is the place of a command's result, which no other process is using.
// It keeps up to three files beside its path: PATH.lock while it is open,
// PATH.journal until the work is finished, and PATH.partial for the result of
// an interruption that must not replace what is stored.
type File[T any] struct {
	Path string // empty if the result is not to be stored
	// Journal is empty if Path is empty or a stream. The work cannot be resumed then.
	Journal Journal
	// Close lets other processes use the path.
	Close func()

	kind Kind[T]
	note func(string)
}

// Open reserves a path that has passed [Check]. The function note is told of each file that is set aside, which
// means renamed because it was in the way.
func (k Kind[T]) Open(path string, note func(string)) (f *File[T], err error) {
	f = &File[T]{Path: path, Close: func() {}, kind: k, note: note}
	if target, stream, missing := locate(path); missing == nil && !stream {
		f.Journal = Journal(path + ".journal")
		f.Close, err = lock(target)
	}
	return f, err
}

// Finished returns the stored result if it is finished and no journal of later
// work lies beside it. Otherwise it returns nil.
func (f *File[T]) Finished() *T {
	if f.Journal == "" || holdsData(string(f.Journal)) {
		return nil
	}
	if stored := f.kind.stored(f.Path); stored != nil && f.kind.Finished(stored) {
		return stored
	}
	return nil
}

// Save stores a result, and returns the path that it went to. That is
// PATH.partial if the result is unfinished, and PATH holds a finished or a better one.
func (f *File[T]) Save(result *T) (path string, err error) {
	if f.Path == "" {
		return "", nil
	}
	k, path, partial := f.kind, f.Path, f.Path+".partial"
	if f.Journal != "" && !k.Finished(result) {
		if stored := k.stored(path); stored != nil && (k.Finished(stored) || k.Outweighs(stored, result)) {
			path = partial
		}
	}
	if f.Journal != "" && holdsData(path) {
		if stored := k.stored(path); stored == nil || k.Outweighs(stored, result) {
			if err := setAside(path, freeName(path), "holds work that the new result lacks", f.note); err != nil {
				return path, err
			}
		}
	}
	if err := Write(path, func(w io.Writer) error { return k.Write(result, w) }); err != nil {
		return path, err
	}
	if old := k.stored(partial); path != partial && old != nil && !k.Finished(old) && !k.Outweighs(old, result) {
		_ = os.Remove(partial) // it does no harm if it stays
	}
	return path, nil
}
