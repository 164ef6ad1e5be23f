package record

// This file alone decides whether two runs belong together.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A purpose is a reason to hold two runs against each other.
type purpose uint8

const (
	comparing purpose = 1 << iota // their entrants, or ranking them together
	joining                       // as shards of one run, once they can be compared
	resuming                      // the one by the other
	timing                        // comparing their times
)

// A setting is one thing that two runs may have to agree in.
type setting struct {
	name  string // as in "they differ in their NAME"
	other string // as in "it is of OTHER"

	// shown is the value for a reader, or empty if the run does not tell. Where
	// it is cut short, id tells values apart.
	shown, id string
}

// settings returns the settings of r that matter for p. One that decides which
// others there are, as the kind and the lineup do, comes before them.
func (r *Run) settings(p purpose) (settings []setting) {
	add := func(matters purpose, name, other, shown string, id ...string) {
		if matters&p != 0 {
			settings = append(settings, setting{name, other, shown, strings.Join(id, "\n")})
		}
	}
	const task = comparing | resuming
	const oneRun = joining | resuming

	add(task, "kind", "another kind of run", string(r.Kind))
	list := map[Kind]string{KindTournament: "word list", KindCrossword: "dictionary"}[r.Kind]
	add(comparing, list, "", fmt.Sprintf("%d words (sha256 %.8s)", r.Words.Count, r.Words.SHA256), r.Words.SHA256)
	add(resuming, "", "another word list", fmt.Sprintf("sha256 %.12s", r.Words.SHA256), r.Words.SHA256)
	if t := r.Tournament; t != nil {
		for _, rule := range t.Rules.values() {
			add(task, "rules", "other rules", rule.String(), fmt.Sprint(rule.value))
		}
	}

	var names []string
	for _, e := range r.Entrants {
		names = append(names, strconv.Quote(e.Name))
	}
	add(joining, "number of shards", "", strconv.Itoa(r.Coverage.Shards))
	add(oneRun, "entrants", "other entrants", strings.Join(names, " "))
	add(oneRun, "seed", "another seed", fmt.Sprintf("--seed %d", r.Seed))
	add(task, "sample", "another sample", r.describeSample())
	if t := r.Tournament; t != nil {
		add(comparing, "secrets", "", fmt.Sprintf("one set of %d", len(t.Secrets)), t.Secrets...)
	}
	if c := r.Crossword; c != nil {
		add(comparing, "puzzles", "", fmt.Sprintf("%d files (sha256 %.8s)", len(c.Puzzles), c.SHA256), c.SHA256)
		add(resuming, "", "other puzzles", fmt.Sprintf("sha256 %.12s", c.SHA256), c.SHA256)
	}
	add(resuming, "", "another shard", fmt.Sprintf("--shard %d/%d", max(r.Coverage.Shard, 1), max(r.Coverage.Shards, 1)))
	add(resuming, "", "other rounds", r.describeRepeat())
	add(oneRun, "flags", "other flags", fmt.Sprintf("--keep-going=%t", r.KeepGoing))
	add(oneRun, "flags", "other flags", r.describeConfined())
	add(oneRun, "flags", "other flags", r.describeSandbox())
	add(joining, "budgets", "", r.Budgets.describe(), fmt.Sprint(r.Budgets))
	add(resuming, "", "other budgets", r.Budgets.flags(), fmt.Sprint(r.Budgets))
	add(joining, "build of tourney", "", cmp.Or(strings.TrimSpace(r.Build.Version+" "+r.Build.Revision), "unknown"))
	for _, e := range r.Entrants {
		typed := fmt.Sprintf("--%s %q", e.Origin.Flag, e.Origin.Spec)
		add(resuming, "", "other entrants", fmt.Sprintf("%q was %s", e.Name, typed))
		add(resuming, "", fmt.Sprintf("other sources, as those of entrant %q have changed since", e.Name),
			fmt.Sprintf("sha256 %.12s", e.Origin.SHA256), e.Origin.SHA256)
		if e.Origin.SHA256 != "" {
			// For shards the contents count, wherever a node keeps them.
			typed = fmt.Sprintf("sha256 %.8s", e.Origin.SHA256)
		}
		add(joining, fmt.Sprintf("entrant %q", e.Name), "", typed, e.Origin.SHA256)
	}

	m := r.Machine
	add(timing, "machine", "", strings.TrimSpace(fmt.Sprintf("%s %s/%s with %d cores", m.CPU, m.OS, m.Arch, m.Cores)))
	add(timing, "kernel", "", "--kernel "+r.Kernel)
	add(timing, "jobs", "", fmt.Sprintf("--jobs %d", r.Jobs))
	return settings
}

// firstDifference returns the first setting that matters for p and in which two
// runs disagree, as each of them has it.
func firstDifference(a, b *Run, p purpose) (ours, theirs setting, found bool) {
	others := b.settings(p)
	for i, ours := range a.settings(p) {
		if theirs := others[i]; ours != theirs && ours.shown != "" && theirs.shown != "" {
			return ours, theirs, true
		}
	}
	return ours, theirs, false
}

