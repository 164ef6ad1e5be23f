package format

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

// ipuzWrapper starts the JSONP form of the first version of ipuz.
const ipuzWrapper = "ipuz("

// An ipuzFile is what matters here of an ipuz file (see ipuz.org). Its values
// are slices of the text: a cell may be of any JSON type, and decoding them all
// into maps would take most of a linter's time.
type ipuzFile struct {
	kind, dimensions, block, empty, puzzle, solution gjson.Result

	hasPuzzle bool
	styleBars map[string]string // the barred sides of each named style
}

func (p *parser) ipuz(text string) (*Board, error) {
	f, err := p.cutIpuz(text)
	if err != nil {
		if !strings.Contains(text, "ipuz.org") && !strings.Contains(text, `"solution"`) {
			err = noPuzzle{p.errorf(0, "this is JSON, but not an ipuz puzzle")}
		}
		return nil, err
	}
	side := func(name string) int { return int(max(min(f.dimensions.Get(name).Float(), MaxSide+1), 0)) }
	b, err := p.newBoard(side("height"), side("width"))
	if err != nil {
		return nil, err
	}
	if isAbsent(f.solution) {
		return nil, p.noSolution()
	}
	// The puzzle gives the shape and the given letters, and then the solution the rest.
	if f.hasPuzzle = !isAbsent(f.puzzle); f.hasPuzzle {
		err = p.ipuzCells(b, f, "puzzle", f.puzzle, p.ipuzLabel)
	}
	if err == nil {
		err = p.ipuzCells(b, f, "solution", f.solution, p.ipuzSolution)
	}
	return b, err
}

func isAbsent(grid gjson.Result) bool {
	return grid.Type == gjson.Null || grid.IsArray() && strings.Trim(grid.Raw, "[] \t\n") == ""
}

func (p *parser) cutIpuz(text string) (*ipuzFile, error) {
	start := max(strings.IndexByte(text, '{'), 0)
	body := text[start:]
	if strings.Contains(text[:start], ipuzWrapper) {
		body = strings.TrimSuffix(strings.TrimRight(body, "; \t\n"), ")")
	}
	if data := []byte(body); !json.Valid(data) {
		err, line := json.Unmarshal(data, new(any)), 0
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			line = 1 + strings.Count(text[:start+int(bad.Offset)], "\n")
		}
		return nil, p.errorf(line, "this ipuz file is not valid JSON: %v", err)
	}

	f := &ipuzFile{block: gjson.Parse(`"#"`), empty: gjson.Parse("0"), styleBars: make(map[string]string)}
	for key, value := range gjson.Parse(body).ForEach {
		switch key.Str {
		case "kind":
			f.kind = value
		case "dimensions":
			f.dimensions = value
		case "block":
			f.block = value
		case "empty":
			f.empty = value
		case "puzzle":
			f.puzzle = value
		case "solution":
			f.solution = value
		case "styles":
			for name, style := range value.ForEach {
				f.styleBars[name.Str] = barredSides(style)
			}
		}
	}
	switch {
	case f.kind.Exists() && !strings.Contains(strings.ToLower(f.kind.Raw), "crossword"):
		return nil, noPuzzle{p.errorf(0, "this ipuz puzzle is no crossword: its kind is %.80q", f.kind.Raw)}
	case !(f.dimensions.Get("width").Float() > 0 && f.dimensions.Get("height").Float() > 0):
		return nil, p.errorf(0, `this ipuz file lacks a width and a height under "dimensions"`)
	}
	return f, nil
}

// barredSides returns the initials of the sides that a style bars.
func barredSides(style gjson.Result) string {
	sides := style.Get("barred").Str
	return sides[:min(len(sides), 8)]
}

// An ipuzCell is a cell of either grid. A bare one is its label or its value.
type ipuzCell struct {
	label, value gjson.Result
	isObject     bool
}

// ipuzCells adds the bars of one of the file's grids, and passes each cell to set.
func (p *parser) ipuzCells(b *Board, f *ipuzFile, field string, grid gjson.Result, set func(*Board, *ipuzFile, int, *ipuzCell) error) error {
	var c ipuzCell
	row := 0
	for _, cells := range grid.ForEach {
		if !grid.IsArray() || !cells.IsArray() {
			return p.errorf(0, "the ipuz field %q is not a list of rows", field)
		}
		column := 0
		for _, cell := range cells.ForEach {
			if row < b.Rows && column < b.Columns {
				for _, side := range []byte(f.readCell(&c, cell)) {
					b.addEdge(row, column, side)
				}
				if err := set(b, f, row*b.Columns+column, &c); err != nil {
					return err
				}
			}
			column++
		}
		if row++; column != b.Columns {
			return p.errorf(0, "row %d of %q has %d squares, but the width is %d", row, field, column, b.Columns)
		}
	}
	if row != b.Rows {
		return p.errorf(0, "%q has %d rows, but the height is %d", field, row, b.Rows)
	}
	return nil
}

// readCell stores a cell in c, and returns its barred sides. Of several
// solutions it takes the first, or the one for Across.
func (f *ipuzFile) readCell(c *ipuzCell, cell gjson.Result) (sides string) {
	if cell.IsObject() {
		*c = ipuzCell{isObject: true}
		for key, value := range cell.ForEach {
			switch {
			case key.Str == "cell":
				c.label = value
			case key.Str == "value", key.Str == "Across" && !c.value.Exists():
				c.value = value
			case key.Str == "style" && value.Type == gjson.String:
				sides = f.styleBars[value.Str]
			case key.Str == "style":
				sides = barredSides(value)
			}
		}
	} else {
		*c = ipuzCell{label: cell, value: cell}
	}
	if c.value.IsArray() {
		c.value = c.value.Get("0")
	}
	return sides
}

// ipuzLabel sets square i from its cell in the puzzle, where null is a void.
func (p *parser) ipuzLabel(b *Board, f *ipuzFile, i int, c *ipuzCell) error {
	switch {
	case c.label.Type != gjson.Null && scalar(c.label) == scalar(f.block):
		b.Squares[i] = Block
	case c.isObject && (c.label.Type != gjson.Null || !c.label.Exists()):
		return p.fill(b, i, scalar(c.value))
	case c.label.Type != gjson.Null:
		b.Squares[i] = Unfilled
	}
	return nil
}

// ipuzSolution sets square i from its cell in the solution.
func (p *parser) ipuzSolution(b *Board, f *ipuzFile, i int, c *ipuzCell) error {
	switch text := scalar(c.value); {
	case b.Squares[i] == Block, c.value.Type == gjson.Null:
	case c.value.Type != gjson.String && c.value.Type != gjson.Number:
		return p.errorf(0, "row %d, column %d of the solution is neither text nor a number", i/b.Columns+1, i%b.Columns+1)
	case text == scalar(f.block):
		b.Squares[i] = Block
	// The string "0" is a digit, unless the file declares it to mean empty.
	case text == "", text == scalar(f.empty) && (c.value.Str != "0" || f.empty.Str == "0"):
		if !f.hasPuzzle { // which otherwise has told a void from a white square
			b.Squares[i] = Unfilled
		}
	default:
		return p.fill(b, i, text)
	}
	return nil
}

// scalar returns the text of a string or number, and otherwise "".
func scalar(v gjson.Result) string {
	if v.Type == gjson.Number {
		return v.Raw
	}
	return v.Str
}
