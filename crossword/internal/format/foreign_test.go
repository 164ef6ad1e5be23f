package format

import "testing"

func TestForeignFormatsAreNamed(t *testing.T) {
	const exolve = "exolve-begin\n  exolve-width: 3\n  exolve-grid:\n    CAT\n    O..\nexolve-end\n"
	testSamples(t, []sample{
		{name: "Exolve", file: exolve, err: "in the Exolve format, which tourney does not read", noPuzzle: true},
		{name: "Exolve in a page", file: inUTF16("<html><script>" + exolve + "</script></html>"), err: "Exolve",
			noPuzzle: true},
		{name: "XPF", file: `<Puzzles Version="1.0"><Puzzle><Grid><Row>CAT</Row></Grid></Puzzle></Puzzles>`,
			err: "XPF", noPuzzle: true},
		{name: "Uclick", file: `<crossword><AllAnswer v="CAT"/></crossword>`, err: "Uclick", noPuzzle: true},
		{name: "Newsday", file: "ARCHIVE\n\n170412\n\nPets\n\nCAT\nO##\n\nPet\n", err: "Newsday", noPuzzle: true},
		{name: "Guardian", file: `{"dimensions": {"cols": 3}, ` +
			`"entries": [{"solution": "CAT", "direction": "across", "position": {}}]}`, err: "Guardian",
			noPuzzle: true},
		{name: "Wall Street Journal", file: `{"data": {"copy": {"date-publish": "", "gridsize": {}}}}`,
			err: "Wall Street Journal", noPuzzle: true},
		{name: "Crosshare", file: `{"props": {"pageProps": {"puzzle": {"authorName": "Me"}}}}`, err: "Crosshare",
			noPuzzle: true},
	})
}
