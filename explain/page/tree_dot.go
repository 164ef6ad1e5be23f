package page

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/tourney/tourney/explain"
	"github.com/tourney/tourney/internal/document"
)

// writeDOT writes the tree for Graphviz: a box for each probe, which has a double
// border if the probe won a game, and an arrow for each feedback.
func (t cutTree) writeDOT(w io.Writer) error {
	b := bufio.NewWriter(w) // keeps its first error for Flush
	fmt.Fprintf(b, "digraph tree {\n\tlabel=%s;\n\tlabelloc=t;\n\trankdir=LR;\n\tnode [shape=box, style=rounded];\n",
		dotString(t.title(), t.caveat()))
	ids := make(map[*explain.Node]int)
	for id, n := range t.shown() {
		ids[n] = id
		var length, size, border string
		if n.Parent == nil && n.Length > 0 {
			length = t.label(n)
		}
		if len(n.Candidates) > 1 {
			size = fmt.Sprintf("%d candidates, mean %.2f", len(n.Candidates), n.Mean())
		}
		if n.Games < len(n.Candidates) {
			size += " over " + document.Count(n.Games, "game")
		}
		if n.Won != nil {
			border = ", peripheries=2"
		}
		fmt.Fprintf(b, "\tn%d [label=%s%s];\n", id, dotString(length, n.Probe, size), border)
		if n.Parent != nil {
			fmt.Fprintf(b, "\tn%d -> n%d [label=%s];\n", ids[n.Parent], id, dotString(t.label(n)))
		}
	}
	b.WriteString("}\n")
	return b.Flush()
}

// dotEscapes keep Graphviz from reading a backslash as a command, or & as an entity.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// dotString returns a quoted label of the lines that are not empty.
func dotString(lines ...string) string {
	var escaped []string
	for _, line := range lines {
		if line != "" {
			escaped = append(escaped, dotEscapes.Replace(document.Safe(line)))
		}
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}
