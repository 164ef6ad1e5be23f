package intake

// This file lists the files of a folder or a zip, and unpacks those of one submission within
// fixed limits.

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/tourney/tourney/internal/process/cpptext"
)

// The limits of unpacking. Only C++ files and zips are unpacked at all, and a
// file's size is checked before it is read.
const (
	maxDownload   = 20_000_000_000 // bytes of a whole class
	maxSubmission = 500_000_000    // bytes of one submission's inner zips and C++
	maxCode       = 32_000_000     // bytes of one submission's C++, which is held in memory
	maxZips       = 100            // in one submission
	maxFiles      = 50_000         // in one submission's zips
	maxDepth      = 4              // of zips in zips
)

// A handIn is a file of the download, with the means to read it. A file that is ruled out gets
// a Reason, which says why, and all later steps pass over it.
type handIn struct {
	File
	size   int64
	open   func() (io.ReadCloser, error)
	depth  int // the zips around it, within the submission
	upload int // Canvas's number of the upload that holds it; a later one is larger

	attempt  string // the time of the Blackboard attempt that holds it
	isResult bool   // Submitty's own grading has made it

	unreadable bool // the Reason is a fault, which may hide the student's work
	emptyDir   bool

	data []byte // of a C++ file
	text string // the same, decoded
}

// refuse sets the reason why a file cannot be read, in words that follow its name.
// The student reads it, so an error among args loses its path, which is the instructor's.
func (e *handIn) refuse(format string, args ...any) {
	for i, arg := range args {
		if err, ok := arg.(error); ok {
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				args[i] = failed.Err
			}
		}
	}
	e.Reason, e.unreadable = fmt.Sprintf(format, args...), true
}

// clutter matches the paths that an operating system, an IDE or a build leaves.
var clutter = regexp.MustCompile(
	`(?:^|/)(?:\.[^./]|` +
		`(?:__MACOSX|CMakeFiles|DerivedData|cmake-build-[^/]*|[^/]*\.(?:xcodeproj|dSYM))/|` +
		`(?:Thumbs\.db|desktop\.ini)$)`)

// isByproduct reports whether a program has left the file, so that it is nobody's work.
func (e *handIn) isByproduct() bool { return e.isResult || clutter.MatchString(e.Path) }

func newHandIn(name string, mode fs.FileMode, size int64, open func() (io.ReadCloser, error)) *handIn {
	// macOS takes accented letters apart, and a gradebook has them whole.
	name = norm.NFC.String(strings.ToValidUTF8(name, "\uFFFD"))
	e := &handIn{File: File{Path: name}, size: size, open: open}
	switch {
	case mode.IsDir():
		e.Reason, e.emptyDir = "is an empty folder", true
	case clutter.MatchString(name):
		e.Reason = "is left by the system, an IDE or a build"
	case !mode.IsRegular():
		e.refuse("is a link or a special file, which is not followed")
	}
	return e
}

func onDisk(file, name string, info fs.FileInfo) *handIn {
	return newHandIn(name, info.Mode(), info.Size(), func() (io.ReadCloser, error) { return os.Open(file) })
}

// listFolder returns the files below dir, and its empty folders.
//
// Symbolic links are not followed, because a student could link to another's work. With
// followTop, those that lie directly in dir are, since only the instructor can have put them
// there.
func listFolder(dir string, followTop bool) (handIns []*handIn) {
	var list func(name string)
	list = func(name string) {
		file, stat := filepath.Join(dir, name), os.Lstat
		if name == "." || followTop && !strings.Contains(name, "/") {
			stat = os.Stat
		}
		var children []fs.DirEntry
		info, err := stat(file)
		if err == nil && info.IsDir() {
			children, err = os.ReadDir(file)
		}
		switch {
		case err != nil:
			e := newHandIn(name, fs.ModeDir, 0, nil)
			e.refuse("cannot be read: %v", err)
			handIns = append(handIns, e)
		case len(children) == 0 && name != ".":
			handIns = append(handIns, onDisk(file, name, info))
		}
		for _, child := range children {
			list(path.Join(name, child.Name()))
		}
	}
	list(".")
	return handIns
}

