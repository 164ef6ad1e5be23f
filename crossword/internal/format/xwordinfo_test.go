package format

import "testing"

func xwordInfoSamples() []sample {
	file := func(grid, more string) string {
		return `{"size": {"cols": 3, "rows": 2}, "rbars": null,` + "\n" + `"grid": [` + grid + `]` + more + `}`
	}
	const grid, board = `"C", "A", "T", "O", ".", "."`, "cat/o##"
	good := file(grid, `, "gridnums": [1, 0, 0, 0, 0, 0],
"clues": {"across": ["1. &quot;Tom&quot;"], "down": ["1. Firm", "2. Lost"]}, "answers": {"across": ["CAT"],
"down": ["CO"]}`)
	return []sample{
		{name: "clean", file: good, board: board,
			entries: `1-Across cat: "Tom" ~ cat; 1-Down co: Firm; stray 2-Down: Lost`},
		{name: "rebus and unfilled", file: file(`"C", "OA", " ", "", "?", null`, ""), board: "c(oa)?/???"},
		{name: "bars", file: file(`"A", "B", "C", "D", "E", "F"`, `, "bbars": [0, 1, 1, 2]`), board: "abc/d^ef"},
		{name: "square that stays empty", file: file(`"A", " ", "T", "O", ".", "."`,
			`, "clues": {"across": ["1. By"]}, "answers": {"across": ["AT"]}`), board: "a()t/o##"},

		{name: "too few squares", file: file(`"C", "A", "T"`, ""),
			err: `"grid" has 3 squares, but 2 rows of 3 columns need 6`},
		{name: "bar outside", file: file(grid, `, "bbars": [5, 1]`), err: `"bbars" is not a list of rows and columns`},
		{name: "odd square", file: file(`"C", [], "T", "O", ".", "."`, ""), err: "row 1, column 2"},
		{name: "cut short", file: good[:len(good)-9], err: "f:4: this XWord Info file is not valid JSON"},
		{name: "too large", file: `{"size": {"cols": 1e9, "rows": 2}, "grid": []}`, err: "limit of 1,000 by 1,000"},
	}
}

func TestXWordInfo(t *testing.T) { testSamples(t, xwordInfoSamples()) }
func FuzzXWordInfo(f *testing.F) { fuzz(f, xwordInfoSamples()) }
