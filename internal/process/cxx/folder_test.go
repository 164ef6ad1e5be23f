package cxx

import (
	"fmt"
	"testing"
)

func TestAFolderIsBuiltAsItLiesOnlyIfThatIsTheGatheredCode(t *testing.T) {
	type files = map[string]string
	for _, tt := range []struct {
		name        string
		own, copies files
		want        string // for each arrangement, whether it is made of the copies
	}{
		{"nothing is gathered", files{"a.h": "old", "a-1.h": "new"}, nil, "[false]"},
		{"all is in place", files{"a.h": "one"}, files{"a.h": "one"}, "[false]"},
		{"a newer upload", files{"a.h": "old", "a-1.h": "new"}, files{"a.h": "new"}, "[true]"},
		{"two renamed uploads", files{"a-1.cpp": "old", "a-2.cpp": "new"}, files{"a.cpp": "new"}, "[true]"},
		{
			"a header in a subfolder",
			files{"a.cpp": `#include "lib/b.h"`, "lib/b.h": "b"},
			files{"a.cpp": `#include "b.h"`, "b.h": "b"},
			"[false true]",
		},
	} {
		copies := make(map[string][]byte)
		for name, text := range tt.copies {
			copies[name] = []byte(text)
		}
		folders, err := writeFolder(t, tt.own).Arrangements(copies)
		var got []bool
		for _, f := range folders {
			got = append(got, f.inMemory)
		}
		if err != nil || fmt.Sprint(got) != tt.want {
			t.Errorf("%s: got %v and %v, want %s", tt.name, got, err, tt.want)
		}
	}
}
