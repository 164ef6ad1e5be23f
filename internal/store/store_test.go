package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// A score is a result for these tests. It is stored as "score POINTS FINISHED".
type score struct {
	points   int
	finished bool
}

func scores() Kind[score] {
	return Kind[score]{
		Name: "score",
		Read: func(path string) (*score, error) {
			data, _ := os.ReadFile(path)
			s := new(score)
			_, err := fmt.Sscanf(string(data), "score %d %t", &s.points, &s.finished)
			return s, err
		},
		Write: func(s *score, w io.Writer) error {
			_, err := fmt.Fprint(w, "score ", s.points, s.finished)
			return err
		},
		Finished:  func(s *score) bool { return s.finished },
		Outweighs: func(stored, newer *score) bool { return stored.points > newer.points },
	}
}

// inFolderWith changes to a new folder that holds some files, given as names and contents in turn.
func inFolderWith(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(files, 2) {
		must(t, writeBytes(pair[0], []byte(pair[1])))
	}
}

func TestCheck(t *testing.T) {
	needUnix(t)
	inFolderWith(t, "notes", "buy milk", "empty", "", "earlier", "score 1 true", "input", "score 2 true")
	must(t, errors.Join(os.Symlink("input", "link"), os.Link("input", "twin"), os.Symlink(".", "here")))
	for path, want := range map[string]string{
		"new": "", "empty": "", "earlier": "", os.DevNull: "", "": "",
		"notes": "it is no score", "input": "would overwrite", "link": "would overwrite", "twin": "would overwrite",
		"here/other": "would both go there",
	} {
		err := Check([]string{"input", ""}, scores().Output("other"), scores().Output(path))
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", path, err, want)
		}
	}
}

func TestSaveLosesNoResult(t *testing.T) {
	inFolderWith(t, "out.partial", "buy milk", "out.lock", "mine")
	var notes []string
	file, err := scores().Open("out", func(note string) { notes = append(notes, note) })
	must(t, err)
	if _, err := scores().Open("out", nil); err == nil {
		t.Error("two commands hold one file")
	}
	for _, step := range []struct {
		score
		path string
	}{{score{3, false}, "out"}, {score{5, true}, "out"}, {score{1, false}, "out.partial"}, {score{4, true}, "out"}} {
		if path, err := file.Save(&step.score); path != step.path || err != nil {
			t.Fatalf("%v goes to %s (%v), want %s", step.score, path, err, step.path)
		}
	}
	file.Close()
	wantContents(t, "out", "score 4 true")
	wantContents(t, "out.1", "score 5 true")
	wantContents(t, "out.partial.1", "buy milk")
	wantContents(t, "out.lock", "mine")
	wantEntries(t, ".", 4)
	if len(notes) != 2 {
		t.Errorf("got the notes %q, want one for each file that was set aside", notes)
	}
}

func TestJournal(t *testing.T) {
	inFolderWith(t, "j", "no line feed")
	open := func(resume bool, head string) (lines string) {
		must(t, Journal("j").Open(resume, []byte(head), func(_ int, line []byte) error {
			lines += string(line)
			return nil
		}, nil))
		return lines
	}
	open(true, "first")
	must(t, Journal("j").Add([]byte("work")))
	must(t, appendTo("j", func(w io.Writer) error { _, err := io.WriteString(w, "tor"); return err }))
	if got := open(true, "unused"); got != "first\nwork\n" {
		t.Errorf("a resume reads %q", got)
	}
	open(false, "second")
	open(false, "third")
	wantContents(t, "j.1", "no line feed")
	wantContents(t, "j.2", "first\nwork\n")
	wantContents(t, "j.3", "second\n")
	wantContents(t, "j", "third\n")
}

func TestAFolderReplacesAndRemovesOnlyWhatItWrote(t *testing.T) {
	inFolderWith(t)
	fill := func(text string, names ...string) {
		folder, err := OpenFolder("out", ".ledger", nil)
		must(t, err)
		defer folder.Close()
		must(t, folder.Prune("pages", func(name string) bool { return slices.Contains(names, name) }))
		for _, name := range names {
			must(t, folder.Write(name, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }))
		}
	}
	fill("old", "pages/kept", "pages/edited", "pages/gone/page", "pages/gone and edited")
	for _, name := range []string{"edited", "gone and edited", "added"} {
		must(t, writeBytes("out/pages/"+name, []byte("by hand")))
	}
	fill("new", "pages/kept", "pages/edited")
	wantContents(t, "out/pages/kept", "new")
	wantContents(t, "out/pages/edited", "new")
	wantContents(t, "out/pages/gone and edited", "by hand")
	wantContents(t, "out/pages/added", "by hand")
	wantEntries(t, "out/pages", 4)
	wantContents(t, "out/set-aside.1/pages/edited", "by hand")
	wantEntries(t, "out/set-aside.1/pages", 1)
}
