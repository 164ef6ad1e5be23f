package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file has the sections of a run file for a tournament: a run in which players guess secret words.

// Tournament says which game the players of a run were given: its rules, and the secrets to find.
type Tournament struct {
	Rules Rules `json:"rules"`
	// ProbeList describes the list of further words that may be probed, if the rules have one.
	ProbeList *Words `json:"probe_list,omitempty"`

	// Secrets are the whole list or its sample, in list order. A shard or a partial run names them
	// all too, although it has played only some.
	Secrets []string `json:"secrets"`
}

// PlayerResult says how many probes one player needed for each secret, with a few more figures of its games.
type PlayerResult struct {
	// Probes has an element for each of the run's secrets: the probes that its
	// game took, or NotPlayed, or Lost.
	Probes []int `json:"probes"`
	// OffList counts the probes, over all solved games, that are no list word.
	OffList int `json:"off_list"`
	// SlowestGameSeconds is the largest sum of call times along one game.
	SlowestGameSeconds float64 `json:"slowest_game_seconds"`
	// GameClass is set if a folder of C++ also implements the host's side of the game, in a class
	// named Game. It says whether that class passed its test.
	GameClass *Check `json:"game_class,omitempty"`
}

// A Check is the outcome of a test that does not decide the entrant's verdict.
type Check struct {
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
	Detail  string  `json:"detail,omitempty"` // the compiler's first errors
}

func (*Tournament) kind() Kind           { return KindTournament }
func (t *Tournament) items() []string    { return t.Secrets }
func (t *Tournament) highestResult() int { return min(t.Rules.MaxProbes, maxProbeCount) }

func (t *Tournament) storeWith(r *Run, secrets []string) {
	r.Tournament = new(*t)
	r.Tournament.Secrets = secrets
}

func (t *Tournament) validate(r *Run) error {
	rules, secrets := t.Rules, t.Secrets
	switch format, err := rules.validate(); {
	case rules.MaxProbes < 1:
		return fmt.Errorf("its probe limit is %d", rules.MaxProbes)
	case err != nil:
		return err
	case r.Format < format:
		return fmt.Errorf("it claims format %d, but its rules need format %d", r.Format, format)
	case (rules.ProbeList != "") != (t.ProbeList != nil):
		return errors.New("only one of its rules and its tournament section has a probe list")
	case len(secrets) == 0:
		return errors.New("it names no secrets")
	case slices.Contains(secrets, ""):
		return errors.New("one of its secrets is empty")
	case len(secrets) > r.Words.Count, len(secrets) < r.Words.Count && r.Coverage.Extent == Whole:
		return fmt.Errorf("it names %d secrets, but its list has %d words", len(secrets), r.Words.Count)
	}
	return nil
}

func (t *Tournament) ruleSettings() (settings []setting) {
	for _, rule := range t.Rules.values() {
		settings = append(settings,
			setting{comparing | resuming, "rules", "other rules", rule.shown(), fmt.Sprint(rule.value)})
	}
	return settings
}

func (t *Tournament) itemSettings() []setting {
	return []setting{
		{comparing, "secrets", "", fmt.Sprintf("one set of %d", len(t.Secrets)), strings.Join(t.Secrets, "\n")},
	}
}

func (*PlayerResult) kind() Kind       { return KindTournament }
func (p *PlayerResult) perItem() []int { return p.Probes }

func (p *PlayerResult) storeWith(e *Entrant, probes []int) {
	e.Tournament = new(*p)
	e.Tournament.Probes = probes
}

func (p *PlayerResult) addTo(e *Entrant) {
	sum := *e.Tournament
	sum.OffList += p.OffList
	sum.SlowestGameSeconds = max(sum.SlowestGameSeconds, p.SlowestGameSeconds)
	sum.GameClass = cmp.Or(sum.GameClass, p.GameClass)
	e.Tournament = &sum
}

func (p *PlayerResult) validate() error {
	if p.OffList < 0 || !validSeconds(p.SlowestGameSeconds) {
		return errors.New("its off-list count or slowest game is out of range")
	}
	if p.GameClass != nil {
		return p.GameClass.Verdict.validate()
	}
	return nil
}
