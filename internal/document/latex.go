package document

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// latexPrologue makes the output a whole document unless it is read by \input,
// and defines the commands that start with \tourney.
//
//go:embed prologue.tex
var latexPrologue string

// latexRows is the most rows that go into one tabular. LaTeX cannot break a tabular across pages,
// so a longer table is split into several.
const latexRows = 40

// WriteLaTeX writes d with booktabs tables, as a file that compiles by itself and
// that a paper can also \input.
func (d Document) WriteLaTeX(w io.Writer) error {
	body, err := d.join(Block.latex)
	if err != nil {
		return err
	}
	var symbols []rune
	for _, c := range body {
		if c > unicode.MaxASCII {
			symbols = append(symbols, c)
		}
	}
	slices.Sort(symbols)
	var declared strings.Builder
	for _, c := range slices.Compact(symbols) {
		fmt.Fprintf(&declared, "\\tourneysymbol{%c}{%U}\n", c, c)
	}
	_, err = fmt.Fprintf(w, "%s%s\n%s\n\\tourneyend\n", latexPrologue, declared.String(), body)
	return err
}

func (t Title) latex() (string, error)     { return latexText(`\section*{`, string(t), `}`), nil }
func (h Heading) latex() (string, error)   { return latexText(`\subsection*{`, string(h), `}`), nil }
func (p Paragraph) latex() (string, error) { return latexText(`\noindent `, string(p), ``), nil }
func (c Caption) latex() (string, error) {
	return latexText(`\noindent{\small `, string(c), `\par}`), nil
}
func (w Warning) latex() (string, error) { return latexText(`\noindent\textbf{`, string(w), `}`), nil }
func (Figure) latex() (string, error)    { return "", nil }
func (Fragment) latex() (string, error)  { return "", nil }

func (l List) latex() (string, error) {
	if len(l) == 0 {
		return "", nil
	}
	s := "\\begin{itemize}\\raggedright\n"
	for _, item := range l {
		s += `\item ` + escapeLaTeX(item) + "\n"
	}
	return s + `\end{itemize}`, nil
}

// latex sets code in a typewriter font, with each symbol escaped. A verbatim environment would be
// unsafe, since the text could contain the command that ends it.
func (c Code) latex() (string, error) {
	text := SafeLines(string(c))
	if text == "" {
		return "", nil
	}
	s := "\\begin{flushleft}\\small\\ttfamily\n"
	for line := range strings.SplitSeq(text, "\n") {
		s += `\strut ` + strings.NewReplacer(" ", `\ `, "'", `\textquotesingle{}`).Replace(escapeLaTeX(line)) +
			"\\par\n"
	}
	return s + `\end{flushleft}`, nil
}

func (t *Table) latex() (string, error) {
	tabulars := t.tabulars(latexRows)
	for i, tabular := range tabulars {
		tabulars[i] = "\\tourneytable{%\n" + tabular + "}"
	}
	return strings.Join(tabulars, "\n\n"), nil
}

// WriteTabular writes t as one bare tabular, for a paper that loads booktabs to \input.
// The remarks go before it as comments.
func (t *Table) WriteTabular(w io.Writer, remarks ...string) error {
	var lines []string
	for _, remark := range remarks {
		lines = append(lines, "% "+Safe(remark))
	}
	_, err := fmt.Fprintln(w, strings.Join(append(lines, t.tabulars(max(t.Len(), 1))...), "\n"))
	return err
}

// tabulars returns t as tabulars of up to so many rows.
func (t *Table) tabulars(most int) (tabulars []string) {
	t = t.shown(escapeLaTeX).emboldened(`\textbf{`, "}")
	var alignment string
	var headers []string
	for _, c := range t.columns {
		headers = append(headers, c.Header)
		switch {
		case c.Right:
			alignment += "r"
		case c.Wrap:
			alignment += `p{0.45\linewidth}`
		default:
			alignment += "l"
		}
	}
	for rows := range slices.Chunk(t.rows, most) {
		var b strings.Builder
		fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule\n", alignment,
			strings.Join(headers, " & "))
		for _, r := range rows {
			b.WriteString(strings.Join(r.cells, " & ") + " \\\\\n")
		}
		tabulars = append(tabulars, b.String()+"\\bottomrule\n\\end{tabular}")
	}
	return tabulars
}

// latexText returns s between two pieces of markup, or nothing if s is empty.
func latexText(before, s, after string) string {
	if s == "" {
		return ""
	}
	return before + escapeLaTeX(s) + after
}

// latexEscapes replaces three sorts of symbols. Some are commands to TeX, such as $ and %. Some
// come out as other symbols in its oldest fonts, such as < and |. Some would join with a
// neighbour: two hyphens become a dash, and a [ or * at the start of a row becomes an argument of
// the \\ before it.
var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`,
	`<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`, `"`, `\texttt{\symbol{34}}`, "`", `\textasciigrave{}`,
	`µ`, `$\mu$`, `±`, `$\pm$`, `†`, `$\dagger$`,
	`--`, `{-}{-}`, `''`, `{'}{'}`, `,,`, `{,}{,}`, `[`, `{[}`, `*`, `{*}`,
)

func escapeLaTeX(s string) string { return latexEscapes.Replace(Safe(s)) }
