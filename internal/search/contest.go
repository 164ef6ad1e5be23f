package search

import "sync"

// A contest finds the best of a node's trials. Several searches may take part.
type contest struct {
	node   node
	level  level
	trials []trial

	mu      sync.Mutex
	next    int
	limit   int   // the best total so far, or the limit that none has been below
	reached level // by the trial that has that total
}

// step tries the next trial, and reports whether there was one worth trying.
func (c *contest) step(s *search) bool {
	c.mu.Lock()
	place, limit := c.next, c.limit
	c.next++
	c.mu.Unlock()
	if place >= len(c.trials) || int(max(c.trials[place].bound, c.node.bound)) >= limit {
		return false
	}
	if total, exact := s.try(&c.node, int(c.trials[place].probe), c.level, limit, nil); total < limit {
		c.mu.Lock()
		defer c.mu.Unlock()
		if total < c.limit {
			if c.limit, c.reached = total, c.level; exact {
				c.reached = solved
			}
		}
	}
	return true
}
