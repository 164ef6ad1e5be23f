package tournament

import (
	"slices"
	"sync"
)

// A position is a place in an entrant's tree that a walk may pass again.
type position struct {
	probe string // what the player said there first

	// secrets are all the run's secrets that lead here. They are known only
	// in a shard that is dealt secret by secret.
	secrets []int32
}

// positions remembers the positions of one match that may be passed twice,
// so that their calls count once and their probes can be compared. A walk that
// is never broken off or shared with another process puts nothing here.
type positions struct {
	*referee

	// keepAll is set for a player that passes positions again in every game.
	keepAll bool
	// dealt says that other shards pass these positions too, with other secrets.
	dealt bool

	mu   sync.Mutex
	seen map[edge]*position
}

// An edge leads from a position, or from nil before the first probe, to the
// position of one class.
type edge struct {
	from *position
	key  key
}

// visit notes that the player said probe at the end of e. It returns the
// position, or nil if it is not remembered or if the player said otherwise
// before, which is varies. The calls that led there count if it is fresh.
func (ps *positions) visit(e edge, probe string, keep bool) (p *position, fresh, varies bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	switch p = ps.seen[e]; {
	case p != nil && p.probe == probe:
		return p, false, false
	case p != nil:
		return nil, true, true
	case !keep && !ps.keepAll:
		return nil, true, false
	}
	p = &position{probe: probe}
	ps.seen[e] = p
	if !ps.dealt {
		return p, true, false
	}
	// The shard that has the position's first secret is sure to come here.
	p.secrets = ps.secretsAt(e)
	return p, ps.isDealt(int(p.secrets[0])), false
}

func (ps *positions) secretsAt(e edge) (secrets []int32) {
	if e.from != nil {
		return slices.Clone(slices.DeleteFunc(slices.Clone(e.from.secrets), func(s int32) bool {
			return keyOf(&ps.Rules, e.from.probe, ps.secrets[s]) != e.key
		}))
	}
	for s := range ps.secrets {
		if ps.told(s) == e.key {
			secrets = append(secrets, int32(s))
		}
	}
	return secrets
}

// keepGame remembers the positions that a secret passed with these probes.
// It returns the last, or nil if the player has said otherwise on the way.
func (ps *positions) keepGame(secret int, probes []string) *position {
	e := edge{nil, ps.told(secret)}
	for _, probe := range probes {
		p, _, varies := ps.visit(e, probe, true)
		if varies {
			return nil
		}
		e = edge{p, keyOf(&ps.Rules, probe, ps.secrets[secret])}
	}
	return e.from
}
