package format

import (
	"maps"
	"strings"
	"testing"
)

func TestStyles(t *testing.T) {
	circle, shaded := Style{Circle: true}, Style{Shade: grey}
	circles := map[int]Style{0: circle, 2: circle}
	mixed := map[int]Style{0: circle, 1: {Shade: "#ffd55e"}, 2: {Circle: true, Shade: grey}}
	const xwordInfo = `{"size": {"cols": 3, "rows": 1}, "grid": ["C", "A", "T"], "circles": [1, 0, 1, 1]`
	for name, tt := range map[string]struct {
		file string
		want map[int]Style
	}{
		"puz":                 {puzSpec{sections: section("GEXT", "\x80\x10\xc0\x00\x00\x00")}.file(), circles},
		"puz, cut short":      {puzSpec{sections: section("GEXT", "\x80\x00\x80\x00\x00\x00")[:11]}.file(), circles},
		"Across Lite text":    {"<ACROSS PUZZLE V2>\n<GRID>\ncAt\n<REBUS>\nMARK;\n<MARK>\nrevealed:2\n", circles},
		"text without a flag": {"<ACROSS PUZZLE V2>\n<GRID>\ncAt\n", nil},
		"Crossfire":           {"<CROSSFIRE><GRID>CAT</GRID><CIRCLES>0, 2,9,-1</CIRCLES></CROSSFIRE>", circles},
		"XWord Info":          {xwordInfo + "}", circles},
		"XWord Info, shaded":  {xwordInfo + `, "shadecircles": "true"}`, map[int]Style{0: shaded, 2: shaded}},
		"xd":                  {"Special: circle\n\n\ncAt\n\n\nA1. Pet ~ CAT\n", circles},
		"xd, shaded":          {"Special: Shaded\n## Grid\nCaT\n", map[int]Style{1: shaded}},
		"xd in small letters": {"## Grid\ncat\n", nil},
		"xd without rules":    {"## Grid\nCAT\n## Design\nO.O\nand a remark\n", circles},
		"xd with rules": {"## Grid\nCAT\n## Design\n" +
			"<style>O, B { background: circle } Y { background-light: #FFD55E; background-dark: #000 }\n" +
			"B { background: #c0c0c0 }</style>\nOYB\n", mixed},
		"ipuz": {`{"dimensions": {"width": 4, "height": 1}, "styles": {"o": {"shapebg": "circle"}},
				"solution": [["C", "A", "T", "S"]], "puzzle": [[{"style": "o"},
			{"style": {"color": "FFD55E"}}, {"style": {"highlight": true, "shapebg": "circle"}},
			{"style": {"color": "ffffff"}}]]}`, mixed},
		"jpz": {`<crossword><grid width="3" height="1"><cell x="1" y="1" solution="C" background-shape="circle"
			background-color="#FFFFFF"/>
			<cell x="2" y="1" solution="A" background-color="#FFD55E"/>
			<cell x="3" y="1" solution="T" background-color="&quot;/>" background-shape="circle"/></grid>
			</crossword>`, mixed},
	} {
		b, err := Parse("f", []byte(tt.file), "")
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !maps.Equal(b.Styles, tt.want) || (b.Notes != nil) != strings.HasSuffix(name, "cut short") {
			t.Errorf("%s: got %v and the notes %q, want %v", name, b.Styles, b.Notes, tt.want)
		}
	}
}
