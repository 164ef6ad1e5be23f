package runner

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness/record"
)

// settings are what a run must have in common with the one that it resumes.
// The number of jobs and the kernel are not among them: they change no result.
type settings struct {
	Kind      record.Kind     `json:"kind"`
	Words     string          `json:"words_sha256"`
	Rules     *record.Rules   `json:"rules,omitempty"`
	Puzzles   string          `json:"puzzles_sha256,omitempty"`
	Seed      uint64          `json:"seed"`
	Sample    int             `json:"sample"`
	Shard     int             `json:"shard"`
	Shards    int             `json:"shards"`
	Repeat    int             `json:"repeat"`
	KeepGoing bool            `json:"keep_going"`
	Budgets   record.Budgets  `json:"budgets"`
	Names     []string        `json:"names"`
	Origins   []record.Origin `json:"origins"`
}

func settingsOf(rec *record.Run, repeat int) settings {
	s := settings{
		Kind: rec.Kind, Words: rec.Words.SHA256, Seed: rec.Seed,
		Sample: rec.Coverage.Sample, Shard: rec.Coverage.Shard, Shards: rec.Coverage.Shards,
		Repeat: repeat, KeepGoing: rec.KeepGoing, Budgets: rec.Budgets,
	}
	if rec.Tournament != nil {
		s.Rules = &rec.Tournament.Rules
	}
	if rec.Crossword != nil {
		s.Puzzles = rec.Crossword.SHA256
	}
	for _, e := range rec.Entrants {
		s.Names, s.Origins = append(s.Names, e.Name), append(s.Origins, e.Origin)
	}
	return s
}

// repeatOf returns the rounds of a finished run, or 0 if no entrant shows them.
func repeatOf(rec *record.Run) (repeat int) {
	for _, e := range rec.Entrants {
		if e.Verdict == record.OK {
			repeat = max(repeat, len(e.Rounds))
		}
	}
	return repeat
}

// check returns an error that names the first way in which an earlier run's
// settings differ from s.
func (s settings) check(earlier settings) error {
	for _, c := range []struct {
		what string
		show func(settings) string
	}{
		{"another kind of run", func(s settings) string { return string(s.Kind) }},
		{"another word list", func(s settings) string { return fmt.Sprintf("sha256 %.12s", s.Words) }},
		{"other rules", settings.rules},
		{"other entrants", settings.names},
		{"another seed", func(s settings) string { return fmt.Sprint("--seed ", s.Seed) }},
		{"another sample", func(s settings) string { return fmt.Sprint("--sample ", s.Sample) }},
		{"other puzzles", func(s settings) string { return fmt.Sprintf("sha256 %.12s", s.Puzzles) }},
		{"another shard", func(s settings) string { return fmt.Sprintf("--shard %d/%d", max(s.Shard, 1), max(s.Shards, 1)) }},
		{"other rounds", func(s settings) string { return fmt.Sprint("--repeat ", s.Repeat) }},
		{"other flags", func(s settings) string { return fmt.Sprint("--keep-going=", s.KeepGoing) }},
		{"other budgets", settings.budgets},
	} {
		if then, now := c.show(earlier), c.show(s); then != now {
			return fmt.Errorf("it is of %s (then %s; now %s)", c.what, then, now)
		}
	}
	if len(earlier.Origins) != len(s.Origins) {
		return fmt.Errorf("it describes %d of its %d entrants", len(earlier.Origins), len(s.Origins))
	}
	for i, now := range s.Origins {
		switch then := earlier.Origins[i]; {
		case then.Flag != now.Flag || then.Spec != now.Spec:
			return fmt.Errorf("it is of other entrants (%q was --%s %q; now it is --%s %q)", s.Names[i], then.Flag, then.Spec, now.Flag, now.Spec)
		case then.SHA256 != now.SHA256:
			return fmt.Errorf("the sources of entrant %q have changed since", s.Names[i])
		}
	}
	return nil
}

func (s settings) rules() string {
	r := cmp.Or(s.Rules, new(record.Rules))
	return fmt.Sprintf("--win %q --probes %q --tell-length=%t --max-probes %d", r.Win, r.Probes, r.TellLength, r.MaxProbes)
}

func (s settings) names() string {
	quoted := make([]string, len(s.Names))
	for i, name := range s.Names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, " ")
}

func (s settings) budgets() string {
	b := s.Budgets
	return fmt.Sprintf("--setup-budget %gs --call-budget %gs --entrant-timeout %gs --memory-limit %d",
		b.SetupSeconds, b.CallSeconds, b.EntrantSeconds, b.MemoryBytes)
}
