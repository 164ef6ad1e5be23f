package tournament

import (
	"context"
	"sync"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/internal/seat"
)

// A player is a seat in use.
type player struct {
	seat.Seat
	games int // that it has started
}

// seats hands out the players of one match, and constructs as few as it can.
// It makes one only for a worker that finds none idle, so an entrant never has
// more processes than there are workers.
type seats struct {
	source seat.Source
	config game.Config
	heat   *runner.Heat

	// The first player tells these, before there is a second task.
	traits   seat.Traits
	detaches bool
	setup    time.Duration

	mu   sync.Mutex
	idle []*player
	// original, if the player detaches, never plays: all others are its copies.
	original seat.Seat
	copying  sync.Mutex // a seat serves one goroutine at a time
}

// open constructs a player.
func (s *seats) open(w *runner.Worker) (p *player, took time.Duration, err error) {
	var opened seat.Seat
	took, err = w.Setup(func(ctx context.Context) (err error) {
		opened, err = s.source.Open(ctx, s.config)
		if err != nil {
			opened = nil
		}
		return err
	})
	if err != nil {
		if opened != nil {
			opened.Close()
		}
		return nil, took, err
	}
	s.heat.CountSetup(took)
	return &player{Seat: opened}, took, nil
}

// openFirst closes all players, and constructs the one that take then uses.
func (s *seats) openFirst(w *runner.Worker) error {
	s.close()
	p, took, err := s.open(w)
	if err != nil {
		return err
	}
	s.traits, s.setup = p.Traits(), took
	if _, s.detaches = p.Seat.(seat.Detacher); s.detaches {
		s.original = p.Seat
	} else {
		s.idle = append(s.idle, p)
	}
	return nil
}

// take returns a player that can start a game.
func (s *seats) take(w *runner.Worker) (p *player, err error) {
	if s.detaches {
		p = new(player)
		_, err := w.Call("fork", func(ctx context.Context) (err error) {
			s.copying.Lock()
			defer s.copying.Unlock()
			p.Seat, err = s.original.(seat.Detacher).Detach(ctx)
			return err
		})
		if err != nil {
			return nil, err
		}
		return p, nil
	}
	s.mu.Lock()
	if n := len(s.idle); n > 0 {
		p, s.idle = s.idle[n-1], s.idle[:n-1]
	}
	s.mu.Unlock()
	if p == nil {
		p, _, err = s.open(w)
	}
	return p, err
}

// put takes back a player that has not failed.
func (s *seats) put(p *player) {
	if s.detaches || !s.traits.Reusable {
		p.Close()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, p)
}

// cost returns how long take would spend on a constructor for a worker that
// would otherwise need none.
func (s *seats) cost() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) > 0 || !s.traits.Reusable {
		return 0
	}
	return s.setup
}

// close closes the players that are not in use. No task may be taking one.
func (s *seats) close() {
	for _, p := range s.idle {
		p.Close()
	}
	s.idle = nil
	if s.original != nil {
		s.original.Close()
	}
}