// differ returns an error unless a and b agree in all that matters for p.
func differ(a, b File, p purpose) error {
	if ours, theirs, found := firstDifference(a.Run, b.Run, p); found {
		return fmt.Errorf("%s and %s differ in their %s: %s against %s", a.Name, b.Name, ours.name, ours.shown, theirs.shown)
	}
	for i := 0; p == joining && i < len(a.Run.Entrants); i++ {
		// The executables may differ, since each node has an interpreter of its own.
		if file := a.Run.Entrants[i].Origin.otherFile(b.Run.Entrants[i].Origin); file != "" {
			return fmt.Errorf("%s and %s differ in the file %s of entrant %q", a.Name, b.Name, file, a.Run.Entrants[i].Name)
		}
	}
	return nil
}

// otherFile returns the first file that both origins name with different contents, or "".
func (o Origin) otherFile(other Origin) string {
	for _, path := range slices.Sorted(maps.Keys(o.Files)) {
		if sum, named := other.Files[path]; named && sum != o.Files[path] {
			return path
		}
	}
	return ""
}

// SamePrograms returns an error unless each entrant of r is the program that it
// was in an earlier run, which r [Run.Resumes]. What either has no hash of passes.
func (r *Run) SamePrograms(earlier *Run) error {
	for i, e := range r.Entrants {
		then := earlier.Entrants[i].Origin
		changed := e.Origin.otherFile(then)
		if changed == "" && then.Executable != "" && e.Origin.Executable != "" && then.Executable != e.Origin.Executable {
			changed = "its executable"
		}
		if changed != "" {
			return fmt.Errorf("entrant %q is another program now, since %s has changed", e.Name, changed)
		}
	}
	return nil
}

// Comparable returns an error unless the entrants of a and b had the same
// task: the same word list, the same rules, and the same secrets or puzzles.
func Comparable(a, b File) error { return differ(a, b, comparing) }

// SamePlatform returns an error unless a and b were timed on the same kind of
// machine, with the same kernel and number of jobs.
func SamePlatform(a, b File) error { return differ(a, b, timing) }

// Resumes returns an error unless r is the same run as an earlier one, so that
// it can take over its results. The number of jobs and the kernel may differ,
// since they change no result.
func (r *Run) Resumes(earlier *Run) error {
	if then, now, found := firstDifference(earlier, r, resuming); found {
		return fmt.Errorf("it is of %s (then %s; now %s)", then.other, then.shown, strings.Replace(now.shown, `" was --`, `" is --`, 1))
	}
	return nil
}

// describeConfined returns the flag behind r.Confined, or "" if the record does not tell.
func (r *Run) describeConfined() string {
	flags := map[string]string{ConfinedCPP: "no --sandbox", ConfinedAll: "--sandbox", ConfinedNone: "--sandbox=false"}
	return cmp.Or(flags[r.Confined], r.Confined)
}

// describeSandbox returns what can be held against a run that lacks Confined. Under
// the default it returns "", which agrees with any run, unless an --exec entrant is
// left unconfined. The same command once confined C++ under grade, but not under run.
func (r *Run) describeSandbox() string {
	isCommand := func(e Entrant) bool { return e.Origin.Flag == "exec" }
	if r.Confined == ConfinedCPP && !slices.ContainsFunc(r.Entrants, isCommand) {
		return ""
	}
	return fmt.Sprintf("--sandbox=%t", r.Sandbox)
}

func (r *Run) describeSample() string {
	if r.Coverage.Sample == 0 {
		return "no sample"
	}
	return fmt.Sprintf("--sample %d --seed %d", r.Coverage.Sample, r.Seed)
}

// describeRepeat returns "" if the record does not tell, as happens when it has
// no Repeat and all its entrants have failed.
func (r *Run) describeRepeat() string {
	var shown int
	if i := slices.IndexFunc(r.Entrants, func(e Entrant) bool { return e.Verdict == OK && len(e.Rounds) > 0 }); i >= 0 {
		shown = len(r.Entrants[i].Rounds)
	}
	if n := cmp.Or(r.Repeat, shown); n > 0 {
		return fmt.Sprint("--repeat ", n)
	}
	return ""
}

// platform describes all that r's times depend on, apart from its entrants.
func (r *Run) platform() string {
	var parts []string
	for _, s := range r.settings(timing) {
		if s.name != "kernel" || r.Kernel != "" {
			parts = append(parts, s.shown)
		}
	}
	return strings.Join(parts, ", ")
}

func (b Budgets) flags() string {
	return fmt.Sprintf("--setup-budget %gs --call-budget %gs --entrant-timeout %gs --memory-limit %d",
		b.SetupSeconds, b.CallSeconds, b.EntrantSeconds, b.MemoryBytes)
}

func (b Budgets) describe() string {
	s := fmt.Sprintf("%g s for set-up and %g s a call", b.SetupSeconds, b.CallSeconds)
	if b.EntrantSeconds > 0 {
		s += fmt.Sprintf(", %g s in all", b.EntrantSeconds)
	}
	if b.MemoryBytes > 0 {
		s += fmt.Sprintf(", %g MiB", float64(b.MemoryBytes)/(1<<20))
	}
	return s
}
