package format

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

// ipuzWrapper starts the JSONP form of the first version of ipuz.
const ipuzWrapper = "ipuz("

// json parses either of the two formats in JSON. They are read with gjson,
// whose values are slices of the text: a square may be of any JSON type, and
// decoding them all into maps would take most of a linter's time.
func (p *parser) json(text string) (*Board, error) {
	start := max(strings.IndexByte(text, '{'), 0)
	body := text[start:]
	if strings.Contains(text[:start], ipuzWrapper) {
		body = strings.TrimSuffix(strings.TrimRight(body, "; \t\n"), ")")
	}
	name, parse := "ipuz", p.ipuz
	if isXWordInfo(body) || strings.Contains(body, `"gridnums"`) {
		name, parse = "XWord Info", p.xwordInfo
	} else if !strings.Contains(body, "ipuz.org") && !strings.Contains(body, `"solution"`) {
		return nil, p.otherJSON()
	}
	if data := []byte(body); !json.Valid(data) {
		err, line := json.Unmarshal(data, new(any)), 0
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			line = lineAt(text, start+int(bad.Offset))
		}
		return nil, p.errorf(line, "this %s file is not valid JSON: %v", name, err)
	}
	return parse(body)
}

func (p *parser) otherJSON() error {
	return noPuzzle{p.errorf(0, "this is JSON, but not an ipuz puzzle or one of XWord Info")}
}

// jsonSide returns a width or a height, or MaxSide+1 for any that is too large.
func jsonSide(v gjson.Result) int { return int(max(min(v.Float(), MaxSide+1), 0)) }

// scalar returns the text of a string or number, and otherwise "".
func scalar(v gjson.Result) string {
	if v.Type == gjson.Number {
		return v.String() // which is "1" for 1.0
	}
	return v.Str
}

// scalars returns the text of a value, or of each value in an array.
func scalars(v gjson.Result) (texts []string) {
	for _, value := range v.Array() {
		texts = append(texts, scalar(value))
	}
	return texts
}
