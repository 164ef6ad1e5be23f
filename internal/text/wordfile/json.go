package wordfile

// This file reads JSON, and the lists in brackets that programs print.

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

const arrayAlone = "save the array alone, as a flat array of words, an array of records, or an object of " +
	"words and scores"

var (
	// listStart matches the opening bracket of a list, perhaps after a variable that is assigned.
	listStart = regexp.MustCompile(`^\s*([\w .:<>\[\]]+=\s*)?[\[({]`)
	// markup matches the start of a web page, whose tags would turn into words.
	markup = regexp.MustCompile(`(?i)^\s*<(!doctype|html|\?xml)`)
)

// readBracketed reads a file that is JSON, or one list in brackets, and reports whether it is.
func (f *file) readBracketed() (done bool, err error) {
	body := strings.TrimRight(f.text, " \t\n;")
	head := body[:min(len(body), 4096)]
	if markup.MatchString(head) {
		return false, f.errorf(0, "this is a web page or XML, not a word list; save the raw text")
	}
	if open := len(listStart.FindString(head)) - 1; open >= 0 {
		list := body[open:]
		closed := slices.Contains([]string{"[]", "()", "{}"}, list[:1]+list[len(list)-1:])
		var sizes []size
		invalid := json.Unmarshal([]byte(list), &sizes)
		if _, isObject := errors.AsType[*json.UnmarshalTypeError](invalid); isObject {
			invalid = nil
		}
		switch syntax, _ := errors.AsType[*json.SyntaxError](invalid); {
		case invalid == nil:
			return true, f.readJSON(jsonValue{raw: list, line: f.lineAt(open)}, sizes)
		case closed && (!f.Symbols || strings.Contains(list, ",")) &&
			!strings.ContainsAny(list[1:len(list)-1], "()[]{}:"):
			return true, f.readPrinted(open, list[1:len(list)-1])
		case strings.ContainsAny(head[open:min(len(head), open+20)], `"'`) && list[0] != '(':
			return true, f.errorf(f.lineAt(open+int(syntax.Offset)-1), "this is not valid JSON (%v); "+arrayAlone,
				invalid)
		}
	}
	// The first and the last word of a list amid other code would be taken for punctuation.
	for _, sign := range []string{`["`, `['`, `{"`, "= [", "= `"} {
		if i := strings.Index(body, sign); i >= 0 && f.Format == "auto" && !strings.ContainsAny(body[:i], ";\t") &&
			!f.Symbols {
			return true, f.errorf(f.lineAt(i), "a list starts here amid other text; "+arrayAlone)
		}
	}
	return false, nil
}

func (f *file) lineAt(offset int) int { return 1 + strings.Count(f.text[:max(offset, 0)], "\n") }

// readPrinted reads the inside of a list that is no JSON, such as ('apple', 'pear')
// or [apple, pear]. The list starts at an offset of the file.
func (f *file) readPrinted(offset int, inside string) error {
	f.text = strings.Repeat("\n", f.lineAt(offset)-1) + inside
	for n, line := range f.lines() {
		for t := range f.tokens(line, true) {
			if f.add(Entry{Text: t.text, Line: n, Quoted: t.quoted}); t.quoted != f.seen.first.Quoted &&
				f.Format == "auto" {
				return f.errorf(n, "only some entries of this list are in quotes; use %v if all are words",
					f.format("words"))
			}
		}
	}
	return nil
}

// A jsonValue is an element of an array or a member of an object.
type jsonValue struct {
	key  string
	raw  string
	line int
}

// A size is the length of a JSON value in bytes. To decode an array into sizes finds its
// elements without a copy of each.
type size int32

func (s *size) UnmarshalJSON(data []byte) error {
	*s = size(len(data))
	return nil
}

// elements yields the elements of a valid array, given their sizes.
func elements(array jsonValue, sizes []size) iter.Seq[jsonValue] {
	return func(yield func(jsonValue) bool) {
		v, rest := jsonValue{line: array.line}, array.raw[1:]
		for _, n := range sizes {
			start := strings.TrimLeft(rest, " \t\n,")
			v.line += strings.Count(v.raw, "\n") + strings.Count(rest[:len(rest)-len(start)], "\n")
			if v.raw, rest = start[:n], start[n:]; !yield(v) {
				return
			}
		}
	}
}

