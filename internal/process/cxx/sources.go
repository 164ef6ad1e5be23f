package cxx

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/process"
	"github.com/tourney/tourney/internal/process/cppfacts"
)

// An object is a compiled source.
type object struct {
	path   string
	repair *cppfacts.Finding // what it needed to compile, if anything
	shared bool              // it holds nothing of the folder's
}

// The compiler leaves two files beside an object: the names of all that it has
// read, as a rule for make, and for an inspected build the assembly.
func rulesOf(object string) string    { return strings.TrimSuffix(object, ".o") + ".d" }
func assemblyOf(object string) string { return strings.TrimSuffix(object, ".o") + ".s" }

var (
	ruleWord   = regexp.MustCompile(`(?:\\.|[^\s\\])+`)
	ruleEscape = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// describe says what went into the objects that were linked.
func (b *build) describe(linked []object) (sources cppfacts.Sources, err error) {
	repaired := func(kind, what string) {
		// A header that lacks an #include needs the repair in every source that includes it. Only
		// the first is reported.
		if kind != "includes" ||
			!slices.ContainsFunc(sources.Repairs, func(f cppfacts.Finding) bool { return f.Kind == kind }) {
			sources.Repairs = addFinding(sources.Repairs, cppfacts.Finding{Kind: kind, What: what})
		}
	}
	in := inspection{folder: b.folder, class: b.class}
	for _, o := range linked {
		if o.shared {
			continue
		}
		if o.repair != nil {
			repaired(o.repair.Kind, o.repair.What)
		}
		rule, err := os.ReadFile(rulesOf(o.path))
		if err != nil {
			return sources, process.Trouble(err)
		}
		for _, word := range ruleWord.FindAllString(string(rule), -1) {
			path := filepath.Clean(ruleEscape.Replace(word))
			if name := b.folder.ownFile(path, b.dir()); name != "" {
				sources.Files = append(sources.Files, name)
				if b.folder.utf16[name] {
					repaired("encoding", name+" was converted from UTF-16")
				}
			} else if name := filepath.Base(path); filepath.Dir(path) == filepath.Join(b.scratch, aliasDir) {
				repaired("file-name", aliasRepair(name, b.folder.findIncluded(name)))
			}
		}
		if b.compiler.Inspect && b.class != "" {
			if err := in.read(o.path, b.dir()); err != nil {
				return sources, err
			}
		}
	}
	slices.Sort(sources.Files)
	sources.Files, sources.Findings = slices.Compact(sources.Files), in.findings
	return sources, nil
}

func aliasRepair(included, actual string) string {
	if actual == "" {
		return fmt.Sprintf("the missing %s was taken as empty", included)
	}
	return fmt.Sprintf("#include %q was taken to mean %s", included, actual)
}

// Join adds to s the files, repairs and findings of another program that was built from the same
// folder.
func Join(s *cppfacts.Sources, more cppfacts.Sources) {
	s.Files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Files, more.Files))))
	for _, f := range more.Repairs {
		s.Repairs = addFinding(s.Repairs, f)
	}
	for _, f := range more.Findings {
		s.Findings = addFinding(s.Findings, f)
	}
	s.Main, s.Sanitizers = cmp.Or(s.Main, more.Main), cmp.Or(s.Sanitizers, more.Sanitizers)
}
