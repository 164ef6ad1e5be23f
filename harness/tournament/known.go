package tournament

// A walk usually passes each position once. But some are passed again: in every game of a player
// that cannot be copied, after a failure, in a resumed run, and by other shards. This file
// remembers such positions. So their calls count only once in the entrant's time, and a player
// that makes two different probes in one position is noticed.

import (
	"slices"
	"sync"
)

// A knownProbe is the probe that the player made on the first visit to a position.
type knownProbe struct {
	probe string

	// secrets are all the run's secrets that lead here. They are kept only if
	// other shards pass here too.
	secrets []int32
}

// An edge names a position by the way that leads to it: the position before, and the key of the
// class that was entered. For the first probe of a game, from is nil, and key is the length that
// the player is told.
type edge struct {
	from *knownProbe
	key  key
}

// knownProbes holds the remembered positions of one match.
type knownProbes struct {
	*referee
	onDifference func() // called when the player makes another probe than before

	keepAll bool // remember every position, since any may be passed again
	dealt   bool // secrets are dealt to shards one by one, so other shards pass the same positions

	mu    sync.Mutex
	edges map[edge]*knownProbe
}

// has reports whether the position at the end of e is remembered.
func (k *knownProbes) has(e edge) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.edges[e] != nil
}

// visit records that the player made a probe at the position that e leads to. A new position is
// remembered only if keep is set. It returns the remembered position, or nil if there is none or
// if the player made another probe there before. The result fresh is true if the caller should
// count the calls that led to this probe, because no other visit counts them.
func (k *knownProbes) visit(e edge, probe string, keep bool) (p *knownProbe, fresh bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch p = k.edges[e]; {
	case p != nil && p.probe == probe:
		return p, false
	case p != nil:
		k.onDifference()
		return nil, true
	case !keep:
		return nil, true
	}
	p = &knownProbe{probe: probe}
	k.edges[e] = p
	if !k.dealt {
		return p, true
	}
	// Several shards may pass this position, but the merged run must count its calls once. So they
	// are counted by the shard that has the first of the secrets that lead here.
	p.secrets = k.secretsAt(e)
	return p, k.isDealt(int(p.secrets[0]))
}

// secretsAt returns all of the run's secrets whose games reach the position that e leads to.
func (k *knownProbes) secretsAt(e edge) (secrets []int32) {
	if e.from != nil {
		return slices.Clone(slices.DeleteFunc(slices.Clone(e.from.secrets), func(s int32) bool {
			return k.classOf(e.from.probe, k.secrets[s]) != e.key
		}))
	}
	for s := range k.secrets {
		if k.told(s) == e.key {
			secrets = append(secrets, int32(s))
		}
	}
	return secrets
}

// keepGame remembers each position of the game in which these probes were made against a secret.
// It returns the last position, or nil if one of the probes differs from the one that is
// remembered.
func (k *knownProbes) keepGame(secret int, probes []string) *knownProbe {
	e := edge{nil, k.told(secret)}
	for _, probe := range probes {
		p, _ := k.visit(e, probe, true)
		if p == nil {
			return nil
		}
		e = edge{p, k.classOf(probe, k.secrets[secret])}
	}
	return e.from
}
