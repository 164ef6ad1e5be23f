package compare

// This file compares the probe counts of players, game by game.

import (
	"cmp"
	"slices"
)

// worstShown is the most secrets that a [Probes] names.
const worstShown = 10

// judgeProbes compares the probe counts of pairs[i], and stores what it finds in entrants[i]. For
// a player that does not vary, any rise in the total or in the longest game is a regression.
func (c comparison) judgeProbes(pairs []pair, entrants []Entrant) {
	if c.after.Run.Tournament == nil {
		return
	}
	var varying []*Entrant
	for i, p := range pairs {
		if !c.finished(p) {
			continue
		}
		e, games := &entrants[i], solvedByBoth(c.after.Run.Items(), p)
		switch {
		case p.varies():
			e.Probes = compareGames(games)
			e.Probes.Varies, varying = true, append(varying, e)
		case len(games) > 0:
			e.Probes = compareGames(games)
			if e.Probes.Total.rise() > 0 {
				e.Worse = append(e.Worse, Total)
			}
			if e.Probes.Longest.rise() > 0 {
				e.Worse = append(e.Worse, Longest)
			}
		}
	}
	c.judgeChance(varying)
}

func (c Counts) rise() int { return c.New - c.Old }

// solvedByBoth returns the games that both the old and the new player won. The others must be left
// out, or a player that wins more games would seem to need more probes.
func solvedByBoth(secrets []string, p pair) []Game {
	var games []Game
	before, after := p.before.Results(), p.after.Results()
	for i, secret := range secrets {
		if n := (Counts{before[i], after[i]}); n.Old > 0 && n.New > 0 {
			games = append(games, Game{secret, n})
		}
	}
	return games
}

func compareGames(games []Game) *Probes {
	p := &Probes{Games: len(games)}
	var worse []Game
	for _, g := range games {
		p.Total = Counts{p.Total.Old + g.Old, p.Total.New + g.New}
		p.Longest = Counts{max(p.Longest.Old, g.Old), max(p.Longest.New, g.New)}
		switch {
		case g.rise() > 0:
			worse = append(worse, g)
		case g.rise() < 0:
			p.Better++
		}
	}
	excess := func(g Game) int { return max(g.New-p.Longest.Old, 0) }
	slices.SortStableFunc(worse, func(a, b Game) int {
		return cmp.Or(excess(b)-excess(a), b.rise()-a.rise())
	})
	p.Worse, p.Worst = len(worse), slices.Clone(worse[:min(len(worse), worstShown)])
	return p
}
