package wordfile

// This file removes comments. A comment starts with # or // at the start of a line
// or after white space, so "C#" is none. Nor is anything between double quotes.

import (
	"regexp"
	"slices"
	"strings"
)

// excelHint matches the first line by which Excel declares its separator.
var excelHint = regexp.MustCompile(`^"?sep=."?\n`)

// dropComments removes all that is no content, and keeps the line feeds. In a table, a
// comment within a line ends with its cell, so those are left to [uncomment].
func (f *file) dropComments() {
	if hint := excelHint.FindString(f.text[:min(len(f.text), 9)]); hint != "" {
		f.text = f.text[len(hint)-1:]
	}
	if !strings.Contains(f.text, "#") && !strings.Contains(f.text, "//") && !strings.Contains(f.text, "```") {
		return
	}
	f.cutComments(true)
	cut := *f
	cut.cutComments(false)
	if cut.comments == f.comments {
		return
	}
	if losesCells := f.Format == "auto" && f.isGrid() && !cut.isGrid(); !losesCells && !f.hasNamedColumns() {
		*f = cut
	}
}

// hasNamedColumns reports whether the file is a table with delimiters whose words a
// header or the format names.
func (f *file) hasNamedColumns() bool {
	if _, first := f.firstLine(); strings.HasPrefix(f.Format, "column:") {
		return strings.ContainsAny(uncomment(first), "\t;|,")
	}
	trial := *f
	return f.Format == "auto" && slices.ContainsFunc(trial.candidates(), func(t *table) bool {
		found, _ := trial.findNamedColumn(t)
		return found && t.separator != ' '
	})
}

// uncomment returns a cell without the comment at its end.
func uncomment(cell string) string {
	if !strings.Contains(cell, " ") {
		return cell
	}
	cell, _, _ = strings.Cut(cell, " #")
	cell, _, _ = strings.Cut(cell, " //")
	return strings.TrimSpace(cell)
}

// cutComments removes the comments, or only those that fill a line. Markdown's fences go too.
func (f *file) cutComments(onlyWholeLines bool) {
	var kept strings.Builder
	quoted := false
	for rest := f.text; rest != ""; {
		line, after, _ := strings.Cut(rest, "\n")
		for i := range len(line) {
			before, tail := byte(' '), line[i:]
			if i > 0 {
				before = line[i-1]
			}
			if line[i] == '"' {
				// A quote opens at the start of a cell, or right after the one that it doubles.
				quoted = !quoted && strings.IndexByte(" \t,;|[({:\"", before) >= 0
			} else if !quoted && (before == ' ' || before == '\t') && startsComment(tail) &&
				(!onlyWholeLines || strings.Trim(line[:i], " ") == "") {
				if line = line[:i]; tail[0] != '`' {
					f.comments.Add(tail)
				}
				break
			}
		}
		// A quoted cell goes on in the next line only if it is closed later, and is not a lone quote.
		quoted = quoted && strings.Contains(after, `"`) && !loneQuote.MatchString(line)
		kept.WriteString(line)
		kept.WriteByte('\n')
		rest = after
	}
	f.text = kept.String()
}

// loneQuote matches a line that starts with a quote as a cell of its own, as a frequency list may count it.
var loneQuote = regexp.MustCompile(`^"([\s,;]|$)`)

func startsComment(s string) bool {
	return s[0] == '#' || strings.HasPrefix(s, "//") || strings.HasPrefix(s, "```")
}
