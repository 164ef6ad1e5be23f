package report

import "github.com/tourney/tourney/internal/document"

// A field is a column of a table that has a row for each entrant. It holds the header
// together with the way to fill a cell, so a new column is one new field in a list.
type field struct {
	document.Column
	value func(entrant) string
}

func textField(name string, value func(entrant) string) field {
	return field{document.Left(name), value}
}

func numberField(name string, value func(entrant) string) field {
	return field{document.Right(name), value}
}

// ifUsed returns f as a column that is left out if all its cells are empty.
func (f field) ifUsed() field { return field{f.IfUsed(), f.value} }

// minor returns f as a column that may move to a second table on a narrow terminal.
func (f field) minor() field { return field{f.AsMinor(), f.value} }

// tableOf returns a table with a row for each entrant. The rows of failed entrants stand out.
func tableOf(entrants []entrant, fields ...field) *document.Table {
	t := document.New(columnsOf(fields)...)
	for _, e := range entrants {
		addRow(t, e, valuesOf(fields, e)...)
	}
	return t
}

func columnsOf(fields []field) []document.Column {
	var columns []document.Column
	for _, f := range fields {
		columns = append(columns, f.Column)
	}
	return columns
}

func valuesOf(fields []field, e entrant) []string {
	var cells []string
	for _, f := range fields {
		cells = append(cells, f.value(e))
	}
	return cells
}

// addRow adds a row for e, as an alert if e failed.
func addRow(t *document.Table, e entrant, cells ...string) {
	t.Add(cells...)
	if e.failed() {
		t.Alert()
	}
}
