package record

// This file decides whether two runs belong together. It lists a run's settings, each
// with the purposes for which it matters, and looks for the first in which two runs differ.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/internal/text/option"
)

// A purpose is a reason to hold two runs against each other. Purposes are bits, so a
// setting can matter for several.
type purpose uint8

const (
	comparing purpose = 1 << iota // to compare their entrants, or to rank them together
	joining                       // to join them as shards of one run; they must also be fit for comparing
	resuming                      // to continue one of them by the other
	timing                        // to compare their times
)

// A setting is one thing that two runs may have to agree in.
type setting struct {
	matters purpose
	name    string // as in "they differ in their NAME"
	other   string // as in "it is of OTHER", when a run cannot be resumed

	// shown is the value for a message: a string, an [option.Ref], an [option.Phrase] or an
	// [entered]. It is nil if the run does not tell, and then the setting agrees with any other.
	shown any
	// id tells values apart that look the same because shown is cut short.
	id string
}

// An entered is the value of the setting that says what an entrant's name stands for.
type entered struct {
	name string
	as   option.Ref
}

// settings returns the settings of r that matter for p. Two runs are compared setting by
// setting, in this order. So the kind and the names of the entrants, which decide what
// other settings there are, come before those others.
func (r *Run) settings(p purpose) (settings []setting) {
	add := func(matters purpose, name, other string, shown any, id ...string) {
		settings = append(settings, setting{matters, name, other, shown, strings.Join(id, "")})
	}
	const sameTask = comparing | resuming
	const sameRun = joining | resuming

	add(sameTask, "kind", "another kind of run", string(r.Kind))
	words := r.Words
	add(comparing, r.Kind.Nouns().Words, "",
		fmt.Sprintf("%d words (sha256 %.8s)", words.Count, words.SHA256), words.SHA256)
	add(resuming, "", "another word list", fmt.Sprintf("sha256 %.12s", words.SHA256), words.SHA256)
	task := r.task()
	if task != nil && p&sameTask != 0 {
		settings = append(settings, task.ruleSettings()...)
	}

	var names []string
	for _, e := range r.Entrants {
		names = append(names, strconv.Quote(e.Name))
	}
	add(joining, "number of shards", "", strconv.Itoa(r.Coverage.Shards))
	add(sameRun, "entrants", "other entrants", strings.Join(names, " "))
	add(sameRun, "seed", "another seed", option.Set("seed", r.Seed))
	add(sameTask, "sample", "another sample", r.describeSample())
	if task != nil && p&sameTask != 0 {
		settings = append(settings, task.itemSettings()...)
	}
	shard := fmt.Sprintf("%d/%d", max(r.Coverage.Shard, 1), max(r.Coverage.Shards, 1))
	add(resuming, "", "another shard", option.Set("shard", shard))
	add(resuming, "", "other rounds", r.describeRepeat())
	add(sameRun, "flags", "other flags", option.Set("keep-going", r.KeepGoing))
	add(sameRun, "flags", "other flags", r.describeConfined())
	add(sameRun, "flags", "other flags", r.describeSandbox())
	add(joining, "budgets", "", r.Budgets.describe(), fmt.Sprint(r.Budgets))
	add(resuming, "", "other budgets", r.Budgets.options(), fmt.Sprint(r.Budgets))
	add(joining, "build of tourney", "", cmp.Or(strings.TrimSpace(r.Build.Version+" "+r.Build.Revision), "unknown"))
	for _, e := range r.Entrants {
		typed := option.Set(e.Origin.Flag, strconv.Quote(e.Origin.Spec))
		add(resuming, "", "other entrants", entered{e.Name, typed})
		add(resuming, "", fmt.Sprintf("other sources, as those of entrant %q have changed since", e.Name),
			fmt.Sprintf("sha256 %.12s", e.Origin.SHA256), e.Origin.SHA256)
		var identity any = typed
		if e.Origin.SHA256 != "" {
			// Shards may run on machines that keep the same sources in different folders.
			identity = fmt.Sprintf("sha256 %.8s", e.Origin.SHA256)
		}
		add(joining, fmt.Sprintf("entrant %q", e.Name), "", identity, e.Origin.SHA256)
	}

	add(timing, "machine", "", r.Machine.describe())
	add(timing, "kernel", "", option.Set("kernel", r.Kernel))
	add(timing, "jobs", "", option.Set("jobs", r.Jobs))
	return slices.DeleteFunc(settings, func(s setting) bool { return s.matters&p == 0 })
}

// value returns a string that is equal for two settings exactly if their values are.
func (s setting) value() string { return fmt.Sprintln(s.shown, s.id) }

// firstDifference returns the first setting that matters for p and in which two
// runs disagree, as each of them has it.
func firstDifference(a, b *Run, p purpose) (ours, theirs setting, found bool) {
	others := b.settings(p)
	for i, ours := range a.settings(p) {
		if theirs := others[i]; ours.shown != nil && theirs.shown != nil && ours.value() != theirs.value() {
			return ours, theirs, true
		}
	}
	return ours, theirs, false
}

