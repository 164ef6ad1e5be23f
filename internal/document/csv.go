package document

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
)

// WriteCSV writes all of t's columns for a spreadsheet. Text that would be
// taken for a formula gets an apostrophe in front.
func (t *Table) WriteCSV(w io.Writer) error {
	records := make([][]string, 1+len(t.rows))
	for i, c := range t.columns {
		records[0] = append(records[0], escapeCSV(c.Header))
		for j, r := range t.rows {
			cell := r.cells[i]
			if _, err := strconv.ParseFloat(cell, 64); err != nil || !c.Right {
				cell = escapeCSV(cell)
			}
			records[1+j] = append(records[1+j], cell)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

// formulaStart matches each place where a spreadsheet could see a formula begin. One is the start
// of a cell. Another is after a semicolon, since spreadsheets in much of Europe split cells there.
// Quoting the cell does not prevent that: such a program honours a quote only at the start of one
// of its own cells.
var formulaStart = regexp.MustCompile(`^(\pZ*[-=+@＝＋－＠])|(;)([\pZ"]*[-=+@＝＋－＠])`)

func escapeCSV(s string) string { return formulaStart.ReplaceAllString(Safe(s), "$2'$1$3") }
