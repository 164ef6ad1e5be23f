package record

import (
	"encoding/csv"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// This file reads the games files that have no tabs: those with only probes,
// and whatever a spreadsheet has saved again with commas or semicolons.

// isGamesHeader reports whether line names the columns, or is Excel's hint "sep=;".
func isGamesHeader(line string) bool {
	return regexp.MustCompile(`(?i)^("?secret[" ]*[\t,;][" ]*probes[" ;]*|sep=.?)$`).MatchString(line)
}

// sheetParser returns the parser for lines without tabs.
func sheetParser(lines []gameLine) func(line string) (Game, error) {
	for _, separator := range ";," {
		if startWithSecrets(lines, separator) {
			return func(line string) (Game, error) { return parseGame(cutSecret(line, separator)) }
		}
	}
	// The lines have only probes. A probe may hold a semicolon, so we take that for the separator
	// only if no line has a comma. We also need several lines, since a single "cat;dog" could just
	// as well be a secret and its probe.
	separator := ';'
	if len(lines) == 1 || slices.ContainsFunc(lines, func(l gameLine) bool { return strings.Contains(l.text, ",") }) {
		separator = ','
	}
	return func(line string) (Game, error) {
		if line = strings.TrimRight(line, ";"); separator == ';' || strings.HasSuffix(line, `"`) {
			line = strings.Join(splitCells(line, separator), ",")
		}
		return parseGame(strings.TrimSpace(line[strings.LastIndexByte(line, ',')+1:]), line)
	}
}

// startWithSecrets reports whether the first cell of each line is the secret, as in "cat,dog,cat",
// and not the first probe, as in "dog,cat".
//
// We take it for the secret if it differs between lines, and if either some line ends with it
// again, or every line's last probe starts with it, as under the prefix rule. In a file of one
// line, it is enough that the line ends with its first cell.
func startWithSecrets(lines []gameLine, separator rune) bool {
	first, _ := cutSecret(lines[0].text, separator)
	differ, repeated, prefixed := false, false, true
	for _, line := range lines {
		secret, probes := cutSecret(line.text, separator)
		last := strings.TrimSpace(probes[strings.LastIndexByte(probes, ',')+1:])
		var array []string
		if strings.HasPrefix(probes, `["`) && json.Unmarshal([]byte(probes), &array) == nil {
			last = array[len(array)-1]
		}
		differ = differ || secret != first
		repeated = repeated || strings.EqualFold(last, secret)
		prefixed = prefixed && strings.HasPrefix(last, secret)
	}
	return differ && (repeated || prefixed) || len(lines) == 1 && repeated
}

// cutSecret returns the first cell of line, and the others joined by commas.
func cutSecret(line string, separator rune) (secret, probes string) {
	cells := splitCells(line, separator)
	return strings.TrimSpace(cells[0]), strings.Join(cells[1:], ",")
}

// splitCells returns the cells of a line of CSV, without the empty ones that pad it.
func splitCells(line string, separator rune) []string {
	cells := strings.Split(line, string(separator))
	if strings.Contains(line, `"`) {
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.TrimLeadingSpace = separator, true
		if unquoted, err := r.Read(); err == nil {
			cells = unquoted
		}
	}
	for len(cells) > 1 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// unquoteCell drops the quotes that a spreadsheet puts around a cell with commas.
func unquoteCell(cell string) string {
	cell = strings.TrimSpace(cell)
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	inside := cell[1 : len(cell)-1]
	if strings.Contains(strings.ReplaceAll(inside, `""`, ""), `"`) {
		return cell
	}
	return strings.ReplaceAll(inside, `""`, `"`)
}
