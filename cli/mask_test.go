package cli

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// masks replace what depends on the clock, the machine or the build. A budget,
// such as "25 s", has no decimals, and so it stays.
var masks = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`(?s)<style>.*?</style>`), "<style>…</style>"},
	{regexp.MustCompile(`(?s)<script>.*?</script>`), "<script>…</script>"},
	{regexp.MustCompile(`(?s)(<figure[^>]*>).*?</figure>`), "$1…</figure>"},
	{regexp.MustCompile(`\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:[\d.]+)?( UTC|Z)?`), "DATE"},
	{regexp.MustCompile(`(Machine|Build): [^<\n]*(\n  \S.*)*`), "$1: …"},
	{regexp.MustCompile(`\b\d[\d.]* (ns|µs|\$\\mu\$s|ms)\b|\b\d+\.\d+ s\b`), "TIME"},
	{regexp.MustCompile(`\b\d[\d.]* (B|KiB|MiB|GiB)\b`), "SIZE"},
	{regexp.MustCompile(`  +(TIME|SIZE)\b`), "  $1"}, // the padding of a figure that is aligned to the right
}

var (
	// measuredColumn matches the header of a column of a text table whose cells are measured.
	measuredColumn = regexp.MustCompile(`^(in all|CPU|set-up|load|(peak )?memory|budget used|puzzles/s|change)$`)
	measuredCell   = regexp.MustCompile(`\b(TIME|SIZE)\b`)
	measuredField  = regexp.MustCompile(`seconds$|_bytes$|per_second$|^disturbed$`)
	// share matches a percentage in any of the formats, such as "<1%" or "+3.5%".
	share     = regexp.MustCompile(`(<|&lt;|\\textless\{\}|[-+]|&#43;)?\d[\d.]*\\?%`)
	ruleLine  = regexp.MustCompile(`^─+( +─+)*$`)
	ruleSpans = regexp.MustCompile(`─+`)
	padding   = regexp.MustCompile(`( ) +|(-)-+`)
)

// masked returns the output of a command without what differs from run to run.
func masked(text string) string {
	if sheet, ok := maskedCSV(text); ok {
		return sheet
	}
	var blocks []string
	var open *measuredTable // the table that the previous block held
	for block := range strings.SplitSeq(text, "\n\n") {
		columns := textColumns(block)
		if !slices.ContainsFunc(columns, column.measured) {
			blocks, open = append(blocks, block), nil
			continue
		}
		// A table that is too wide for the terminal goes on in a second one.
		if open == nil {
			blocks, open = append(blocks, ""), new(measuredTable)
		}
		open.add(columns)
		blocks[len(blocks)-1] = open.String() + block[len(strings.TrimRight(block, "\n")):]
	}
	blocks = strings.Split(maskFigures(strings.Join(blocks, "\n\n")), "\n\n")
	for i, block := range blocks {
		if measuredCell.MatchString(block) {
			blocks[i] = share.ReplaceAllString(block, "SHARE")
			if strings.HasPrefix(block, "|") { // Markdown pads its cells too
				blocks[i] = padding.ReplaceAllString(blocks[i], "$1$2")
			}
		}
	}
	return strings.Join(blocks, "\n\n")
}

func maskFigures(text string) string {
	for _, mask := range masks {
		text = mask.pattern.ReplaceAllString(text, mask.replacement)
	}
	return text
}

// maskedCSV empties the measured fields of a sheet. It reports false for any other text.
func maskedCSV(text string) (string, bool) {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) < 2 || !slices.Contains(rows[0], "seconds") {
		return "", false
	}
	for _, row := range rows[1:] {
		for i, header := range rows[0] {
			if measuredField.MatchString(header) {
				row[i] = "…"
			}
		}
	}
	var out strings.Builder
	err = csv.NewWriter(&out).WriteAll(rows)
	return out.String(), err == nil
}

// A column is a column of a text table.
type column struct {
	header string
	cells  []string
}

func (c column) measured() bool {
	return measuredColumn.MatchString(c.header) || measuredCell.MatchString(maskFigures(strings.Join(c.cells, "|")))
}

// textColumns cuts a text table into columns along the rule below its header.
// It returns nothing for a block that is no table.
func textColumns(block string) []column {
	lines := strings.Split(strings.TrimRight(block, "\n"), "\n")
	rule := slices.IndexFunc(lines, ruleLine.MatchString)
	if rule < 0 {
		return nil
	}
	var columns []column
	for _, span := range ruleSpans.FindAllStringIndex(lines[rule], -1) {
		from, to := len([]rune(lines[rule][:span[0]])), len([]rune(lines[rule][:span[1]]))
		var cells []string
		for _, line := range lines {
			symbols := []rune(line)
			cells = append(cells, strings.TrimSpace(string(symbols[min(from, len(symbols)):min(to, len(symbols))])))
		}
		columns = append(columns, column{strings.TrimSpace(strings.Join(cells[:rule], " ")), cells[rule+1:]})
	}
	return columns
}

// A measuredTable stands for a text table that holds times. Their widths decide
// how the headers break and whether the table is split, so only its content is
// kept: a line for each exact column, and the sorted headers of the others.
type measuredTable struct{ exact, measured []string }

func (t *measuredTable) add(columns []column) {
	for _, c := range columns {
		if line := c.header + ": " + strings.Join(c.cells, " | "); c.measured() {
			t.measured = append(t.measured, c.header)
		} else if !slices.Contains(t.exact, line) {
			t.exact = append(t.exact, line)
		}
	}
	slices.Sort(t.measured)
}

func (t *measuredTable) String() string {
	return strings.Join(t.exact, "\n") + "\nmeasured: " + strings.Join(t.measured, ", ")
}

func TestMaskHidesOnlyWhatIsMeasured(t *testing.T) {
	const want = "Limit 25 s, 50%.\n\nentrant: a\ntotal: 17\nmeasured: in all, slowest call\n"
	for _, table := range []string{
		"entrant  total  in all  slowest call\n───────  ─────  ──────  ────────────\n" +
			"a           17  128 µs       1.25 ms\n",
		"entrant  total  in all\n───────  ─────  ──────\na           17  1.28 s\n\n" +
			"         slowest\nentrant     call\n───────  ───────\na         125 ns\n",
	} {
		if got := masked("Limit 25 s, 50%.\n\n" + table); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
