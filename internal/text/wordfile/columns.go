package wordfile

// This file reads a table whose columns the user has named.

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// readColumns reads the columns that a format names: "WORD" or "WORD,SCORE", each
// by its number from 1 or by its header.
func (f *file) readColumns(columns string) error {
	tables := slices.DeleteFunc(f.candidates(), f.commasAreInNumbers)
	// A file of one column holds no separator at all.
	return f.readNamed(append(tables, &table{rows: f.split(' '), separator: ' ', score: -1}), columns)
}

// readNamed reads the named columns of the first of some tables that has them.
func (f *file) readNamed(tables []*table, columns string) error {
	word, score, scored := strings.Cut(columns, ",")
	for _, t := range tables {
		var hasWord, hasScore bool
		if t.word, hasWord = t.find(word); scored {
			t.score, hasScore = t.find(score)
		}
		if !hasWord || scored && !hasScore {
			continue
		}
		top := topRows(t.rows)
		// Titles are single cells, so a header is the first row that has more, or else the very first.
		i := max(slices.IndexFunc(top, func(r row) bool { return len(r.filled()) > 1 }), 0)
		if t.header.line == 0 && top != nil && (namesWords.MatchString(top[i].cell(t.word)) &&
			!slices.ContainsFunc(top[i].cells, isNumber) || isHeader(top[i], top[i+1:])) {
			t.header = top[i]
		}
		// A dictionary keeps its scores if there is no doubt which they are.
		if !scored {
			_ = f.findScores(t, profileOf(t.body()))
		} else if f.numbers = true; !f.Dictionary {
			t.score = -1
		}
		return f.readTable(t)
	}
	if scored {
		return f.errorf(0, "no row has both the headers %q and %q", word, score)
	}
	return f.errorf(0, "no row has the header %q", word)
}

// find returns the column with a number or a header. It makes the first row that
// has such a header the table's.
func (t *table) find(name string) (column int, found bool) {
	if n, err := strconv.Atoi(name); err == nil {
		return n - 1, n > 0
	}
	isName := func(cell string) bool { return strings.EqualFold(cell, strings.TrimSpace(name)) }
	for r := range t.rows {
		if column = slices.IndexFunc(r.cells, isName); column >= 0 && r.line >= t.header.line {
			t.header = r.clone()
			return column, true
		}
	}
	return 0, false
}

func sortedKeys(m map[int]row) []int { return slices.Sorted(maps.Keys(m)) }
func valuesOf(m map[int]row) []row   { return slices.Collect(maps.Values(m)) }
