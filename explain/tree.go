package explain

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// A Tree is the decision tree of one entrant's games. Unlike a plan.Plan, which says only what to
// probe, it knows each position's candidates and totals, and can hold several probes for one
// position.
type Tree struct {
	board

	// Roots are the first probes. There is one, unless the secret's length is
	// told or the entrant varies.
	Roots []*Node
	Tally

	// Varies says that the entrant answered equal feedback with different
	// probes. Such a position has a node for each, and they are neighbours.
	Varies bool

	nodes int
}

// A Tally sums up some games, each counted from its first probe.
type Tally struct {
	Games   int
	Total   int
	Longest int
}

// Mean returns the probes of the average game.
func (t Tally) Mean() float64 { return float64(t.Total) / float64(t.Games) }

func (t *Tally) add(other Tally) {
	*t = Tally{t.Games + other.Games, t.Total + other.Total, max(t.Longest, other.Longest)}
}

// A Node is a position, and the probe that the entrant made there. It names
// words by their index in the list, and keeps them in that order.
type Node struct {
	Parent *Node      // nil for a first probe
	Reply  game.Reply // what the parent's probe got
	Length int        // of the secret if the player is told it, or else 0
	Depth  int        // 1 for a first probe

	// Candidates are the words that fit all feedback so far. Secrets are those candidates whose
	// games really came to this node. The two differ only if some words have no game in the tree,
	// or if the entrant varies.
	Candidates, Secrets []int32

	Probe    string
	Wins     int     // the candidates that the probe wins against
	Won      []int32 // those of them whose games it ended
	Children []*Node // in the order of their replies
	Tally

	// Unplayed counts the classes of the candidates that no game enters, and that
	// therefore have no child. It is 0 in a tree of all secrets that does not vary.
	Unplayed int

	toldNothing bool // the probe could not win, and left all candidates in one class
	id          int  // its place in [Tree.Nodes]
}

// NewTree joins games that were won under the rules. They may cover any part of
// the list, each secret at most once.
func NewTree(words *game.List, rules game.Rules, games []record.Game) (*Tree, error) {
	if len(games) == 0 {
		return nil, errors.New("there are no games")
	}
	b := builder{&Tree{board: board{words, rules}}, make([][]string, words.Len())}
	for _, g := range games {
		id, listed := words.Index(g.Secret)
		win := slices.IndexFunc(g.Probes, func(probe string) bool { return rules.Wins(probe, g.Secret) })
		switch {
		case !listed:
			return nil, fmt.Errorf("the secret %q is not on the list", g.Secret)
		case b.probes[id] != nil:
			return nil, fmt.Errorf("the secret %q has two games", g.Secret)
		case win < 0 || win != len(g.Probes)-1:
			return nil, fmt.Errorf("the game of %q does not end with its first winning probe", g.Secret)
		}
		b.probes[id] = g.Probes
	}

	var starts [game.MaxWordLength + 1]Node // by the length that is told
	for id := range words.Len() {
		at := &starts[b.told(words.Word(id))]
		at.Candidates = append(at.Candidates, int32(id))
		if b.probes[id] != nil {
			at.Secrets = append(at.Secrets, int32(id))
		}
	}
	for length, at := range starts {
		at.Length, at.Depth = length, 1
		b.Roots = b.appendNodes(b.Roots, at)
	}
	for _, root := range b.Roots {
		b.add(root.Tally)
	}
	return b.Tree, nil
}

// A builder grows a tree from the top.
type builder struct {
	*Tree
	probes [][]string // by word: its game, or nil
}

// appendNodes appends to nodes one node for each different probe that the games made at a
// position, with all that lies below it. The position is given as at, a node whose probe is not
// filled in yet.
func (b builder) appendNodes(nodes []*Node, at Node) []*Node {
	probeOf := func(id int32) string { return b.probes[id][at.Depth-1] }
	slices.SortStableFunc(at.Secrets, func(x, y int32) int { return cmp.Compare(probeOf(x), probeOf(y)) })
	for secrets := range runs(at.Secrets, probeOf) {
		b.Varies = b.Varies || len(secrets) < len(at.Secrets)
		n := at
		n.Probe, n.Secrets = probeOf(secrets[0]), secrets
		b.grow(&n)
		nodes = append(nodes, &n)
	}
	return nodes
}

// grow adds all that lies below the probe of n.
func (b builder) grow(n *Node) {
	n.id = b.nodes
	b.nodes++

	won, played := b.split(n.Probe, n.Secrets)
	winners, classes := won, played
	if len(n.Secrets) < len(n.Candidates) {
		winners, classes = b.split(n.Probe, n.Candidates)
	}
	n.Wins, n.Won, n.Unplayed = len(winners), won, len(classes)-len(played)
	n.toldNothing = n.Wins == 0 && len(classes) == 1
	n.Tally = Tally{len(won), len(won) * n.Depth, n.Depth}

	for _, c := range played {
		for classes[0].reply != c.reply {
			classes = classes[1:]
		}
		// We copy the candidates for two reasons. The class shares its array with all other
		// classes, which a copy lets us free. And it may share it with the secrets, which
		// appendNodes sorts by probe, while the candidates must stay in list order.
		at := Node{Parent: n, Reply: c.reply, Length: n.Length, Depth: n.Depth + 1,
			Candidates: slices.Clone(classes[0].members), Secrets: c.members}
		n.Children = b.appendNodes(n.Children, at)
	}
	for _, child := range n.Children {
		n.add(child.Tally)
	}
}

// runs yields the longest stretches of s whose elements have equal keys.
func runs[E any, K comparable](s []E, key func(E) K) iter.Seq[[]E] {
	return func(yield func([]E) bool) {
		for len(s) > 0 {
			n, first := 1, key(s[0])
			for n < len(s) && key(s[n]) == first {
				n++
			}
			if !yield(s[:n]) {
				return
			}
			s = s[n:]
		}
	}
}

// Nodes returns every node, each before its children.
func (t *Tree) Nodes() []*Node {
	return appendSubtrees(make([]*Node, 0, t.nodes), t.Roots)
}

func appendSubtrees(all, nodes []*Node) []*Node {
	for _, n := range nodes {
		all = appendSubtrees(append(all, n), n.Children)
	}
	return all
}

// A Move is a probe and the reply that it got.
type Move struct {
	Probe string
	Reply game.Reply
}

// Path returns the moves from the start of a game to the position of n.
func (n *Node) Path() []Move {
	path := make([]Move, n.Depth-1)
	for ; n.Parent != nil; n = n.Parent {
		path[n.Depth-2] = Move{n.Parent.Probe, n.Reply}
	}
	return path
}
