package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// A Folder holds many results, among which the user may keep and edit files. It
// has a ledger with the name and the hash of each file that it has written, and
// replaces or removes only files that are still as the ledger says. Any other
// that is in its way goes to a subfolder named set-aside.1, set-aside.2 and so on.
//
// Its methods take names relative to the folder, with forward slashes.
type Folder struct {
	// Close lets other processes use the folder.
	Close func()

	root    string
	ledger  Journal
	written map[string]bool // the lines of the ledger
	aside   string          // the subfolder for what this process sets aside
	note    func(string)
}

// OpenFolder makes or reserves the folder at root, whose ledger has the given
// name. Note is told of each file that is set aside.
func OpenFolder(root, ledger string, note func(string)) (f *Folder, err error) {
	f = &Folder{root: root, written: make(map[string]bool), note: note}
	f.ledger, f.aside = Journal(f.Path(ledger)), freeName(f.Path("set-aside"))
	if err := os.MkdirAll(root, 0o777); err != nil {
		return nil, cannotWrite(root, err)
	}
	if f.Close, err = lock(f.Path(ledger)); err != nil {
		return nil, err
	}
	head := []byte("# The SHA-256 and the name of each file that tourney has written here.")
	err = f.ledger.Open(true, head, func(_ int, line []byte) error {
		f.written[strings.TrimSpace(string(line))] = true
		return nil
	}, note)
	if err != nil {
		f.Close()
	}
	return f, err
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

func ledgerLine(name string, data []byte) string {
	return fmt.Sprintf("%x %q", sha256.Sum256(data), name)
}

// Wrote reports whether a file is still as the folder wrote it.
func (f *Folder) Wrote(name string) bool {
	data, err := os.ReadFile(f.Path(name))
	return err == nil && f.written[ledgerLine(name, data)]
}

// Write writes a file, as the function [Write] does.
func (f *Folder) Write(name string, fill func(io.Writer) error) error {
	var data bytes.Buffer
	if err := fill(&data); err != nil {
		return err
	}
	// The ledger is written first, so that a crash cannot leave a file of ours that the ledger does not list.
	if line := ledgerLine(name, data.Bytes()); !f.written[line] {
		if err := f.ledger.Add([]byte(line)); err != nil {
			return err
		}
		f.written[line] = true
	}
	if Exists(f.Path(name)) && !f.Wrote(name) {
		if err := f.SetAside(name); err != nil {
			return err
		}
	}
	return Write(f.Path(name), func(w io.Writer) error {
		_, err := data.WriteTo(w)
		return err
	})
}

// SetAside moves a file to this process's numbered subfolder.
func (f *Folder) SetAside(name string) error {
	to := filepath.Join(f.aside, filepath.FromSlash(name))
	return setAside(f.Path(name), to, "may have been added or changed by hand", f.note)
}

// Prune removes the files at or below a name that the folder wrote and that keep
// does not want, and then the subfolders that this has left empty.
func (f *Folder) Prune(below string, keep func(name string) bool) (err error) {
	// What cannot be read is not known to be ours, so it stays.
	_ = fs.WalkDir(os.DirFS(f.root), below, func(name string, entry fs.DirEntry, unread error) error {
		if unread == nil && entry.Type().IsRegular() && !keep(name) && f.Wrote(name) {
			err = cmp.Or(err, os.Remove(f.Path(name)))
			for dir := filepath.Dir(name); dir != "." && syscall.Rmdir(f.Path(dir)) == nil; {
				dir = filepath.Dir(dir)
			}
		}
		return nil
	})
	return err
}
