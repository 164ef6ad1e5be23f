package document

import (
	"html"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
)

// WriteMarkdown writes d in GitHub's Markdown.
func (d Document) WriteMarkdown(w io.Writer) error {
	s, err := d.join(Block.markdown)
	if err == nil {
		_, err = io.WriteString(w, s)
	}
	return err
}

func (t Title) markdown() (string, error)     { return markdownLine("# ", string(t)), nil }
func (h Heading) markdown() (string, error)   { return markdownLine("## ", string(h)), nil }
func (p Paragraph) markdown() (string, error) { return markdownLine("", string(p)), nil }
func (c Caption) markdown() (string, error)   { return markdownLine("", string(c)), nil }
func (w Warning) markdown() (string, error)   { return markdownLine("> [!WARNING]\n> ", string(w)), nil }
func (Figure) markdown() (string, error)      { return "", nil }

func (l List) markdown() (string, error) {
	var items []string
	for _, item := range l {
		items = append(items, markdownLine("- ", item))
	}
	return strings.Join(items, "\n"), nil
}

func (c Code) markdown() (string, error) {
	s := SafeLines(string(c))
	switch {
	case s == "":
		return "", nil
	case strings.ContainsAny(s, "`<"):
		// This text could end a fenced code block early, or be taken for a tag by a careless renderer. So it is
		// written as escaped HTML.
		return "<pre>" + html.EscapeString(s) + "</pre>", nil
	}
	return "```\n" + s + "\n```", nil
}

func (t *Table) markdown() (string, error) {
	if t.Len() == 0 {
		return "", nil
	}
	return t.shown(escapeMarkdown).emboldened("**", "**").render(tablewriter.WithRenderer(renderer.NewMarkdown()))
}

// markdownLine returns marker followed by s, or nothing if s is empty. It escapes s, including a
// start such as "-", "#" or "1." that Markdown would take for a list or a heading.
func markdownLine(marker, s string) string {
	s = strings.TrimSpace(escapeMarkdown(s))
	if s == "" {
		return ""
	}
	rest := strings.TrimLeft(s, "0123456789")
	digits := s[:len(s)-len(rest)]
	first, _, _ := strings.Cut(rest, " ")
	if digits == "" && strings.ContainsAny(s[:1], "-+#") || digits != "" && (first == "." || first == ")") {
		return marker + digits + `\` + rest
	}
	return marker + s
}

func escapeMarkdown(s string) string {
	runes := []rune(Safe(s))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var b strings.Builder
	for i, r := range runes {
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case r == '>':
			b.WriteString("&gt;")
		case r == '&':
			b.WriteString("&amp;")
		case strings.ContainsRune("\\`*[]|~$", r), r == '_' && !(inWord(i-1) && inWord(i+1)):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return breakLinks(b.String())
}

// linkStart matches the start of text that GitHub would turn into a link or a picture: @name, #12,
// gh-12, ://, www. or :smile:. The group that matches is the part after which [breakLinks] puts
// its space.
var linkStart = regexp.MustCompile(`(?i)^(?:(@)[a-z\d]|(#|gh-)\d|(:)//|(www)\.|(:)[a-z+][\w+\\-]*:)`)

// breakLinks puts a zero-width space into each piece of s that GitHub would turn into a link or an
// emoji. A backslash would not help, because GitHub looks for them after it has parsed the
// Markdown.
func breakLinks(s string) string {
	var b strings.Builder
	for s != "" {
		if m := linkStart.FindStringSubmatch(s); m != nil {
			head := strings.Join(m[1:], "")
			b.WriteString(head + "&ZeroWidthSpace;")
			s = s[len(head):]
		} else {
			b.WriteByte(s[0])
			s = s[1:]
		}
	}
	return b.String()
}
