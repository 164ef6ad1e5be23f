package format

import (
	"strings"
	"testing"
)

func crossfireSamples() []sample {
	file := func(grid, more string) string {
		return `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<CROSSFIRE><TITLE>Pets</TITLE>
<GRID width="3">
` + grid + "\n</GRID>\n" + more + "</CROSSFIRE>"
	}
	good := file("CAT\nO..", `<WORDS><WORD dir="DOWN" id="1" num="1"/>`+
		`<WORD dir="ACROSS" num="1">&lt;i&gt;Tom&lt;/i&gt; &amp; co</WORD></WORDS>`)
	return []sample{
		{name: "clean", file: good, board: "cat/o##", entries: "1-Across cat: Tom & co; 1-Down co: "},
		{name: "UTF-16", file: inUTF16(good), board: "cat/o##"},
		{name: "unfinished and indented", file: file("  C-?\r\n  O..", ""), board: "c??/o##"},
		{name: "rebus", file: file("C&amp;T\nO..",
			`<REBUSES><REBUS display="1" input="&amp;" letters="oa"/></REBUSES>`), board: "c(oa)t/o##"},

		{name: "ragged", file: file("CAT\nO.", ""), err: "f:5: row 2 has 2 squares"},
		{name: "another width", file: file("CATS\nO...", ""), err: "f:3: the GRID has a width of 3"},
		{name: "empty", file: file("", ""), err: "f:3: the GRID of this Crossfire file is empty"},
		{name: "malformed", file: file("C<T\nO..", ""), err: "f:4: this Crossfire file is not valid XML"},
		{name: "cut short", file: good[:strings.Index(good, "<WORDS>")], err: "cut short"},
	}
}

func TestCrossfire(t *testing.T) { testSamples(t, crossfireSamples()) }
func FuzzCrossfire(f *testing.F) { fuzz(f, crossfireSamples()) }