// TaskID returns a digest that two runs share exactly if they are [Comparable]. With it,
// runs can be sorted into groups without keeping any of them in memory.
func (r *Run) TaskID() [sha256.Size]byte {
	var values []byte
	for _, s := range r.settings(comparing) {
		values = append(values, s.value()...)
	}
	return sha256.Sum256(values)
}

// differ returns an error unless a and b agree in all that matters for p.
func differ(a, b File, p purpose) error {
	if ours, theirs, found := firstDifference(a.Run, b.Run, p); found {
		return option.Errorf("%s and %s differ in their %s: %v against %v",
			a.Name, b.Name, ours.name, ours.shown, theirs.shown)
	}
	for i := 0; p == joining && i < len(a.Run.Entrants); i++ {
		// The executables may differ, since each node has an interpreter of its own.
		if file := a.Run.Entrants[i].Origin.otherFile(b.Run.Entrants[i].Origin); file != "" {
			return fmt.Errorf("%s and %s differ in the file %s of entrant %q", a.Name, b.Name, file,
				a.Run.Entrants[i].Name)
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

// SamePrograms returns an error if the executable or a file of some entrant has changed since an
// earlier run. The two runs must have passed [Run.Resumes]. A file is compared only if both runs
// have its hash.
func (r *Run) SamePrograms(earlier *Run) error {
	for i, e := range r.Entrants {
		then := earlier.Entrants[i].Origin
		changed := e.Origin.otherFile(then)
		if changed == "" && then.Executable != "" && e.Origin.Executable != "" &&
			then.Executable != e.Origin.Executable {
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
	then, now, found := firstDifference(earlier, r, resuming)
	if !found {
		return nil
	}
	if was, ok := then.shown.(entered); ok {
		is := now.shown.(entered)
		return option.Errorf("it is of %s (then %q was %v; now %q is %v)", then.other, was.name, was.as, is.name, is.as)
	}
	return option.Errorf("it is of %s (then %v; now %v)", then.other, then.shown, now.shown)
}

// describeConfined returns the option that led to r.Confined, or nil if the record does not tell.
func (r *Run) describeConfined() any {
	switch r.Confined {
	case "":
		return nil
	case ConfinedCPP:
		return option.Phrasef("no %v", option.Named("sandbox"))
	case ConfinedAll:
		return option.Named("sandbox")
	case ConfinedNone:
		return option.Set("sandbox", false)
	}
	return r.Confined
}

// describeSandbox returns r.Sandbox as a setting. That is all that a run of an early
// release tells, since it has no Confined.
//
// A run that confined only C++, as is the default, should resume such an early run
// whatever its Sandbox says: the same command line once confined C++ when it graded, and
// not when it ran a tournament. So the result is then nil, which agrees with any run. The
// exception is a run with a command among its entrants, since that command is unconfined.
func (r *Run) describeSandbox() any {
	isCommand := func(e Entrant) bool { return e.Origin.Flag == "exec" }
	if r.Confined == ConfinedCPP && !slices.ContainsFunc(r.Entrants, isCommand) {
		return nil
	}
	return option.Set("sandbox", r.Sandbox)
}

func (r *Run) describeSample() any {
	if r.Coverage.Sample == 0 {
		return "no sample"
	}
	return option.Phrasef("%v %v", option.Set("sample", r.Coverage.Sample), option.Set("seed", r.Seed))
}

// describeRepeat returns the number of rounds as a setting. In a record without Repeat,
// it counts the rounds of an entrant that did not fail. If there is none, it returns nil.
func (r *Run) describeRepeat() any {
	var counted int
	if i := slices.IndexFunc(r.Entrants, func(e Entrant) bool { return e.Verdict == OK && len(e.Rounds) > 0 }); i >= 0 {
		counted = len(r.Entrants[i].Rounds)
	}
	if n := cmp.Or(r.Repeat, counted); n > 0 {
		return option.Set("repeat", n)
	}
	return nil
}

// platform describes all that r's times depend on, apart from its entrants. The text
// goes into the notes of merged run files, so it keeps the wording that stored files have.
func (r *Run) platform() string {
	s := r.Machine.describe()
	if r.Kernel != "" {
		s += ", --kernel " + r.Kernel
	}
	return fmt.Sprintf("%s, --jobs %d", s, r.Jobs)
}

func (m Machine) describe() string {
	return strings.TrimSpace(fmt.Sprintf("%s %s/%s with %d cores", m.CPU, m.OS, m.Arch, m.Cores))
}

// options returns the budgets as the options that set them.
func (b Budgets) options() option.Phrase {
	seconds := func(name string, s float64) option.Ref { return option.Set(name, fmt.Sprintf("%gs", s)) }
	return option.Phrasef("%v %v %v %v", seconds("setup-budget", b.SetupSeconds), seconds("call-budget", b.CallSeconds),
		seconds("entrant-timeout", b.EntrantSeconds), option.Set("memory-limit", b.MemoryBytes))
}

func (b Budgets) describe() string {
	s := fmt.Sprintf(callBudgetsFormat, b.SetupSeconds, b.CallSeconds)
	if b.EntrantSeconds > 0 {
		s += fmt.Sprintf(", %g s in all", b.EntrantSeconds)
	}
	if b.MemoryBytes > 0 {
		s += fmt.Sprintf(", %g MiB", float64(b.MemoryBytes)/(1<<20))
	}
	return s
}