// listZip returns the files of a zip, and its empty folders.
func listZip(r io.ReaderAt, size int64) (handIns []*handIn, err error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	parents := make(map[string]bool)
	for _, f := range archive.File {
		name := f.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's default, which has all bytes
		}
		// Some Windows tools write backslashes.
		name = strings.ReplaceAll(name, `\`, "/")
		mode := f.Mode()
		if strings.HasSuffix(name, "/") {
			mode |= fs.ModeDir
		}
		// The declared size can be trusted for the limits: package zip stops reading a file
		// that turns out to be larger.
		e := newHandIn(path.Clean(name), mode, int64(min(f.UncompressedSize64, maxDownload)), f.Open)
		switch {
		case e.Path == ".":
			continue
		case !fs.ValidPath(e.Path):
			e.refuse("has a path that leads out of its archive")
		case f.Flags&1 != 0 && e.Reason == "":
			e.refuse("is locked by a password")
		}
		for dir := path.Dir(e.Path); !parents[dir]; dir = path.Dir(dir) {
			parents[dir] = true
		}
		handIns = append(handIns, e)
	}
	handIns = slices.DeleteFunc(handIns, func(e *handIn) bool { return e.emptyDir && parents[e.Path] })
	slices.SortStableFunc(handIns, func(a, b *handIn) int { return strings.Compare(a.Path, b.Path) })
	return handIns, nil
}

var archiveExtension = regexp.MustCompile(`(?i)\.(?:zip|rar|7z|tgz|tar(?:\.\w+)?|gz)$`)

func isArchive(name string) bool { return archiveExtension.MatchString(name) }
func isZip(name string) bool     { return strings.EqualFold(path.Ext(name), ".zip") }

func trimExtension(name string) string { return archiveExtension.ReplaceAllString(name, "") }

// An unpacker reads the files of one submission, within the limits.
type unpacker struct {
	unpacked, code int64 // bytes so far
	files          int
	spilled        []*os.File // the inner zips
}

func (u *unpacker) close() {
	for _, f := range u.spilled {
		f.Close()
		os.Remove(f.Name())
	}
}

// unpack returns the files together with the files of the zips among them,
// with the text of all C++ read. An error is a fault of the machine.
func (u *unpacker) unpack(handIns []*handIn, depth int) (all []*handIn, err error) {
	for _, e := range handIns {
		if e.emptyDir && !e.unreadable {
			continue
		}
		all, e.depth = append(all, e), depth
		switch {
		case e.Reason != "":
		case cpptext.IsCode(e.Own):
			u.readCode(e)
		case isZip(e.Own):
			inner, err := u.openZip(e)
			if err == nil {
				inner, err = u.unpack(inner, depth+1)
			}
			if err != nil {
				return nil, err
			}
			all = append(all, inner...)
		case isArchive(e.Own):
			e.refuse("is an archive, but no zip; unpack it and grade again")
		default:
			e.Reason = "is not C++"
		}
	}
	return all, nil
}

func (u *unpacker) readCode(e *handIn) {
	if u.code+e.size > maxCode {
		e.refuse("would take the submission past %d MB of C++", maxCode/1_000_000)
		return
	}
	u.code, u.unpacked = u.code+e.size, u.unpacked+e.size
	var err error
	if e.data, err = e.read(); err != nil {
		e.refuse("cannot be read: %v", err)
	}
	e.text, _ = cpptext.Decode(e.data)
}

func (e *handIn) read() ([]byte, error) {
	r, err := e.open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// A rationed reader fails once it has given a certain number of bytes. Package zip reads the
// whole directory of an archive before we can count its files, and this keeps a vast directory
// out of memory.
type rationed struct {
	io.ReaderAt
	left int64
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errors.New("it holds too many files")
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// openZip returns the files of an inner zip, or none if it refuses the zip.
func (u *unpacker) openZip(e *handIn) ([]*handIn, error) {
	switch {
	case e.depth == maxDepth:
		e.refuse("lies inside %d other zips, which is too deep", maxDepth)
		return nil, nil
	case len(u.spilled) == maxZips:
		e.refuse("would take the submission past %d zips", maxZips)
		return nil, nil
	case u.unpacked+e.size > maxSubmission:
		e.refuse("would take the submission past %d MB", maxSubmission/1_000_000)
		return nil, nil
	}
	u.unpacked += e.size

	// A zip is read from its end, so it has to be in a file.
	file, err := os.CreateTemp("", "tourney-zip-")
	if err != nil {
		return nil, err
	}
	u.spilled = append(u.spilled, file)
	r, err := e.open()
	if err == nil {
		defer r.Close()
		_, err = io.Copy(file, r)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == file.Name() {
		return nil, err
	}
	var inner []*handIn
	if err == nil {
		directory := &rationed{file, maxFiles * 300}
		inner, err = listZip(directory, e.size)
		directory.left = math.MaxInt64 // the files have limits of their own
	}
	switch {
	case err != nil:
		e.refuse("cannot be opened: %v", err)
		return nil, nil
	case u.files+len(inner) > maxFiles:
		e.refuse("would take the submission past %d files", maxFiles)
		return nil, nil
	}
	u.files += len(inner)
	e.Opened, e.Reason = true, "was opened, and its files are listed"
	for _, f := range inner {
		f.Own, f.Path, f.upload = e.Own+"/"+f.Path, e.Path+"/"+f.Path, e.upload
	}
	return inner, nil
}
