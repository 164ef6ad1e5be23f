package document

// This file writes documents as HTML, through the templates in page.html, which do the escaping.

import (
	_ "embed"
	"html/template"
	"io"
	"strings"
	"sync"
	"unicode/utf8"
)

var (
	//go:embed page.css
	styleSheet string
	//go:embed page.html
	pageSource string
)

// templates has the page, and a template for each kind of block.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"safe":      Safe,
		"safeLines": SafeLines,
		"svg":       func(s string) template.HTML { return template.HTML(s) },
	}).Parse(pageSource))
})

func execute(name string, data any) (string, error) {
	var b strings.Builder
	err := templates().ExecuteTemplate(&b, name, data)
	return b.String(), err
}

// WriteHTML writes d as one page that needs no other file.
func (d Document) WriteHTML(w io.Writer) error {
	body, err := d.join(Block.html)
	if err != nil {
		return err
	}
	page := struct {
		Title  string
		Styles []template.CSS
		Body   template.HTML
	}{"tourney", []template.CSS{template.CSS(styleSheet)}, template.HTML(body)}
	for i, block := range d {
		if title, ok := block.(Title); ok && i == 0 {
			page.Title = string(title)
		}
		if f, ok := block.(Fragment); ok {
			page.Styles = append(page.Styles, f.Style)
		}
	}
	s, err := execute("page", page)
	if err == nil {
		_, err = io.WriteString(w, s)
	}
	return err
}

// A Fragment is a part of a page that the other blocks cannot express. Only
// HTML shows it. Body must be the output of an [html/template], and Style joins
// the page's style sheet, whose colours it can use. The page runs no script.
type Fragment struct {
	Body  template.HTML
	Style template.CSS
}

// Fragment renders all the blocks of d into one fragment of HTML, which can be stored and put into
// a page later.
func (d Document) Fragment() (Fragment, error) {
	body, err := d.join(Block.html)
	joined := Fragment{Body: template.HTML(body)}
	for _, block := range d {
		if f, ok := block.(Fragment); ok {
			joined.Style += f.Style
		}
	}
	return joined, err
}

func (Fragment) text() (string, error)     { return "", nil }
func (Fragment) markdown() (string, error) { return "", nil }
func (f Fragment) html() (string, error)   { return string(f.Body), nil }

func (t Title) html() (string, error)     { return execute("title", string(t)) }
func (h Heading) html() (string, error)   { return execute("heading", string(h)) }
func (p Paragraph) html() (string, error) { return execute("paragraph", string(p)) }
func (c Caption) html() (string, error)   { return execute("caption", string(c)) }
func (w Warning) html() (string, error)   { return execute("warning", string(w)) }
func (c Code) html() (string, error)      { return execute("code", string(c)) }
func (l List) html() (string, error)      { return execute("list", l) }
func (f Figure) html() (string, error)    { return execute("figure", f) }

type htmlCell struct {
	Text, Class string
	Bold        bool
}

type htmlRow struct {
	Cells []htmlCell
	Alert bool
}

func (t *Table) html() (string, error) {
	t = t.shown(Safe)
	var data struct {
		Header []htmlCell
		Rows   []htmlRow
	}
	for _, c := range t.columns {
		data.Header = append(data.Header, c.cell(c.Header))
	}
	for _, r := range t.rows {
		cells := make([]htmlCell, len(r.cells))
		for i, text := range r.cells {
			cells[i] = t.columns[i].cell(text)
			cells[i].Bold = r.bold[i]
		}
		data.Rows = append(data.Rows, htmlRow{cells, r.alert})
	}
	return execute("table", data)
}

// longCell is the length from which a name may be broken, so that it does not
// push the figures off a small screen.
const longCell = 21

// cell returns a header or cell of the column, with its CSS classes.
func (c Column) cell(text string) htmlCell {
	var classes []string
	if c.Right {
		classes = append(classes, "number")
	}
	if c.Wrap {
		classes = append(classes, "prose")
	} else if utf8.RuneCountInString(text) >= longCell {
		classes = append(classes, "long")
	}
	return htmlCell{Text: text, Class: strings.Join(classes, " ")}
}
