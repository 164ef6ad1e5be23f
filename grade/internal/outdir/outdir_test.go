package outdir

import (
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/tourney/tourney/grade/internal/intake"
)

func TestAStudentsFolderHoldsNoOtherCPP(t *testing.T) {
	t.Chdir(t.TempDir())
	place := func(names ...string) {
		d, err := Open("out", Grading{Download: t.TempDir()}, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer d.Close()
		files := make(map[string][]byte)
		for _, name := range names {
			files[name] = []byte(name)
		}
		if _, err := d.Place(intake.Student{FileName: "s"}, files); err != nil {
			t.Fatal(err)
		}
	}
	place("Player.h", "old.cpp", "edited.cpp")
	for _, name := range []string{"edited.cpp", "added.h", "words.txt"} {
		if err := os.WriteFile("out/sources/s/src/"+name, []byte("by hand"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	place("Player.h", "new.cpp")

	got, _ := fs.Glob(os.DirFS("out"), "sources/s/src/*")
	if want := []string{"sources/s/src/Player.h", "sources/s/src/new.cpp", "sources/s/src/words.txt"}; !slices.Equal(
		got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
	if aside, _ := os.ReadDir("out/set-aside.1/sources/s/src"); len(aside) != 2 {
		t.Errorf("%v are set aside, want the added and the edited source", aside)
	}
}
