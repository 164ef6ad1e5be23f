package format

import (
	"strings"
	"testing"
)

func ipuzSamples() []sample {
	file := func(fields string) string {
		return `{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"],
"dimensions": {"width": 3, "height": 2},
` + fields + "}"
	}
	const labels, solution = `"puzzle": [[1, 0, 0], [0, "#", "#"]], `, `"solution": [["C", "A", "T"], ["O", "#", "#"]]`
	const letters, board = `"solution": [["A", "B", "C"], ["D", "E", "F"]]`, "cat/o##"
	good := file(labels + solution)
	return []sample{
		{name: "clean", file: good, board: board},
		{name: "wrapper", file: "ipuz(" + good + ");\n", board: board},
		{name: "UTF-16", file: inUTF16(good), board: board},
		{name: "only a solution", file: file(solution), board: board},
		{name: "dimensions as strings", file: strings.Replace(good, `"width": 3`, `"width": "3"`, 1), board: board},
		{name: "block and empty redefined", board: "#0?/o##", file: file(
			`"block": "*", "empty": "-", "puzzle": [[1, "-", "-"], ["-", "*", "*"]], "solution": [["#", 0, "-"], ["O", "*", "*"]]`)},
		{name: "nulls", file: file(`"puzzle": [[1, 0, 0], [0, "#", null]], "solution": [["C", null, "T"], ["O", null, null]]`), board: "c?t/o#_"},
		{name: "voids with a style or an empty solution", board: "cat/o__", file: file(
			`"puzzle": [[1, 0, 0], [0, {"cell": null, "style": {}}, null]], "solution": [["C", "A", "T"], ["O", null, 0]]`)},
		{name: "only a solution, unfinished", file: file(`"solution": [["C", 0, ""], ["O", "#", null]]`), board: "c??/o#_"},
		{name: "zeros and numbers", file: file(labels + `"solution": [[0, "0", 7], [12, "#", "#"]]`), board: "?07/(12)##"},
		{name: "objects", board: "c(oa)t/o##", file: file(
			`"puzzle": [[{"cell": 1}, {}, {"cell": 0, "value": "T"}], [0, {"cell": "#"}, "#"]],
			"solution": [[{"value": "C"}, ["OA", "AO"], 0], [{"Across": "O"}, null, {"value": "#"}]]`)},
		{name: "bars", board: "a|b|c/d^e^f", file: file(
			`"puzzle": [[1, {"cell": 0, "style": {"barred": "LRBT"}}, 0], [0, 0, {"style": {"barred": "TRB"}}]], ` + letters)},
		{name: "bars through named styles", board: "a|bc/^def", file: file(
			`"styles": {"corner": {"barred": "RB"}}, "puzzle": [[{"cell": 1, "style": "corner"}, 0, 0], [0, 0, {"style": "none"}]], ` + letters)},

		{name: "no solution", file: file(strings.TrimSuffix(labels, ", ")), err: "no solution"},
		{name: "cut short", file: good[:len(good)-9], err: "f:3: this ipuz file is not valid JSON"},
		{name: "ragged", file: file(`"solution": [["C", "A", "T"], ["O"]]`), err: `row 2 of "solution" has 1 squares, but the width is 3`},
		{name: "row missing", file: file(`"solution": [["C", "A", "T"]]`), err: `has 1 rows, but the height is 2`},
		{name: "rows as strings", file: file(`"solution": ["CAT", "O##"]`), err: "not a list of rows"},
		{name: "odd cell", file: file(`"solution": [["C", true, "T"], ["O", "#", "#"]]`), err: "row 1, column 2"},
		{name: "endless rebus", file: strings.Replace(good, `"A"`, `"`+strings.Repeat("A", 41)+`"`, 1), err: "limit for one square is 40"},
		{name: "too large", file: strings.Replace(good, `"width": 3`, `"width": 1e30`, 1), err: "limit of 1,000 by 1,000"},
		{name: "no dimensions", file: `{"version": "http://ipuz.org/v2"}`, err: "dimensions"},
		{name: "sudoku", file: strings.Replace(good, "crossword", "sudoku", 1), err: "no crossword", noPuzzle: true},
		{name: "other JSON", file: `{"name": "my grids"}`, err: "not an ipuz puzzle", noPuzzle: true},
	}
}

func TestIpuz(t *testing.T) { testSamples(t, ipuzSamples()) }
func FuzzIpuz(f *testing.F) { fuzz(f, ipuzSamples()) }
