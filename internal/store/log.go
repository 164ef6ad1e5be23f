package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"io"
	"iter"
	"os"
	"path/filepath"
	"sync"
)

// A Log is a file of distinct lines, each of which is a piece of finished work. Unlike a [Journal],
// it is a result for the user: it has no first line of its own, stays when the work is over, and may
// be a stream. It is safe for concurrent use.
type Log struct {
	path, target string   // the user's name for the file, and where that leads
	stream       *os.File // nil for a regular file
	unlock       func()
	note         func(string)

	mu    sync.Mutex
	lines map[[sha256.Size]byte]bool // the hashes of the file's lines
	err   error                      // the first failed write, after which no line may follow
}

// OpenLog reserves a path that has passed [Check]. Call [Log.Match] before the first
// [Log.Add]. The function note is told if the file is set aside.
func OpenLog(path string, note func(string)) (*Log, error) {
	target, stream, err := locate(path)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	l := &Log{path: path, target: target, note: note, lines: make(map[[sha256.Size]byte]bool)}
	if stream {
		// A stream stays open, since the reader of a pipe takes its closing for the end.
		l.stream, err = os.OpenFile(target, os.O_WRONLY|os.O_APPEND, 0)
		l.unlock = func() { l.stream.Close() }
		return l, cannotWrite(path, err)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return nil, cannotWrite(path, err)
	}
	if l.unlock, err = lock(target); err != nil {
		return nil, err
	}
	return l, nil
}

// Close lets other processes use the path.
func (l *Log) Close() { l.unlock() }

// Add appends a line, which must end with its only line feed. When it returns, the death of the
// process cannot lose the line.
func (l *Log) Add(line []byte) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.add(func(yield func([]byte) bool) { yield(line) })
}

// add appends those of the lines that the file lacks. The lock must be held.
func (l *Log) add(lines iter.Seq[[]byte]) error {
	fill := func(w io.Writer) error {
		for line := range lines {
			if sum := sha256.Sum256(line); !l.lines[sum] {
				if _, err := w.Write(line); err != nil {
					return err
				}
				l.lines[sum] = true
			}
		}
		return nil
	}
	switch {
	case l.err != nil:
	case l.stream != nil:
		l.err = cannotWrite(l.path, fill(l.stream))
	default:
		l.err = cannotWrite(l.path, appendTo(l.target, fill))
	}
	return l.err
}

// Match makes the file hold exactly the given lines, in any order. The file may end with the start of one
// of them, which a crash has cut short. If it holds anything else, it is set aside, with why as the reason,
// and a new one takes its place. A stream cannot take lines back, and only gets those that it lacks.
func (l *Log) Match(lines iter.Seq[[]byte], why string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stream != nil {
		return l.add(lines)
	}
	l.err = cmp.Or(l.err, cannotWrite(l.path, l.keepOnly(lines, why)))
	return l.add(lines)
}

// keepOnly leaves the file with nothing but some of the given lines, each whole and once. The lock must be held.
func (l *Log) keepOnly(lines iter.Seq[[]byte], why string) error {
	clear(l.lines)
	if !holdsData(l.target) {
		return nil
	}
	data, err := os.ReadFile(l.target)
	if err != nil {
		return err
	}
	whole := bytes.LastIndexByte(data, '\n') + 1
	wanted, foreign := make(map[[sha256.Size]byte]bool), whole < len(data)
	for line := range lines {
		wanted[sha256.Sum256(line)] = true
		foreign = foreign && !bytes.HasPrefix(line, data[whole:])
	}
	for line := range bytes.Lines(data[:whole]) {
		sum := sha256.Sum256(line)
		foreign = foreign || !wanted[sum] || l.lines[sum]
		l.lines[sum] = true
	}
	if foreign {
		clear(l.lines)
		return setAside(l.target, freeName(l.target), why, l.note)
	}
	return os.Truncate(l.target, int64(whole))
}
