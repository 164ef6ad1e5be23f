package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/text/option"

	"github.com/tourney/tourney/harness/describe"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
	"github.com/tourney/tourney/internal/process/cmdline"
)

// heading says what was played, and warns if the run is only a shard or was interrupted.
func (v view) heading() document.Document {
	return document.Document{document.Title(v.title()), document.Paragraph(v.conditions()),
		document.Warning(v.shortfall())}
}

func (v view) title() string {
	what := document.Count(v.items, v.noun())
	switch {
	case v.Coverage.Sample > 0:
		what = "a sample of " + what
	case v.complete() && v.items > 1:
		what = v.layout.all + what
	}
	if !v.complete() {
		what = "part of " + what
	}
	return v.layout.title(v, what)
}

func (v view) conditions() string { return describe.Conditions(v.Run) }

func (v view) rules() string { return describe.Rules(v.Tournament.Rules) }

// shortfall returns a warning for a shard or a partial run, and otherwise nothing.
func (v view) shortfall() string {
	switch c := v.Coverage; c.Extent {
	case record.Partial:
		return v.style.Sprintf("This run is partial: it was interrupted. "+
			"Each entrant's figures cover only the %ss that it reached, so nobody is ranked. "+
			"If the run had %v, the same command with %v finishes it.",
			v.noun(), option.Named("out"), option.Named("resume"))
	case record.Shard:
		return fmt.Sprintf("This is only shard %d of %d, so its figures are partial and nobody is ranked. "+
			"Join all shards with tourney merge.", c.Shard, c.Shards)
	}
	return ""
}

// coverage names the run's extent in a word or two, for a program to filter on.
func (v view) coverage() string {
	if c := v.Coverage; c.Extent == record.Shard {
		return fmt.Sprintf("shard %d/%d", c.Shard, c.Shards)
	}
	return string(v.Coverage.Extent)
}

// provenance says which command, build and machine made the run.
func (v view) provenance() document.Document {
	if v.brief {
		return nil
	}
	m := v.Machine
	machine := fmt.Sprintf("%s/%s, %s", m.OS, m.Arch, document.Count(m.Cores, "core"))
	machine = mark(m.CPU != "", m.CPU+", ") + machine
	how := document.Count(v.Jobs, "job")
	if v.Kernel != "" {
		how += ", " + v.Kernel + " kernel"
	}
	elsewhere := slices.ContainsFunc(v.Entrants, func(e record.Entrant) bool { return e.TimedElsewhere })
	otherBuild := slices.ContainsFunc(v.Entrants, func(e record.Entrant) bool { return v.ConditionsOf(&e).OtherBuild })
	facts := document.List{
		"Started: " + v.started(),
		"Machine: " + machine + "; " + how + exception(elsewhere),
		"Build: tourney " + v.version() + ", " + v.Build.Go + exception(otherBuild),
		"Words: sha256 " + v.Words.SHA256,
	}
	if t := v.Tournament; t != nil && t.ProbeList != nil {
		facts = append(facts, "Probe list: sha256 "+t.ProbeList.SHA256)
	}
	return document.Document{document.Heading("About this run"), document.Code(cmdline.Quote(v.Command...)), facts}
}

// exception returns the words that qualify a fact about the run, if that fact is
// untrue of some entrant that was merged in from another run.
func exception(applies bool) string { return mark(applies, ", except where a note says otherwise") }

func (v view) started() string { return v.Started.UTC().Format("2006-01-02 15:04:05 UTC") }

// version returns the build's version, and adds its revision unless the version contains that already.
func (v view) version() string {
	revision := fmt.Sprintf("%.12s", v.Build.Revision)
	if strings.Contains(v.Build.Version, revision) {
		return v.Build.Version
	}
	return v.Build.Version + " " + revision
}
