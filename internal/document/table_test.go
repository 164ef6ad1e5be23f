package document

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func rendered(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func expect(t *testing.T, write func(io.Writer) error, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.TrimPrefix(want, "\n"), rendered(t, write)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTextAlignsByDisplayWidth(t *testing.T) {
	tab := New(Left("first_name"), Right("n"), Left("unused").IfUsed(), Left("used").IfUsed())
	tab.Add("日本語", "7")
	tab.Add("two\nlines", "1234", "", "x")
	expect(t, tab.WriteText, `
first_name     n  used
──────────  ────  ────
日本語         7
two\nlines  1234  x
`)
}

func TestTextWrapsByDisplayWidth(t *testing.T) {
	// Each word has 15 symbols, but takes 30 columns.
	word := strings.Repeat("語", 15)
	expect(t, Document{Paragraph(word + " " + word + " " + word)}.WriteText, word+" "+word+"\n"+word+"\n")
}

func TestTextWrapsProseThenHeaders(t *testing.T) {
	tab := New(Left("name"), Right("slowest call"), Prose("why"))
	tab.Add(strings.Repeat("n", 46), "5 s", "one two three four five six seven eight")
	expect(t, tab.WriteText, `
                                                slowest
name                                               call  why
──────────────────────────────────────────────  ───────  ───────────────────────
nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn      5 s  one two three four five
                                                         six seven eight
`)
}

func TestTextMovesMinorColumnsOnlyIfItMust(t *testing.T) {
	for length, want := range map[int]string{
		71: "# name m n NAME 2 3",
		72: "# name n NAME 3 name m NAME 2",
	} {
		name := strings.Repeat("x", length)
		tab := New(Right("#"), Left("name"), Right("m").AsMinor(), Right("n"))
		tab.Add("", name, "2", "3")
		got := strings.NewReplacer("─", "", name, "NAME").Replace(rendered(t, tab.WriteText))
		if got := strings.Join(strings.Fields(got), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEmptyBlocksLeaveNothing(t *testing.T) {
	doc := Document{Paragraph("a"), Title(""), Heading(""), Caption(""), Warning(""), List{}, Code(""), Figure{},
		New(Left("x")), Paragraph("b")}
	expect(t, doc.WriteText, "a\n\nb\n")
	expect(t, doc.WriteMarkdown, "a\n\nb\n")
	if got := rendered(t, doc.WriteHTML); !strings.Contains(got, "<main>\n<p>a</p>\n\n<p>b</p>\n</main>") {
		t.Errorf("got %s", got)
	}
}

func TestSafe(t *testing.T) {
	for in, want := range map[string]string{
		`plain "text" \ é ж 日本`: `plain "text" \ é ж 日本`,
		"\x1b[31mred\a":         `\x1b[31mred\a`,
		"a\r\nb\tc\x7f":         `a\r\nb\tc\x7f`,
		"\u009b2J":              `\u009b2J`,
		"\u202egpj.exe":         `\u202egpj.exe`,
		"\u2028":                `\u2028`,
		"bad\xff, good\ufffd":   "bad\\xff, good\ufffd",
		"می\u200cخواهم":         "می\u200cخواهم",
	} {
		if got := Safe(in); got != want {
			t.Errorf("Safe(%q) = %q, want %q", in, got, want)
		}
	}
	if got, want := SafeLines("a\r\n\tb\x1b\n\n"), "a\n    b\\x1b"; got != want {
		t.Errorf("SafeLines gave %q, want %q", got, want)
	}
}

func TestMarkdownKeepsText(t *testing.T) {
	tab := New(Left("a|b"), Right("n"))
	tab.Add("<script>&", "1")
	tab.Add("*x* _y_ my_name", "22")
	tab.Add("[l](u)\n`c`", "")
	doc := Document{tab, List{"- item", "1. item", "1.5 items"}, Paragraph("---"), Code("x | y"), Code("```\n</pre>")}
	expect(t, doc.WriteMarkdown, `
| a\|b                |  n |
|:--------------------|---:|
| &lt;script&gt;&amp; |  1 |
| \*x\* \_y\_ my_name | 22 |
| \[l\](u)\\n\`+"`c\\`"+`    |    |

- \- item
- 1\. item
- 1.5 items

\---

`+"```\nx | y\n```\n\n<pre>```\n&lt;/pre&gt;</pre>\n")
}

func TestMarkdownMakesNoLinks(t *testing.T) {
	for text, want := range map[string]string{
		"ask @name, @@x or a@b.org":      "ask @^name, @@^x or a@^b.org",
		"see #12, a/b#3 and GH-4":        "see #^12, a/b#^3 and GH-^4",
		"https://x.org and www.x.org":    "https:^//x.org and www^.x.org",
		"a:b:c:":                         "a:^b:^c:",
		"é @ # 1, p:effort=1, 12:30:45.": "é @ # 1, p:effort=1, 12:30:45.",
	} {
		expect(t, Document{Paragraph(text)}.WriteMarkdown, strings.ReplaceAll(want, "^", "&ZeroWidthSpace;")+"\n")
	}
}

func TestHTMLKeepsText(t *testing.T) {
	const attack = `"><script>alert(1)</script>`
	tab := New(Left(attack))
	tab.Add(attack)
	doc := Document{Title(attack), Heading(attack), Paragraph(attack), Caption(attack), Warning(attack), List{attack},
		Code(attack),
		Figure{Label: attack, Wide: "<svg></svg>"}, tab}
	got := rendered(t, doc.WriteHTML)
	// Once in each block, once more in the table, and in the page's title.
	if n := strings.Count(got, "&#34;&gt;&lt;script&gt;"); n != len(doc)+2 || strings.Contains(got, "<script") {
		t.Errorf("the text is escaped %d times, want %d:\n%s", n, len(doc)+2, got)
	}
}

func TestAFragmentIsOnlyInHTML(t *testing.T) {
	doc := Document{Paragraph("a"), Fragment{Body: "<details></details>", Style: "details { margin: 0 }"}}
	expect(t, doc.WriteText, "a\n")
	expect(t, doc.WriteMarkdown, "a\n")
	if got := rendered(t, doc.WriteHTML); !strings.Contains(got, "details { margin: 0 }</style>") ||
		!strings.Contains(got, "<details></details>\n</main>") {
		t.Errorf("got %s", got)
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	tab := New(Left("=name"), Right("n"), Left("empty").IfUsed())
	for _, cell := range []string{"=1+1", " @SUM(A1)", "-2", "+x", "\t=1", "a,\"b\"\n"} {
		tab.Add(cell, cell)
	}
	got, err := csv.NewReader(strings.NewReader(rendered(t, tab.WriteCSV))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	want := [][]string{
		{"'=name", "n", "empty"},
		{"'=1+1", "'=1+1", ""},
		{"' @SUM(A1)", "' @SUM(A1)", ""},
		{"'-2", "-2", ""},
		{"'+x", "'+x", ""},
		{`\t=1`, `\t=1`, ""},
		{`a,"b"\n`, `a,"b"\n`, ""},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCSVHoldsNoFormulaBetweenSemicolons(t *testing.T) {
	for cell, want := range map[string]string{
		"x;=1+1;":      "x;'=1+1;",
		"=1; @A1;;-2":  "'=1;' @A1;;'-2",
		`x;"=1+1";`:    `"x;'""=1+1"";"`,
		"one; two = 2": "one; two = 2",
	} {
		tab := New(Left("reason"))
		tab.Add(cell)
		expect(t, tab.WriteCSV, "reason\n"+want+"\n")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailedWriteIsAnError(t *testing.T) {
	tab := New(Left("a"))
	tab.Add("b")
	doc := Document{tab}
	for name, write := range map[string]func(io.Writer) error{"text": doc.WriteText, "markdown": doc.WriteMarkdown,
		"html": doc.WriteHTML, "csv": tab.WriteCSV} {
		if err := write(fullDisk{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v, want the writer's error", name, err)
		}
	}
}
