package compare

import (
	"cmp"
	"slices"

	"github.com/tourney/tourney/harness/internal/stats"
	"github.com/tourney/tourney/harness/record"
)

// worstShown is the most secrets that a [Probes] names.
const worstShown = 10

// judgeProbes compares the probe counts of each pair, into the entrant of the
// same index.
func (c comparison) judgeProbes(pairs []pair, entrants []Entrant) {
	if c.after.Run.Kind != record.KindTournament {
		return
	}
	var varying []*Entrant
	var ps []float64
	for i, p := range pairs {
		if !c.finished(p) {
			continue
		}
		games := solvedByBoth(c.after.Run.Tournament.Secrets, p)
		if len(games) == 0 {
			continue
		}
		e := &entrants[i]
		e.Probes = compareGames(games)
		e.Probes.Varies = p.before.Varies || p.after.Varies
		if !e.Probes.Varies {
			if e.Probes.Total.New > e.Probes.Total.Old {
				e.Worse = append(e.Worse, Total)
			}
			if e.Probes.Longest.New > e.Probes.Longest.Old {
				e.Worse = append(e.Worse, Longest)
			}
		} else if rises := c.independentRises(p.name, games); len(rises) > 1 {
			varying, ps = append(varying, e), append(ps, stats.PairedShift(rises, 0).P())
		}
	}
	for i, p := range stats.Holm(ps) {
		varying[i].Probes.P = &p
		if p <= alpha {
			varying[i].Worse = append(varying[i].Worse, Total)
		}
	}
}

// independentRises returns the differences to test a varying player on. Whole
// runs are the better unit where there are several, since one unlucky opener
// lengthens all the games of a run.
func (c comparison) independentRises(name string, games []Game) []float64 {
	if rises := c.rises[name]; len(rises) > 1 {
		return rises
	}
	rises := make([]float64, len(games))
	for i, g := range games {
		rises[i] = float64(g.rise())
	}
	return rises
}

func (c Counts) rise() int { return c.New - c.Old }

// solvedByBoth leaves out lost games, or else solving more would raise the total.
func solvedByBoth(secrets []string, p pair) []Game {
	var games []Game
	for i, secret := range secrets {
		if n := (Counts{p.before.Tournament.Probes[i], p.after.Tournament.Probes[i]}); n.Old > 0 && n.New > 0 {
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
