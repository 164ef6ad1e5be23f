package pages

import (
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/cli/internal/grade"
	"github.com/tourney/tourney/cli/internal/grade/intake"
	"github.com/tourney/tourney/internal/table"
)

func TestAReplaySaysWhatToChange(t *testing.T) {
	for command, want := range map[string][2]bool{
		"tourney play cat --cpp src":                                   {false, false},
		"tourney play cat --cpp src --words list.txt --sandbox":        {true, true},
		"tourney crossword bench --sandbox --dict words.txt --cpp src": {true, true},
	} {
		var text strings.Builder
		if err := replay(command).WriteText(&text); err != nil {
			t.Fatal(err)
		}
		if got := [2]bool{strings.Contains(text.String(), "copy"), strings.Contains(text.String(), "Linux")}; got != want {
			t.Errorf("got %s", &text)
		}
	}
}

func TestTheFolderOfTheBuiltFilesIsNamedOnce(t *testing.T) {
	g := &grade.Grade{Built: []string{"hw/p4/src/a.cpp", "hw/p4/src2/a.h"}, Submission: &intake.Submission{Files: []intake.File{
		{Own: "hw/p4/b.cpp", Reason: "is spare", MayMatter: true}, {Own: "hw/c.cpp", Reason: "is spare", MayMatter: true},
	}}}
	want := table.List{"Compiled from hw/p4/: src/a.cpp, src2/a.h", "b.cpp is spare", "hw/c.cpp is spare", ""}
	if got := filesOf(g); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