// members returns the members of a valid object, in their order.
func members(object jsonValue) (values []jsonValue) {
	decoder := json.NewDecoder(strings.NewReader(object.raw))
	_, _ = decoder.Token() // the JSON is valid, so no step fails
	for counted, line := 0, object.line; decoder.More(); {
		var n size
		key, _ := decoder.Token()
		_ = decoder.Decode(&n)
		end := int(decoder.InputOffset())
		start := end - int(n)
		line, counted = line+strings.Count(object.raw[counted:start], "\n"), start
		values = append(values, jsonValue{key.(string), object.raw[start:end], line})
	}
	return values
}

// cell returns a string without its quotes, nothing for null, and any other value as it is written.
func (v jsonValue) cell() (s string) {
	if v.raw[0] == '"' && !strings.Contains(v.raw, `\`) {
		return v.raw[1 : len(v.raw)-1]
	}
	if v.raw[0] == '"' || v.raw == "null" {
		_ = json.Unmarshal([]byte(v.raw), &s) // the JSON is valid
		return s
	}
	return v.raw
}

// readJSON reads a valid object, or a valid array whose elements have the given sizes.
func (f *file) readJSON(list jsonValue, sizes []size) error {
	raw, values := list.raw, elements(list, sizes)
	first := strings.TrimLeft(raw[1:], " \t\n")[0]
	if raw[0] == '{' {
		all := members(list)
		if len(all) == 1 && json.Unmarshal([]byte(all[0].raw), &sizes) == nil && all[0].raw[0] == '[' {
			return f.readJSON(all[0], sizes)
		}
		values = slices.Values(all)
	} else if first == '{' {
		return f.readRecords(slices.Collect(values))
	}
	for v := range values {
		e := Entry{Text: v.cell(), Line: v.line, Quoted: true}
		switch quoted := v.raw[0] == '"'; {
		case raw[0] == '{':
			e.Text, e.InCell = v.key, true
			if f.numbers = true; isNumber(v.cell()) {
				e.Score, e.Scored = parseScore(v.cell())
			} else if v.raw != "true" && v.raw != "null" {
				return f.errorf(v.line, "the value of %s is no score; "+arrayAlone, quote(v.key))
			}
		case !quoted && !isNumber(v.raw):
			return f.errorf(v.line, "%s is not a string; "+arrayAlone, quote(v.raw))
		case quoted != (first == '"') && f.Format != "words":
			return f.errorf(v.line, "the array mixes strings and numbers; use %v if all are words", f.format("words"))
		}
		f.add(e)
	}
	return nil
}

// readRecords reads an array of objects as a table, whose header is their keys.
func (f *file) readRecords(records []jsonValue) error {
	// Many records may share a line, so the header gets a line of its own, above the first.
	header, rows := row{line: -1}, []row{{}}
	for _, record := range records {
		if record.raw[0] != '{' {
			return f.errorf(record.line, "%s is no record; "+arrayAlone, quote(record.raw))
		}
		r := row{line: record.line}
		for _, v := range members(record) {
			column := slices.Index(header.cells, v.key)
			if column < 0 && len(header.cells) == maxColumns {
				return f.errorf(v.line, "these records have more than %d different keys; "+arrayAlone, maxColumns)
			} else if column < 0 {
				column, header.cells = len(header.cells), append(header.cells, v.key)
			}
			r.cells = append(r.cells, make([]string, max(column+1-len(r.cells), 0))...)
			r.cells[column] = v.cell()
		}
		rows = append(rows, r)
	}
	rows[0] = header
	t := &table{rows: slices.Values(rows), separator: ',', header: header, score: -1}
	if columns, named := strings.CutPrefix(f.Format, "column:"); named {
		return f.readNamed([]*table{t}, columns)
	}
	p := profileOf(t.body())
	if t.columnsNamed(namesWords.MatchString) != nil {
		return cmp.Or(f.useHeader(t, p), f.readTable(t))
	}
	if columns := sortedKeys(p.texts); len(columns) == 1 {
		t.word = columns[0]
		return cmp.Or(f.findScores(t, p), f.readTable(t))
	}
	return f.errorf(records[0].line, "no key of these records names the words; name it with %v", f.format("column:KEY"))
}
