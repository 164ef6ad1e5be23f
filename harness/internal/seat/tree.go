package seat

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/textfile"
)

// A Tree is the [Source] of a stored strategy: a games file, turned back into
// the decision tree that played it.
type Tree struct {
	path   string
	sha256 string
	notes  []string

	// A position is an index into moves. Position 0 stands before the game.
	moves []treeMove
	next  map[treeEdge]int
}

// A treeMove is the probe at a position, and the first line that makes it.
type treeMove struct {
	probe string
	line  int
}

// A treeEdge leads from a position by what the player is told there: the
// feedback, or at position 0 the length that [Seat].Start gets.
type treeEdge struct {
	from, length int
	feedback     game.Feedback
}

// LoadTree reads the games file at path as a player for words under rules. It
// refuses a file that no player could have played without seeing the secret.
// An empty encoding means detect it.
func LoadTree(path, encoding string, words *game.List, rules game.Rules) (*Tree, error) {
	data, err := textfile.ReadBytes(path, textfile.Options{})
	if err != nil {
		return nil, err
	}
	games, err := record.ReadGames(path, bytes.NewReader(data), encoding)
	if err != nil {
		return nil, err
	}
	covered := make(map[string]bool, len(games))
	for i := range games {
		g := &games[i]
		if err := replayStored(g, rules); err != nil {
			return nil, textfile.Errorf(path, g.Line, "%w", err)
		}
		if words.Contains(g.Secret) {
			covered[g.Secret] = true
		}
	}

	t := &Tree{path: path, sha256: fmt.Sprintf("%x", sha256.Sum256(data))}
	if err := t.grow(games, rules.TellLength); err != nil {
		if !rules.TellLength && t.grow(games, true) == nil {
			err = fmt.Errorf("%w; the file fits --tell-length", err)
		}
		return nil, err
	}
	if len(covered) == 0 {
		return nil, textfile.Errorf(path, 0, "none of its secrets, such as %.40q, is on the list; name its list with --words", games[0].Secret)
	}
	if len(covered) < words.Len() {
		t.notes = []string{fmt.Sprintf("%s has games for %d of the list's %d words", path, len(covered), words.Len())}
	}
	return t, nil
}

// replayStored folds g, and checks that it ends with a win. The referee judges
// whether its probes are legal, as it does for any entrant.
func replayStored(g *record.Game, rules game.Rules) error {
	g.Secret = game.Fold(g.Secret)
	for i, probe := range g.Probes {
		g.Probes[i] = game.Fold(probe)
	}
	last := g.Probes[len(g.Probes)-1]
	if !rules.Wins(last, g.Secret) {
		err := fmt.Errorf("the game ends with %.40q, which does not win against %.40q", last, g.Secret)
		if rules.Win = game.WinPrefix; rules.Wins(last, g.Secret) {
			err = fmt.Errorf("%w; it would under --win prefix", err)
		}
		return err
	}
	// A game of the exact rule may be won sooner under the prefix rule.
	won := 0
	for i, probe := range g.Probes {
		if probe == g.Secret && i < len(g.Probes)-1 {
			return fmt.Errorf("the game goes on after probe %d, which is the secret %.40q", i+1, g.Secret)
		}
		if won == 0 && rules.Wins(probe, g.Secret) {
			won = i + 1
		}
	}
	g.Probes = g.Probes[:won]
	return nil
}

// grow builds the tree anew from games.
func (t *Tree) grow(games []record.Game, tellLength bool) error {
	t.moves = make([]treeMove, 1)
	t.next = make(map[treeEdge]int, len(games))
	for _, g := range games {
		var edge treeEdge
		if tellLength {
			edge.length = utf8.RuneCountInString(g.Secret)
		}
		for i, probe := range g.Probes {
			at, known := t.next[edge]
			if !known {
				at = len(t.moves)
				t.next[edge] = at
				t.moves = append(t.moves, treeMove{probe, g.Line})
			}
			if other := t.moves[at]; other.probe != probe {
				return textfile.Errorf(t.path, g.Line, "this game and that of line %d part ways on the same feedback: probe %d is %.40q here, but %.40q there",
					other.line, i+1, probe, other.probe)
			}
			edge = treeEdge{from: at, feedback: game.Score(probe, g.Secret)}
		}
	}
	return nil
}

// SHA256 returns the hexadecimal digest of the file, unpacked if it is gzip.
func (t *Tree) SHA256() string { return t.sha256 }

// Prepare has nothing to do: [LoadTree] has done it.
func (t *Tree) Prepare(context.Context) error { return nil }

// Open returns a seat that plays by the rules given to [LoadTree].
func (t *Tree) Open(context.Context, game.Config) (Seat, error) { return &treeSeat{tree: t}, nil }

// Close tells of words that the file has no game for.
func (t *Tree) Close() Findings { return Findings{Notes: t.notes} }

// A treeSeat is a place in a Tree. It holds the edge last taken, so that a
// position that the file lacks is a fault only when a probe is wanted there.
type treeSeat struct {
	tree  *Tree
	edge  treeEdge
	saved []treeEdge
}

func (s *treeSeat) Traits() Traits { return Traits{Stack: true, Reusable: true, Adapted: true} }

func (s *treeSeat) Start(_ context.Context, length int) error {
	s.edge, s.saved = treeEdge{length: length}, s.saved[:0]
	return nil
}

func (s *treeSeat) Probe(context.Context) (string, error) {
	at, err := s.position()
	return s.tree.moves[at].probe, err
}

func (s *treeSeat) Learn(_ context.Context, probe string, f game.Feedback) error {
	at, err := s.position()
	if err != nil {
		return err
	}
	if own := s.tree.moves[at].probe; probe != own {
		return s.uncovered("probes %q where the strategy probes %q", probe, own)
	}
	s.edge = treeEdge{from: at, feedback: f}
	return nil
}

func (s *treeSeat) position() (int, error) {
	at, known := s.tree.next[s.edge]
	switch {
	case known:
		return at, nil
	case s.edge.from == 0:
		return 0, s.uncovered("has a secret of %d symbols", s.edge.length)
	}
	from, f := s.tree.moves[s.edge.from], s.edge.feedback
	return 0, s.uncovered("goes on after bulls %d, cows %d for the probe %q of line %d", f.Bulls, f.Cows, from.probe, from.line)
}

func (s *treeSeat) uncovered(format string, args ...any) error {
	return &Fault{Verdict: record.Crashed, Reason: "no game in " + s.tree.path + " " + fmt.Sprintf(format, args...)}
}

func (s *treeSeat) Save(context.Context) error {
	s.saved = append(s.saved, s.edge)
	return nil
}

func (s *treeSeat) Restore(context.Context) error {
	top := len(s.saved) - 1
	s.edge, s.saved = s.saved[top], s.saved[:top]
	return nil
}

func (s *treeSeat) Detach(context.Context) (Seat, error) {
	return &treeSeat{tree: s.tree, edge: s.edge}, nil
}

func (s *treeSeat) Close() {}
