package wordfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The layouts are tested through game.ReadList and crossword.Dictionary. The
// limit is tested here, where it can be small.
func TestLimitHoldsInEveryLayout(t *testing.T) {
	const limit = 20
	for _, tt := range []struct{ format, before, each, after string }{
		{"auto", "", "a\n", ""},
		{"auto", "", "é\n", ""},
		{"auto", "", "a ", ""},
		{"auto", "", "1 ", ""},
		{"auto", "# a comment\n", "a\n", ""},
		{"auto", "", "a,1\n", ""},
		{"auto", "[", `"a",`, "]"},
		{"words", "", "1 ", ""},
		{"lines", "", "1\n", ""},
		{"column:2", "", "1,a\n", ""},
	} {
		read := func(times int) (entries int, err error) {
			text := tt.before + strings.Repeat(tt.each, times) + tt.after
			_, err = Read("w.txt", strings.NewReader(text), Options{Format: tt.format, Limit: limit}, func(int) {},
				func(Entry) { entries++ })
			return entries, err
		}
		entries, err := read(limit)
		if err != nil || entries != limit {
			t.Errorf("%+v at the limit: got %d entries and error %v", tt, entries, err)
		}
		_, err = read(limit + 1)
		if err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%+v over the limit: got error %v", tt, err)
		}
	}
}

func TestIsNumber(t *testing.T) {
	for _, s := range []string{"0", "007", "-3.5", "1,234", "1'234", "1 234", "1.2e-5", "1E+06", "12%", "1.", "(1)",
		"[1]", "٣"} {
		if !isNumber(s) {
			t.Errorf("%q is a number", s)
		}
	}
	for _, s := range []string{"", ".", "1e5", "2nd", "r2d2", "e-5", "NaN", "Inf", "2024-01-02"} {
		if isNumber(s) {
			t.Errorf("%q is no number", s)
		}
	}
}

// FuzzHunspell checks that no pair of files gives a panic, or an entry that
// still has its flags.
func FuzzHunspell(f *testing.F) {
	f.Add("2 # two\nteh/1 po:x\n\xbfaba/2\n", "SET ISO8859-2\nFLAG long\nFORBIDDENWORD Fw\nAF 2\nAF AaFw\nAF Aa\n")
	f.Add("1\n\tcomment\na\\/b/6,7\n", "FLAG num\nFORBIDDENWORD 6\n")
	stem := filepath.Join(f.TempDir(), "xx")
	f.Fuzz(func(t *testing.T, dic, aff string) {
		if err := os.WriteFile(stem+".aff", []byte(aff), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := Read(stem+".dic", strings.NewReader(dic), Options{Format: "hunspell", Limit: len(dic)}, func(int) {},
			func(e Entry) {
				if e.Text == "" || strings.ContainsAny(e.Text, "/\t\n") {
					t.Errorf("got the stem %q", e.Text)
				}
			})
		if err != nil && !strings.HasPrefix(err.Error(), stem) {
			t.Errorf("the error %q does not name the file", err)
		}
	})
}
