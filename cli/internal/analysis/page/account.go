package page

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/cli/internal/analysis"
	"github.com/tourney/tourney/internal/describe"
	"github.com/tourney/tourney/internal/table"
)

// A move is shown with this many of its candidates, and of its largest classes.
const (
	wordsShown = 10
	sizesShown = 3
)

// WriteAccount writes the account of a subject's tree. It shows the top moves
// that lost most, or for 0 every move that lost or gained.
func WriteAccount(w io.Writer, s Subject, a *analysis.Account, top int, format Format) error {
	moves := a.Moves
	if top > 0 {
		moves = a.Costliest(top)
	}
	nodes := make([]*analysis.Node, len(moves))
	for i, m := range moves {
		nodes[i] = m.Node
	}
	if err := checkSize(nodes, "ask for fewer with --top"); err != nil {
		return err
	}
	if format == JSON {
		return writeJSON(w, newAccountJSON(s, a, moves))
	}
	doc := slices.Concat(
		table.Document{
			table.Title(fmt.Sprintf("%s against %s, on %s", s.Name, a.Reference, s.secrets())),
			table.Paragraph(s.Conditions),
			table.Warning(s.caveat()),
			table.Paragraph(balance(s, a)),
			table.Heading("The moves that lost most"),
		},
		Moves(a, s.Name, moves),
		table.Document{table.Heading("Loss by depth")}, depths(a),
		table.Document{table.Heading("Habits")}, Habits(s.Tree),
	)
	switch format {
	case Markdown:
		return doc.WriteMarkdown(w)
	case HTML:
		return doc.WriteHTML(w)
	}
	return doc.WriteText(w)
}

// balance states the two totals, and the difference that the account explains.
func balance(s Subject, a *analysis.Account) string {
	t, name := a.Tree, s.Name
	perGame := func(probes int) string {
		return fmt.Sprintf("%s (%.4f a game)", describe.Count(probes, "probe"), float64(probes)/float64(t.Games))
	}
	totals := fmt.Sprintf("%s needs %s, and the reference %s needs %s.", name, perGame(t.Total), a.Reference, perGame(a.ReferenceTotal))
	if s.Games < s.Words.Len() {
		totals = fmt.Sprintf("Over %s, %s", describe.Count(s.Games, "game"), totals)
	}
	switch lost := t.Total - a.ReferenceTotal; {
	case s.Unsolved > 0:
		return fmt.Sprintf("%s That does not say which is better, since it leaves out the %s that %s lost.",
			totals, describe.Count(s.Unsolved, "game"), name)
	case lost > 0:
		return fmt.Sprintf("%s So %s lost %s.", totals, name, perGame(lost))
	case lost < 0:
		return fmt.Sprintf("%s So %s gained %s.", totals, name, perGame(-lost))
	}
	return fmt.Sprintf("%s So on balance %s lost nothing.", totals, name)
}

// Moves returns the blocks that show some moves of an account, without a
// heading. They call the entrant name.
func Moves(a *analysis.Account, name string, moves []analysis.Move) table.Document {
	if len(moves) == 0 {
		return table.Document{table.Paragraph(fmt.Sprintf("No move lost a probe against %s.", a.Reference))}
	}
	legend := fmt.Sprintf("A total counts the probes from that move on, with %s making all the later ones.", a.Reference)
	if a.Tree.Rules.Counts() {
		legend += " Brackets hold the bulls and the cows."
	}
	doc := table.Document{table.Caption(legend)}
	for i, m := range moves {
		outcome := "Lost " + describe.Count(m.Lost, "probe")
		if m.Lost < 0 {
			outcome = "Gained " + describe.Count(-m.Lost, "probe")
		}
		both := table.New(table.Left("player"), table.Left("probe"), table.Right("total"),
			table.Left("can win"), table.Right("classes"), table.Left("largest"))
		add := func(player, probe string, total int) {
			split, canWin := a.Tree.Split(m.Node, probe), "no"
			if split.Wins > 0 {
				canWin = "yes"
			}
			both.Add(player, inText(abridged(probe)), strconv.Itoa(total), canWin, strconv.Itoa(len(split.Sizes)), largest(split.Sizes))
		}
		add(name, m.Probe, m.BetterTotal+m.Lost)
		add(a.Reference, m.Better, m.BetterTotal)
		doc = append(doc,
			table.Paragraph(fmt.Sprintf("%d. %s %s. %s", i+1, outcome, way(a.Tree, m.Node), candidates(a.Tree, m.Node))),
			both)
	}
	return doc
}

