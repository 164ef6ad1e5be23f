package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Journal is the path of a file that only grows, a line at a time. A line
// counts once its line feed is written. So whenever the process dies, the file
// describes a state that the work was really in.
type Journal string

// Open readies the journal for [Journal.Add].
//
// With resume, it calls the function read for each line of the file, numbered from 1, and drops a last line that a
// crash has cut short. An error of read is returned as it is, and leaves the file untouched. Without resume, or if
// the file has no whole line, it moves the file to a numbered name, and starts a new one whose first line is head.
func (j Journal) Open(resume bool, head []byte, read func(n int, line []byte) error, note func(string)) error {
	if resume {
		if length, err := j.replay(read); err != nil {
			return err
		} else if length > 0 {
			return cannotWrite(string(j), os.Truncate(string(j), length))
		}
	}
	if err := cmp.Or(j.SetAside(note), os.MkdirAll(filepath.Dir(string(j)), 0o777)); err != nil {
		return err
	}
	return j.Add(head)
}

// replay passes the whole lines to read, and returns their length in bytes.
func (j Journal) replay(read func(n int, line []byte) error) (length int64, err error) {
	file, err := os.Open(string(j))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	for lines, n := bufio.NewReader(file), 1; ; n++ {
		line, err := lines.ReadBytes('\n')
		if err == io.EOF {
			return length, nil
		}
		if err != nil {
			return 0, err
		}
		if err := read(n, line); err != nil {
			return 0, err
		}
		length += int64(len(line))
	}
}

// Add appends a line, which must hold no line feed.
func (j Journal) Add(line []byte) error {
	return cannotWrite(string(j), appendTo(string(j), func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "%s\n", line)
		return err
	}))
}

// SetAside gives the file a numbered name, unless it is absent or empty.
func (j Journal) SetAside(note func(string)) error {
	if !holdsData(string(j)) {
		return nil
	}
	const why = "holds unfinished work (to resume that, give the file this name again)"
	return setAside(string(j), freeName(string(j)), why, note)
}

// Remove deletes the file, if there is one. Call it only once the result of all
// the work in the journal is stored.
func (j Journal) Remove() error {
	if err := os.Remove(string(j)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
