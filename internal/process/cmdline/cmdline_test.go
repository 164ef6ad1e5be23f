package cmdline

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for _, tt := range []struct {
		command string
		windows bool
		want    []string // nil for an error
	}{
		{command: "  python3\tp.py \r\n", want: []string{"python3", "p.py"}},
		{command: `a 'b c' "d e" f\ g ''`, want: []string{"a", "b c", "d e", "f g", ""}},
		{command: `x'"'"'"y`, want: []string{`x"'y`}},
		{command: `'a\b' "c\d" "e\"\\\$"`, want: []string{`a\b`, `c\d`, `e"\$`}},
		{command: "a \\\n b", want: []string{"a", "b"}},
		{command: `echo $HOME * ; > out`, want: []string{"echo", "$HOME", "*", ";", ">", "out"}},
		{command: "é \xff", want: []string{"é", "\xff"}},
		{command: `"C:\Program Files\py.exe" \\host\p.py "a\"b"`, windows: true,
			want: []string{`C:\Program Files\py.exe`, `\\host\p.py`, `a"b`}},
		{command: `py C:\O'Brien\p.py C:\O'Brien\book`, windows: true,
			want: []string{"py", `C:\O'Brien\p.py`, `C:\O'Brien\book`}},
		{command: `py 'a b' --c='d e' students'`, windows: true, want: []string{"py", "a b", "--c=d e", "students'"}},
		{command: `a 'b`},
		{command: `a "b\"`},
		{command: " \t"},
	} {
		got, err := split(tt.command, tt.windows)
		if !slices.Equal(got, tt.want) || (err != nil) != (tt.want == nil) {
			t.Errorf("split(%q, %v) = %q, %v; want %q", tt.command, tt.windows, got, err, tt.want)
		}
	}
}

func awkwardWords() []string {
	return []string{
		"plain",
		"",
		"a b",
		"it's",
		`"`,
		`C:\my dir\`,
		"$(id)",
		"`id`",
		"*",
		"~",
		"#x",
		"a;b",
		"!!",
		"слово",
	}
}

func TestSplitUndoesQuote(t *testing.T) {
	for _, word := range awkwardWords() {
		for windows, quoted := range map[bool]string{false: quotePOSIX(word), true: quoteWindows(word)} {
			if got, err := split(quoted, windows); !slices.Equal(got, []string{word}) {
				t.Errorf("%q is quoted as %s, which splits into %q, %v", word, quoted, got, err)
			}
		}
	}
}

func TestShellUndoesQuote(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	for _, word := range append(awkwardWords(), "a\nb", "\x1b[2J'\\1", "\xff") {
		quoted := quotePOSIX(word)
		if strings.ContainsAny(quoted, "\n\x1b") {
			t.Errorf("%q is quoted as %q, with a control character", word, quoted)
		}
		if got, err := exec.Command("bash", "-c", "printf %s "+quoted).Output(); string(got) != word {
			t.Errorf("bash reads %s as %q, %v; want %q", quoted, got, err, word)
		}
	}
}

func TestSizeIsExact(t *testing.T) {
	for bytes, want := range map[int64]string{
		0: "0", 4 << 30: "4GiB", 1080 << 20: "1080MiB", 4e9: "4GB", 500e6: "500MB", 1<<30 + 1: "1073741825",
	} {
		if got := Size(bytes); got != want {
			t.Errorf("%d bytes are written as %q, want %q", bytes, got, want)
		}
	}
}
