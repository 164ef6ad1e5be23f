package seat

import (
	"context"
	"fmt"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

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
	return s.tree.nodes[at].probe, err
}

func (s *treeSeat) Learn(_ context.Context, probe string, r game.Reply) error {
	at, err := s.position()
	if err != nil {
		return err
	}
	if own := s.tree.nodes[at].probe; probe != own {
		return s.uncovered("probes %q where the strategy probes %q", probe, own)
	}
	s.edge = treeEdge{from: at, reply: r}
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
	from, reply := s.tree.nodes[s.edge.from], s.tree.kind.Format(s.edge.reply)
	if f := s.edge.reply.Feedback(); s.tree.counted {
		reply = fmt.Sprintf("bulls %d, cows %d", f.Bulls, f.Cows)
	}
	return 0, s.uncovered("goes on after %s for the probe %q of line %d", reply, from.probe, from.line)
}

// uncovered returns the fault of a file that has no game for the secret. Nothing
// has crashed: the strategy just does not find it.
func (s *treeSeat) uncovered(format string, args ...any) error {
	return &Fault{Verdict: record.WrongAnswer, Reason: "no game in " + s.tree.path + " " + fmt.Sprintf(format, args...)}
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
