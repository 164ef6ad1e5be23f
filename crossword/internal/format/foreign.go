package format

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/text/puzzlefile"
)

// A foreignFormat is a format of puzzles that this package does not read. A file is recognized by its extension, or
// by holding all of the format's marks, which are pieces of text that are typical of it.
type foreignFormat struct {
	name       string
	extensions []string
	marks      []string
}

func foreignFormats() []foreignFormat {
	return []foreignFormat{
		{"Exolve", []string{".exolve"}, []string{"exolve-begin", "exolve-grid"}},
		{"XPF", []string{".xpf"}, []string{"<Puzzle", "<Grid>", "<Row>"}},
		{"Universal Uclick XML", nil, []string{"<AllAnswer "}},
		{"Universal Uclick JSON", nil, []string{`"AllAnswer"`}},
		{"Amuse Labs PuzzleMe", nil, []string{`"placedWords"`}},
		{"Guardian JSON", nil, []string{`"entries"`, `"direction"`, `"position"`}},
		{"Wall Street Journal JSON", nil, []string{`"gridsize"`, `"date-publish"`}},
		{"Crosshare JSON", nil, []string{`"pageProps"`, `"authorName"`}},
		{"New York Times JSON", nil, []string{`"clueLists"`}},
		{"APZ acrostic", []string{".apz"}, []string{"<gridkey>"}},
		{"Rows Garden", []string{".rg", ".rgz"}, []string{"\nrows:", "clue:", "answer:"}},
		{"LaTeX cwpuzzle", nil, []string{`\begin{Puzzle}`}},
		{"Qxw", []string{".qxw"}, []string{"#QXW"}},
		{"Newsday text", nil, []string{"ARCHIVE\n\n", "#"}},
		{"EclipseCrossword", []string{".ecw"}, nil},
		{"KrossWordPuzzle", []string{".kwp", ".kwpz"}, nil},
		{"Crossword Compiler .ccw", []string{".ccw"}, nil},
	}
}

// foreign returns an error that names the format of a file that could not be
// parsed, or nil if it is no known one.
func (p *parser) foreign(data []byte) error {
	if text, err := p.decode(data); err == nil {
		data = []byte(text)
	}
	lacks := func(mark string) bool { return !bytes.Contains(data, []byte(mark)) }
	for _, f := range foreignFormats() {
		if slices.Contains(f.extensions, strings.ToLower(filepath.Ext(p.name))) ||
			f.marks != nil && !slices.ContainsFunc(f.marks, lacks) {
			return noPuzzle{p.errorf(0, "this puzzle is in the %s format, %w; export it as .ipuz, .jpz or .puz",
				f.name, puzzlefile.ErrForeign)}
		}
	}
	return nil
}