// way says how a game comes to the position of n: "after cat (1 0), dog (0 2)".
func way(t *analysis.Tree, n *analysis.Node) string {
	var steps []string
	for _, step := range n.Path() {
		steps = append(steps, fmt.Sprintf("%s (%s)", inText(abridged(step.Probe)), t.Rules.Kind().Format(step.Reply)))
	}
	way := "at the start"
	if steps != nil {
		way = "after " + strings.Join(steps, ", ")
	}
	if n.Length > 0 {
		way += fmt.Sprintf(", with length %d told", n.Length)
	}
	return way
}

// candidates counts the candidates of n, and names the first.
func candidates(t *analysis.Tree, n *analysis.Node) string {
	size := describe.Count(len(n.Candidates), "candidate")
	if n.Games < len(n.Candidates) {
		size += fmt.Sprintf(", %d of them with a game here", n.Games)
	}
	text := size + ": " + strings.Join(firstCandidates(t, n), " ")
	if len(n.Candidates) > wordsShown {
		text += " ..."
	}
	return text
}

func firstCandidates(t *analysis.Tree, n *analysis.Node) []string {
	return spell(t.Words, n.Candidates[:min(len(n.Candidates), wordsShown)])
}

// largest lists the first of some class sizes.
func largest(sizes []int) string {
	var first []string
	for _, size := range sizes[:min(len(sizes), sizesShown)] {
		first = append(first, strconv.Itoa(size))
	}
	return strings.Join(first, ", ")
}

func depths(a *analysis.Account) table.Document {
	t := table.New(table.Right("probe"), table.Right("positions"), table.Right("differing"),
		table.Right("lost"), table.Right("gained"), table.Right("net loss"))
	add := func(label string, d analysis.Depth) {
		t.Add(label, strconv.Itoa(d.Positions), strconv.Itoa(d.Differing),
			strconv.Itoa(d.Lost), strconv.Itoa(d.Gained), strconv.Itoa(d.Lost-d.Gained))
	}
	var all analysis.Depth
	for i, d := range a.Depths {
		add(strconv.Itoa(i+1), d)
		all.Positions += d.Positions
		all.Differing += d.Differing
		all.Lost += d.Lost
		all.Gained += d.Gained
	}
	add("all", all)
	return table.Document{t, table.Caption(fmt.Sprintf("A position is differing if %s would make another probe there.", a.Reference))}
}

// Habits returns the blocks that name the wasted probes of a tree, without a heading.
func Habits(t *analysis.Tree) table.Document {
	habits := t.Habits()
	var list table.List
	add := func(kind string, h analysis.Habit) {
		if h.Example == nil {
			list = append(list, kind+": none.")
			return
		}
		list = append(list, fmt.Sprintf("%s: %d (%.2f a game), at %s. For example, “%s” %s. %s", kind, h.Probes,
			float64(h.Probes)/float64(t.Games), describe.Count(h.Positions, "position"), abridged(h.Example.Probe), way(t, h.Example), candidates(t, h.Example)))
	}
	add("Probes spent when one candidate was left", habits.OneLeft)
	add("Repeated probes", habits.Repeated)
	add("Probes that told nothing", habits.ToldNothing)
	return table.Document{list}
}
