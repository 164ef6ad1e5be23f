// Package describe puts into words what a run has played, so that every report
// and page says it alike.
package describe

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

// Game returns the name of a tournament's game for a heading, such as "Wordle".
func Game(rules record.Rules) string {
	return rules.Game().Traits().Title
}

// Conditions describes the lists, rules and seeds of some runs, as in "List: built-in, 500 words.
// Rules: exact win, any probes, limit 100. Seed 1." The runs must have the same lists and rules. A
// list is called by the name that it has in the last run.
func Conditions(runs ...*record.Run) string {
	run := runs[len(runs)-1]
	if run.Tournament == nil {
		return fmt.Sprintf("Dictionary: %s. %s.", list(run.Words), seeds(runs))
	}
	lists := "List: " + list(run.Words)
	if probes := run.Tournament.ProbeList; probes != nil {
		lists += ". Probe list: " + list(*probes)
	}
	return fmt.Sprintf("%s. Rules: %s. %s.", lists, Rules(run.Tournament.Rules), seeds(runs))
}

// Setting describes a game outside any run, as in "Wordle. List: built-in, 500 words. Rules:
// normal mode, list probes, limit 100."
func Setting(rules game.Rules, source string, words int) string {
	return rules.Traits().Title + ". " + ListsAndRules(rules, source, words)
}

// ListsAndRules is [Setting] without the name of the game.
func ListsAndRules(rules game.Rules, source string, words int) string {
	lists := list(record.Words{Source: source, Count: words})
	if rules.ProbeList != nil {
		lists += ". Probe list: " + list(record.Words{Count: rules.ProbeList.Len()})
	}
	return fmt.Sprintf("List: %s. Rules: %s.", lists, Rules(record.RulesOf(rules)))
}

// seeds names every seed that an entrant ran with: "Seed 1", "Seeds 1 and 5" or "Seeds 1 to 10".
func seeds(runs []*record.Run) string {
	var all []uint64
	for _, run := range runs {
		for i := range run.Entrants {
			all = append(all, run.ConditionsOf(&run.Entrants[i]).Seed)
		}
	}
	if all == nil {
		all = append(all, runs[0].Seed)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	if first, last := all[0], all[len(all)-1]; len(all) > 2 && last-first == uint64(len(all)-1) {
		return fmt.Sprintf("Seeds %d to %d", first, last)
	}
	names := make([]string, len(all))
	for i, seed := range all {
		names[i] = strconv.FormatUint(seed, 10)
	}
	return english.PluralWord(len(all), "Seed", "") + " " + english.WordSeries(names, "and")
}

// list gives a list's source and size.
func list(words record.Words) string {
	if words.Source == "" {
		return document.Count(words.Count, "word")
	}
	return words.Source + ", " + document.Count(words.Count, "word")
}

// Rules describes the rules other than the feedback and the probe list, as in "exact win, any
// probes, limit 100".
func Rules(rules record.Rules) string {
	s := rules.Win + " win"
	switch {
	case rules.Hard:
		s = "hard mode"
	case rules.Game().Traits().HasHardMode():
		s = "normal mode"
	}
	s += ", " + rules.Probes + " probes"
	if rules.TellLength {
		s += ", length told"
	}
	if rules.Verbatim {
		s += ", verbatim"
	}
	return fmt.Sprintf("%s, limit %d", s, rules.MaxProbes)
}
