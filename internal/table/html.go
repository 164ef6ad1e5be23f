package table

import (
	_ "embed"
	"fmt"
	"html"
	"io"
	"strings"
	"unicode/utf8"
)

//go:embed page.css
var styleSheet string

// page takes the title, the style sheet and the body. Its policy lets the
// browser run no script and fetch nothing.
const page = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
%s</style>
</head>
<body>
<main>
%s</main>
</body>
</html>
`

// WriteHTML writes d as one page that needs no other file.
func (d Document) WriteHTML(w io.Writer) error {
	body, err := d.join(Block.html)
	if err != nil {
		return err
	}
	title := Title("tourney")
	if len(d) > 0 {
		if t, ok := d[0].(Title); ok {
			title = t
		}
	}
	_, err = fmt.Fprintf(w, page, escapeHTML(string(title)), styleSheet, body)
	return err
}

func (t Title) html() (string, error)     { return element("<h1>", string(t), "</h1>"), nil }
func (h Heading) html() (string, error)   { return element("<h2>", string(h), "</h2>"), nil }
func (p Paragraph) html() (string, error) { return element("<p>", string(p), "</p>"), nil }
func (c Caption) html() (string, error) {
	return element(`<p class="caption">`, string(c), "</p>"), nil
}
func (w Warning) html() (string, error) {
	return element(`<p class="warning">`, string(w), "</p>"), nil
}

func (l List) html() (string, error) {
	if len(l) == 0 {
		return "", nil
	}
	var b strings.Builder
	for _, item := range l {
		b.WriteString(element("<li>", item, "</li>\n"))
	}
	return "<ul>\n" + b.String() + "</ul>", nil
}

func (c Code) html() (string, error) {
	if c == "" {
		return "", nil
	}
	return "<pre>" + html.EscapeString(SafeLines(string(c))) + "</pre>", nil
}

func (f Figure) html() (string, error) {
	if f.Wide == "" {
		return "", nil
	}
	return fmt.Sprintf("<figure role=\"img\" aria-label=\"%s\">\n<div class=\"wide\">%s</div>\n<div class=\"narrow\">%s</div>\n</figure>",
		escapeHTML(f.Label), f.Wide, f.Narrow), nil
}

func (t *Table) html() (string, error) {
	if t.Len() == 0 {
		return "", nil
	}
	t = t.shown(escapeHTML)
	var b strings.Builder
	b.WriteString("<div class=\"scroll\" tabindex=\"0\"><table>\n<thead><tr>")
	for _, c := range t.columns {
		fmt.Fprintf(&b, "<th%s>%s</th>", c.class(c.Header), c.Header)
	}
	b.WriteString("</tr></thead>\n<tbody>\n")
	for _, r := range t.rows {
		if r.alert {
			b.WriteString(`<tr class="alert">`)
		} else {
			b.WriteString("<tr>")
		}
		for i, cell := range r.cells {
			fmt.Fprintf(&b, "<td%s>%s</td>", t.columns[i].class(cell), cell)
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("</tbody>\n</table></div>")
	return b.String(), nil
}

// longCell is the length from which a name may be broken, so that it does not
// push the figures off a small screen.
const longCell = 21

// class returns the attribute for a header or cell with the given markup.
func (c Column) class(markup string) string {
	var classes []string
	if c.Right {
		classes = append(classes, "number")
	}
	if c.Wrap {
		classes = append(classes, "prose")
	} else if utf8.RuneCountInString(html.UnescapeString(markup)) >= longCell {
		classes = append(classes, "long")
	}
	if classes == nil {
		return ""
	}
	return ` class="` + strings.Join(classes, " ") + `"`
}

func element(open, text, end string) string {
	if text == "" {
		return ""
	}
	return open + escapeHTML(text) + end
}

func escapeHTML(s string) string { return html.EscapeString(Safe(s)) }
