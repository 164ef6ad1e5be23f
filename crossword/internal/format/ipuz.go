package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ipuzWrapper starts the JSONP form of the first version of ipuz.
const ipuzWrapper = "ipuz("

// An ipuzFile is what matters here of an ipuz file (see ipuz.org). The grids
// stay raw until their size is known to be within the limit.
type ipuzFile struct {
	Kind       any
	Dimensions struct{ Width, Height json.Number }
	Block      any
	Empty      any
	Styles     map[string]any
	Puzzle     json.RawMessage
	Solution   json.RawMessage
}

func (p *parser) ipuz(text string) (*Board, error) {
	f, err := p.decodeIpuz(text)
	if err != nil {
		if !strings.Contains(text, "ipuz.org") && !strings.Contains(text, `"solution"`) {
			err = noPuzzle{p.errorf(0, "this is JSON, but not an ipuz puzzle")}
		}
		return nil, err
	}
	rows, _ := f.Dimensions.Height.Float64()
	columns, _ := f.Dimensions.Width.Float64()
	b, err := p.newBoard(int(min(rows, MaxSide+1)), int(min(columns, MaxSide+1)))
	if err != nil {
		return nil, err
	}
	solution, err := p.ipuzGrid(b, "solution", f.Solution)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		return nil, p.noSolution()
	}
	puzzle, err := p.ipuzGrid(b, "puzzle", f.Puzzle)
	if err != nil {
		return nil, err
	}
	for i := range b.Squares {
		row, column := i/b.Columns, i%b.Columns
		var label any
		if puzzle != nil {
			label = puzzle[row][column]
		}
		if err := p.ipuzSquare(b, i, f, label, solution[row][column]); err != nil {
			return nil, err
		}
		for _, side := range []byte(f.bars(label) + f.bars(solution[row][column])) {
			b.addEdge(row, column, side)
		}
	}
	return b, nil
}

func (p *parser) decodeIpuz(text string) (*ipuzFile, error) {
	start := max(strings.IndexByte(text, '{'), 0)
	body := text[start:]
	if strings.Contains(text[:start], ipuzWrapper) {
		body = strings.TrimSuffix(strings.TrimRight(body, "; \t\n"), ")")
	}
	f := &ipuzFile{Block: "#", Empty: 0.0}
	err := json.Unmarshal([]byte(body), f)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, p.errorf(1+strings.Count(text[:start+int(bad.Offset)], "\n"), "this ipuz file is not valid JSON: %v", bad)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, p.errorf(0, "the ipuz field %q cannot be a JSON %s", strings.ToLower(bad.Field), bad.Value)
	}
	switch {
	case err != nil:
		return nil, p.errorf(0, "this ipuz file is malformed: %v", err)
	case f.Kind != nil && !strings.Contains(strings.ToLower(fmt.Sprint(f.Kind)), "crossword"):
		return nil, noPuzzle{p.errorf(0, "this ipuz puzzle is no crossword: its kind is %.80q", f.Kind)}
	case f.Dimensions.Width == "" || f.Dimensions.Height == "":
		return nil, p.errorf(0, `this ipuz file lacks the width and height under "dimensions"`)
	}
	return f, nil
}

// ipuzGrid decodes one of the file's grids, or returns nil if it is absent.
func (p *parser) ipuzGrid(b *Board, field string, raw json.RawMessage) ([][]any, error) {
	var grid [][]any
	if raw != nil && json.Unmarshal(raw, &grid) != nil {
		return nil, p.errorf(0, "the ipuz field %q is not a list of rows", field)
	}
	if len(grid) == 0 {
		return nil, nil
	}
	if len(grid) != b.Rows {
		return nil, p.errorf(0, "%q has %d rows, but the height is %d", field, len(grid), b.Rows)
	}
	if r := slices.IndexFunc(grid, func(row []any) bool { return len(row) != b.Columns }); r >= 0 {
		return nil, p.errorf(0, "row %d of %q has %d squares, but the width is %d", r+1, field, len(grid[r]), b.Columns)
	}
	return grid, nil
}

// ipuzSquare sets square i from its cells in the puzzle and in the solution.
func (p *parser) ipuzSquare(b *Board, i int, f *ipuzFile, label, solution any) error {
	value := ipuzField(solution, "value")
	switch {
	case sameValue(value, f.Block), sameValue(ipuzField(label, "cell"), f.Block):
		b.Squares[i] = Block
		return nil
	case value == nil && label == nil:
		return nil
	}
	// The string "0" is a digit, unless the file declares it to mean empty.
	if value == nil || value == "" || sameValue(value, f.Empty) && (value != "0" || f.Empty == "0") {
		given, _ := label.(map[string]any)
		if value = given["value"]; value == nil {
			value = ""
		}
	}
	text, ok := ipuzText(value)
	if !ok {
		return p.errorf(0, "row %d, column %d of the solution is neither text nor a number", i/b.Columns+1, i%b.Columns+1)
	}
	return p.fill(b, i, text)
}

// ipuzField returns a cell's content, which an object has in the named field.
// Of a list of alternatives, it takes the first.
func ipuzField(cell any, name string) any {
	if object, ok := cell.(map[string]any); ok {
		if cell = object[name]; cell == nil {
			cell = object["Across"]
		}
	}
	if list, ok := cell.([]any); ok && len(list) > 0 {
		return list[0]
	}
	return cell
}

func ipuzText(value any) (string, bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), true
	}
	return "", false
}

// sameValue compares two JSON scalars, taking 1 and "1" as equal.
func sameValue(a, b any) bool {
	x, okX := ipuzText(a)
	y, okY := ipuzText(b)
	return okX && okY && x == y
}

// bars returns the initials of a cell's barred sides. Its style is an object,
// or the name of one.
func (f *ipuzFile) bars(cell any) string {
	object, _ := cell.(map[string]any)
	style := object["style"]
	if name, ok := style.(string); ok {
		style = f.Styles[name]
	}
	spec, _ := style.(map[string]any)
	sides, _ := spec["barred"].(string)
	return sides[:min(len(sides), 8)]
}
