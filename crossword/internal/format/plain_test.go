package format

import (
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(s string) string {
	var data []byte
	for _, u := range utf16.Encode([]rune("\ufeff" + s)) {
		data = append(data, byte(u), byte(u>>8))
	}
	return string(data)
}

func plainSamples() []sample {
	const grid, board = "#cat\nwore\n#w#n\n", "#cat/wore/#w#n"
	return []sample{
		{name: "clean", file: grid, board: board},
		{name: "no final newline", file: strings.TrimSpace(grid), board: board},
		{name: "CRLF", file: "#cat\r\nwore\r\n#w#n\r\n", board: board},
		{name: "byte-order mark", file: "\ufeff" + grid, board: board},
		{name: "UTF-16", file: inUTF16(grid), board: board},
		{name: "capitals", file: "#CAT\nWore\n#W#N\n", board: board},
		{name: "trailing blanks", file: "#cat  \nwore\t\n#w#n \u00a0\n", board: board},
		{name: "indented", file: "  #cat\n  wore\n  #w#n\n", board: board},
		{name: "blank lines around", file: "\n \n" + grid + "\n\n", board: board},
		{name: "double spaced", file: "#cat\n\nwore\n\n#w#n\n", board: board},
		{name: "in a Markdown fence", file: "```text\n" + grid + "```\n", board: board},
		{name: "dots", file: ".cat\nwore\n.w.n\n", board: board},
		{name: "black squares", file: "■cat\nwore\n■w■n\n", board: board},
		{name: "spaces", file: "# c a t\nw o r e \n#  w  #  n\n", board: board},
		{name: "commas", file: "#,c,a,t\nw, o, r, e\n#,w,#,n\n", board: board},
		{name: "tabs", file: "#\tc\ta\tt\t\nw\to\tr\te\n#\tw\t#\tn\n", board: board},
		{name: "quoted", file: `"#";"c";"a";"t"` + "\n" + `"w";"o";"r";"e"` + "\n" + `"#";"w";"#";"n"`, board: board},
		{name: "separator declared", file: "sep=;\n#;c;a;t\nw;o;r;e\n#;w;#;n\n", board: board},
		{name: "amid a sheet", file: "Monday,,,,,\n,,,,,\n,#,c,a,t,\n,w,o,r,e,\n,#,w,#,n,\n,,,,,\n", board: board},

		{name: "title", file: "My first puzzle\n" + grid, board: board},
		{name: "title as wide as the grid", file: "No 1\n" + grid, board: board},
		{name: "title in lower case", file: "puzzle 6\n" + grid, board: board, note: "title"},
		{name: "title as a comment", file: "# week 3\n" + grid, board: board, note: "title"},
		{name: "title set off", file: "monday\n\n" + grid, board: board},
		{name: "title set off and as wide as the grid", file: "Mini\n\n" + grid, board: board},
		{name: "title of one word", file: "Crossword\n" + grid, board: board, note: "took line 1 for a title"},
		{name: "title of one short word", file: "Title\n" + grid, board: board, note: "took line 1 for a title"},
		{name: "title of one word over a square", file: "Mini\n" + grid + "ants\n", board: board + "/ants",
			note: "took line 1 for a title"},
		{name: "title or first row", file: "Mini\n" + grid, board: "mini/" + board, note: "took line 1 for a row"},
		{name: "title with digits", file: "puzzle1\n" + grid, board: board, note: "took line 1 for a title"},
		{name: "size as a title", file: "3 4\n# c a t\nw o r e\n# w # n\n", board: board,
			note: "took line 1 for a title"},
		{name: "title of several lines", file: "Monday\n======\nby me, 2024\n\n" + grid, board: board},
		{name: "title in capitals", file: "MY PUZZLE\n#CAT\nWORE\n#W#N\n", board: board, note: "title"},
		{name: "title over spaces", file: "A puzzle for you\n# c a t\nw o r e\n# w # n\n", board: board},
		{name: "title over commas", file: "Puzzle, week 3\n#,c,a,t\nw,o,r,e\n#,w,#,n\n", board: board},
		{name: "title in a sheet", file: "Mini,,,\n#,c,a,t\nw,o,r,e\n#,w,#,n\n", board: board, note: "title"},

		{name: "digits", file: "r2d2\n#0#1\n", board: "r2d2/#0#1"},
		{name: "one row", file: "cat#dog", board: "cat#dog"},
		{name: "one column", file: "c\na\nt\n", board: "c/a/t"},
		{name: "decomposed accent", file: "CAFE\u0301\n#n#t\n", board: "café/#n#t"},
		{name: "Latin-1", file: "caf\xe9\n#n#t\n", err: "name the file's encoding"},
		{name: "vowel sign", file: "काम\nल#\n", board: "(का)म/ल#"},
		{name: "unfilled", file: "c?t\n_#-\n", board: "c?t/?#?"},
		{name: "dots beside hashes are unfilled", file: "c.t\n.#.\n", board: "c?t/?#?"},
		{name: "dots beside black squares are unfilled", file: "c.t\n.■.\n", board: "c?t/?#?"},
		{name: "empty fields are unfilled", file: "c,,t\na,,\n,#,p\n", board: "c?t/a??/?#p"},

		{name: "short row", file: "can\nage\nro\n", err: "f:3: row 3 has 2 squares, but the rows above have 3"},
		{name: "short first row", file: "ca\nage\nrot\n", err: "f:1: row 1 has 2 squares, but the rows below have 3"},
		{name: "long first row", file: "canary\nage\nrot\n", err: "f:1: row 1 has 6 squares"},
		{name: "short first row of a grid with digits", file: "r2\nage\nb52\n", err: "f:1: row 1 has 2 squares"},
		{name: "title like a row", file: "MINI\nCAN\nAGE\n", err: "if it is a title, put a blank line after it"},
		{name: "ragged under a title", file: "A title\n\ncan\nages\nrot\n",
			err: "f:4: row 2 has 4 squares, but the row above has 3"},
		{name: "ragged with commas", file: "c,a,n\na,g\nr,o,t\n", err: "f:2: row 2 has 2 squares"},
		{name: "ragged with commas and a capital", file: "C,a\na,g,e\nr,o,t\n", err: "f:1: row 1 has 2 squares"},
		{name: "stray space in the first row", file: "ca n\nage\nrot\n", err: "f:1: row 1, column 3 is blank"},
		{name: "remark in the first row", file: "c,a,n,Good\na,g,e\nr,o,t\n", err: `f:1: row 1, column 4 holds "Good"`},
		{name: "symbol", file: "c@n\nage\nrot\n", err: `f:1: row 1, column 2 holds "@"`},
		{name: "blank square", file: "c n\nage\nrot\n", err: "f:1: row 1, column 2 is blank"},
		{name: "two letters in a field", file: "c,an,n\na,g,e\nr,o,t\n", err: `f:1: row 1, column 2 holds "an"`},
		{name: "escape", file: "can\na\x1be\nrot\n", err: `f:2: row 2, column 2 holds "\x1b"`},
		{name: "two grids", file: "can\nage\n\nrot\ncat\n", err: "f:3: a blank line splits the grid"},
		{name: "too wide", file: strings.Repeat("a", 1001) + "\n", err: "limit of 1,000 by 1,000"},
		{name: "too tall", file: strings.Repeat("a#\n", 1001), err: "limit of 1,000 by 1,000"},

		{name: "empty", file: " \n", err: "empty", noPuzzle: true},
		{name: "prose", file: "# Notes\n\nThese are my grids.\nThanks\n", err: "row", noPuzzle: true},
		{name: "word list", file: "a\nable\nabout\nact\nadvice\n", err: "row 2 has 4", noPuzzle: true},
		{name: "list of words of one length", file: strings.Repeat("crane\n", 2000), err: "limit", noPuzzle: true},
		{name: "drawn board", file: "+----+\n|####|\n|####|\n+----+\n", err: "row", noPuzzle: true},
		{name: "picture", file: "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", err: "binary", noPuzzle: true},
	}
}

func TestPlain(t *testing.T) { testSamples(t, plainSamples()) }
func FuzzPlain(f *testing.F) { fuzz(f, plainSamples()) }
