// Package puzzlefile finds the puzzles among the files and folders of a
// command line.
package puzzlefile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/text"
)

// MaxBytes is the limit of a puzzle file, also once it is unpacked.
const MaxBytes = 64_000_000

// ErrNoPuzzle matches a parser's error for a file that is something else
// altogether, as opposed to a damaged puzzle.
var ErrNoPuzzle = errors.New("not a puzzle")

// ErrForeign also matches that error if the file is a puzzle in a known format
// that the parser does not read.
var ErrForeign = errors.New("which tourney does not read")

// A File may hold a puzzle.
type File struct {
	Path  string
	Named bool // on the command line, not only found in a folder

	err   error     // why a folder could not be listed
	stdin io.Reader // if this is standard input
}

// Named returns the file that a command line names, where "-" is stdin.
func Named(path string, stdin io.Reader) File {
	if path == "-" && stdin != nil {
		return File{Path: "standard input", Named: true, stdin: stdin}
	}
	return File{Path: path, Named: true}
}

// Find returns the named files, and those in and below the named folders in
// the order of their names. It leaves out repeats, and in folders what is
// hidden, what is no regular file, links to folders, and the files in except.
func Find(paths, except []string) []File {
	f := finder{seen: make(map[string]bool)}
	for _, path := range except {
		if info, err := os.Stat(path); err == nil {
			f.except = append(f.except, info)
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			f.folder(path)
		} else {
			f.add(File{Path: path, Named: true})
		}
	}
	return f.files
}

type finder struct {
	files  []File
	seen   map[string]bool
	except []fs.FileInfo
}

func (f *finder) add(file File) {
	if key := filepath.Clean(file.Path); !f.seen[key] {
		f.seen[key] = true
		f.files = append(f.files, file)
	}
}

func (f *finder) folder(dir string) {
	entries, err := os.ReadDir(dir)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		f.files = append(f.files, File{Path: dir, err: text.Errorf(dir, 0, "%w", pathErr.Err)})
	}
	for _, e := range entries {
		switch path := filepath.Join(dir, e.Name()); {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir():
			f.folder(path)
		case f.wanted(path, e):
			f.add(File{Path: path})
		}
	}
}

// wanted asks the file system only about links and the namesakes of exceptions.
func (f *finder) wanted(path string, e fs.DirEntry) bool {
	namesake := slices.ContainsFunc(f.except, func(x fs.FileInfo) bool { return x.Name() == e.Name() })
	if e.Type().IsRegular() && !namesake {
		return true
	}
	info, err := os.Stat(path)
	if err != nil {
		return claimsPuzzle(path)
	}
	return info.Mode().IsRegular() && !slices.ContainsFunc(f.except,
		func(x fs.FileInfo) bool { return os.SameFile(x, info) })
}

// Read returns the puzzle that parse makes of a file with the given options,
// and the file's contents. It returns nil and no error for a file to pass over.
func Read[Puzzle, Options any](f File, parse func(string, []byte, Options) (*Puzzle, error), o Options) (g *Puzzle,
	data []byte, err error) {
	if data, err = f.Bytes(); err == nil {
		g, err = parse(f.Path, data, o)
	}
	if f.PassesOver(err) {
		return nil, nil, nil
	}
	return g, data, err
}

// PassesOver reports whether an error in reading or parsing the file is no
// fault: the file lay in a folder, is no puzzle, and has no puzzle's extension.
func (f File) PassesOver(err error) bool {
	return err != nil && f.err == nil && !f.Named && !claimsPuzzle(f.Path) &&
		(errors.Is(err, ErrNoPuzzle) || isHuge(f.Path))
}

// Bytes returns the file's contents, unpacked if they are gzipped. Of standard
// input it reads one byte past the limit, for the parser to refuse.
func (f File) Bytes() ([]byte, error) {
	if f.err != nil {
		return nil, f.err
	}
	if f.stdin == nil {
		return text.ReadBytes(f.Path, text.Options{Limit: MaxBytes})
	}
	data, err := io.ReadAll(io.LimitReader(f.stdin, MaxBytes+1))
	if unpacked, notGzip := gzip.NewReader(bytes.NewReader(data)); err == nil && notGzip == nil {
		data, err = io.ReadAll(io.LimitReader(unpacked, MaxBytes+1))
	}
	if err != nil {
		return nil, text.Errorf(f.Path, 0, "%w", err)
	}
	return data, nil
}

// isHuge reports whether a file was refused unread, as a film would be.
func isHuge(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > MaxBytes
}

func claimsPuzzle(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".puz", ".ipuz", ".jpz", ".xd", ".cfp":
		return true
	}
	return false
}
