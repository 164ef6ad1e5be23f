// Package text turns the files that people really save into clean text: UTF-8 in
// NFC, with a line feed for every kind of line end.
//
// It unpacks gzip, and reads UTF-8, or UTF-16 with a byte-order mark. Any other
// encoding must be named, because a wrong guess would misread the file without a
// sound. An [Error] names the file and the line. Package wordfile, below this
// one, finds the words in such a text.
package text

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/tourney/tourney/internal/text/option"
)

// DefaultLimit is the most bytes that a file may have, packed or unpacked,
// unless [Options] say otherwise.
const DefaultLimit = 256_000_000

// Options say how to read a file. The zero value suits most files.
type Options struct {
	// Encoding names the encoding of a file that is not UTF-8 and has no
	// byte-order mark, such as "windows-1251". Empty means that there is none.
	Encoding string
	// Uncomposed leaves letters and their accents apart where the file has them so.
	Uncomposed bool
	// Limit is the most bytes to accept; 0 means [DefaultLimit].
	Limit int64
}

// An Error says why a file cannot be read. The functions that take a file's
// name return no other kind.
type Error struct {
	Name string
	Line int // from 1, or 0 for the whole file
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [Error] at a line of a file, or for line 0 at the whole file.
// Its arguments may refer to options, as those of [option.Errorf] may.
func Errorf(name string, line int, format string, args ...any) error {
	return &Error{Name: name, Line: line, Err: option.Errorf(format, args...)}
}

// ReadFile reads and decodes the file at path.
func ReadFile(path string, o Options) (string, error) {
	data, err := ReadBytes(path, o)
	if err != nil {
		return "", err
	}
	return Decode(path, data, o)
}

// Read reads and decodes r, which errors call name.
func Read(name string, r io.Reader, o Options) (string, error) {
	data, err := readAll(r, o)
	if err != nil {
		return "", fileError(name, err)
	}
	return Decode(name, data, o)
}

// ReadBytes reads the file at path within the limit and unpacks gzip, but
// does not decode. It serves a caller that must first rule out a binary format.
func ReadBytes(path string, o Options) ([]byte, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := readAll(f, o)
	if err == nil {
		data, err = gunzip(data, o)
	}
	if err != nil {
		return nil, fileError(path, err)
	}
	return data, nil
}

// Open is [os.Open] with an [Error] for its error.
func Open(path string) (*os.File, error) {
	if path == "" {
		return nil, Errorf(`""`, 0, "the file name is empty")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	return f, nil
}

// fileError names the file once, and leaves out the system call.
func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{Name: name, Err: err}
}

// readAll reads r to its end. A file that is too large is refused unread.
func readAll(r io.Reader, o Options) ([]byte, error) {
	var size int64
	if f, ok := r.(fs.File); ok {
		switch info, err := f.Stat(); {
		case err != nil:
			return nil, err
		case info.IsDir():
			return nil, errors.New("this is a directory, not a file")
		case info.Mode().IsRegular():
			size = info.Size()
		}
	}
	return readSized(r, size, o)
}

// readSized reads r to its end, where it is expected after size bytes.
func readSized(r io.Reader, size int64, o Options) ([]byte, error) {
	if size > o.limit() {
		return nil, o.tooLarge()
	}
	buf := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	n, err := buf.ReadFrom(io.LimitReader(r, o.limit()+1))
	if n > o.limit() {
		return nil, o.tooLarge()
	}
	return buf.Bytes(), err
}

// gzipMagic starts every gzip file.
const gzipMagic = "\x1f\x8b"

// gunzip unpacks data if it is gzip, and otherwise returns it as it is. A first
// pass keeps nothing and only measures, so a small file that unpacks past the
// limit is refused in little memory.
func gunzip(data []byte, o Options) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte(gzipMagic)) {
		return data, nil
	}
	var size int64
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		size, err = io.Copy(io.Discard, io.LimitReader(r, o.limit()+1))
	}
	if err == nil {
		err = r.Reset(bytes.NewReader(data))
	}
	if err == nil {
		data, err = readSized(r, size, o)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot unpack this gzip file: %w", err)
	}
	return data, nil
}

func (o Options) limit() int64 { return cmp.Or(o.Limit, DefaultLimit) }

func (o Options) tooLarge() error {
	switch n := o.limit(); {
	case n%1e9 == 0:
		return fmt.Errorf("it is larger than the limit of %d GB", n/1e9)
	case n%1e6 == 0:
		return fmt.Errorf("it is larger than the limit of %d MB", n/1e6)
	case n%(1<<20) == 0:
		return fmt.Errorf("it is larger than the limit of %d MiB", n>>20)
	default:
		return fmt.Errorf("it is larger than the limit of %d bytes", n)
	}
}
