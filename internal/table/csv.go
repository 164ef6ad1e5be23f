package table

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

// WriteCSV writes all of t's columns for a spreadsheet. A cell that would be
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

func escapeCSV(s string) string {
	s = Safe(s)
	if strings.IndexAny(strings.TrimSpace(s), "=+-@＝＋－＠") == 0 {
		return "'" + s
	}
	return s
}
