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
		// These could end a fence, or be a tag to a careless renderer.
		return "<pre>" + html.EscapeString(s) + "</pre>", nil
	}
	return "```\n" + s + "\n```", nil
}

func (t *Table) markdown() (string, error) {
	if t.Len() == 0 {
		return "", nil
	}
	return t.shown(escapeMarkdown).render(tablewriter.WithRenderer(renderer.NewMarkdown()))
}

// markdownLine returns s after a marker, such that it starts no list, rule or heading.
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

// linkStart matches how a mention, a reference to an issue, an address or the
// name of an emoji begins. The group is the part before the break.
var linkStart = regexp.MustCompile(`(?i)^(?:(@)[a-z\d]|(#|gh-)\d|(:)//|(www)\.|(:)[a-z+][\w+\\-]*:)`)

// breakLinks keeps GitHub from making links and pictures of s. It looks for them
// after it has read the Markdown, so no backslash helps; an invisible space does.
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
