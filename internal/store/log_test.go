package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestLogDropsOnlyTheStartOfItsOwnLine(t *testing.T) {
	for _, c := range []struct{ before, aside string }{
		{"one\n", ""},
		{"one\ntw", ""},
		{"on", ""},
		{"one\nthree", "one\nthree"},
		{"three", "three"},
		{"one\none\n", "one\none\n"},
	} {
		path := filepath.Join(t.TempDir(), "log")
		if err := os.WriteFile(path, []byte(c.before), 0o666); err != nil {
			t.Fatal(err)
		}
		l, err := OpenLog(path, func(string) {})
		if err != nil {
			t.Fatal(err)
		}
		err = l.Match(slices.Values([][]byte{[]byte("one\n"), []byte("two\n")}), "holds other lines")
		l.Close()
		got, _ := os.ReadFile(path)
		aside, _ := os.ReadFile(path + ".1")
		if err != nil || string(got) != "one\ntwo\n" || string(aside) != c.aside {
			t.Errorf("%q became %q, with %q set aside (%v); want %q set aside", c.before, got, aside, err, c.aside)
		}
	}
}
