package intake

// This file works out whose each file of a download is, from the way in which course systems
// arrange them.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/text/option"

	"go.yaml.in/yaml/v3"

	"github.com/tourney/tourney/internal/process/cpptext"
	"github.com/tourney/tourney/internal/text"
)

// The files by which Gradescope and Submitty describe a download.
const (
	gradescopeRoster = "submission_metadata.yml"
	submittySettings = "user_assignment_settings.json"
)

// divide returns each submission's files, and those that are nobody's.
func (l *listing) divide(o Options) (piles []*pile, unowned []*handIn, err error) {
	for _, e := range l.handIns {
		e.Own = e.Path
	}
	if o.One {
		p := newPile(Student{Name: l.name})
		p.handIns = l.handIns
		p.keepActiveVersion()
		return []*pile{p}, nil, nil
	}
	for l.unwrap(o.Classes) {
	}

	roster, err := l.readRoster()
	if err != nil {
		return nil, nil, err
	}
	byKey := make(map[string]*pile)
	maps.Copy(byKey, roster)
	for _, e := range l.handIns {
		key, student, late := e.claim()
		if key == "" {
			if e.Reason == "" {
				e.refuse("is in no student's folder or archive")
			}
			unowned = append(unowned, e)
			continue
		}
		if byKey[key] == nil {
			byKey[key] = newPile(student)
		}
		p := byKey[key]
		p.handIns, p.Late = append(p.handIns, e), p.Late || late
	}

	// Loose sources beside folders such as "Debug" are one student's project.
	if i := slices.IndexFunc(unowned, func(e *handIn) bool {
		return cpptext.IsSource(e.Own) &&
			!clutter.MatchString(e.Path)
	}); i >= 0 &&
		!slices.ContainsFunc(l.handIns, func(e *handIn) bool {
			return e.Reason == "" &&
				(cpptext.IsCode(e.Own) || isArchive(e.Own))
		}) {
		return nil, nil, option.Errorf("%s holds %s, but no student's folder or zip with C++; "+
			"to grade it as one student's, add %v", l.path, unowned[i].Own, option.Named("one"))
	}
	if len(byKey) == 0 {
		return nil, nil, fmt.Errorf(
			"%s holds no submissions: there must be a folder or a zip for each student, or Canvas's files", l.path)
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		byKey[key].keepActiveVersion()
		piles = append(piles, byKey[key])
	}
	return piles, unowned, nil
}

// checkLoneSubmission is for a download that seems to hold one submission. It returns an error
// if that submission looks like a whole class inside one more folder or zip. Grading it as one
// student would leave all others without a grade.
func checkLoneSubmission(download string, s *Submission) error {
	canvasFiles := 0
	for _, f := range s.Files {
		if canvasName.MatchString(path.Base(f.Own)) {
			canvasFiles++
		}
	}
	if canvasFiles > 1 ||
		slices.ContainsFunc(s.Notes, func(note string) bool { return strings.Contains(note, rivalProjects) }) {
		return option.Errorf("%s holds just one submission, %q, and that has several projects; "+
			"name the folder or zip that has one for each student, or add %v", download, s.Name, option.Named("one"))
	}
	return nil
}

func newPile(students ...Student) *pile {
	return &pile{Submission: &Submission{Students: students}}
}

// claim says whose a file is. It returns a key that is the same for all files of that student,
// or "" if the file is nobody's. It also cuts e.Own down to the path that the student gave the
// file.
func (e *handIn) claim() (key string, student Student, late bool) {
	top, rest, inFolder := strings.Cut(e.Own, "/")
	if inFolder = inFolder || e.emptyDir; inFolder {
		top += "/"
	}
	name := strings.TrimSuffix(top, "/")
	switch f := parseCanvas(name); {
	case clutter.MatchString(top) || !fs.ValidPath(e.Own):
		return "", student, false
	case f != nil && !inFolder:
		e.Own, e.upload = f.own, f.upload
		return f.student.Name + "/" + f.student.ID, f.student, f.late
	case inFolder:
		e.Own = cmp.Or(rest, name)
	case isArchive(name):
		name = trimExtension(name)
	default:
		return "", student, false
	}
	return name, Student{Name: name}, false
}

// unwrap deals with a download whose files all lie in one folder, the wrapper. If that folder
// holds a class, and not a single student's work, it takes the wrapper off all paths. It
// reports whether it did.
func (l *listing) unwrap(classes []string) bool {
	wrapper := ""
	for _, e := range l.handIns {
		switch top, _, ok := strings.Cut(e.Own, "/"); {
		case clutter.MatchString(e.Own) || !fs.ValidPath(e.Own):
		case !ok && !cpptext.IsCode(top) && !isArchive(top) && top != gradescopeRoster && !canvasName.MatchString(top):
			// Notes beside the folder make no difference.
		case !ok || wrapper != "" && top != wrapper:
			return false
		default:
			wrapper = top
		}
	}

	// Zipping a folder gives a zip of its name, with the folder inside.
	isClass := l.zipped && wrapper == l.name
	// One student may keep sources in one subfolder and headers in another. Two subfolders
	// with sources, or two with headers, mean two students.
	withSource, withHeader := make(map[string]bool), make(map[string]bool)
	for _, e := range l.handIns {
		inner, ok := strings.CutPrefix(e.Own, wrapper+"/")
		switch top, rest, deeper := strings.Cut(inner, "/"); {
		case !ok || e.Reason != "":
		case inner == gradescopeRoster || rest == submittySettings || !deeper && canvasName.MatchString(inner):
			isClass = true
		case inner == submittySettings || !deeper && cpptext.IsCode(inner):
			return false
		case isArchive(inner):
			withSource[trimExtension(top)], withHeader[trimExtension(top)] = true, true
		case cpptext.IsSource(inner) && (classes == nil || isClassFile(inner, classes[0])):
			withSource[top] = true
		case cpptext.IsHeader(inner) && classes != nil && isClassFile(inner, classes[0]):
			withHeader[top] = true
		}
	}
	if wrapper == "" || !isClass && len(withSource) < 2 && len(withHeader) < 2 {
		return false
	}
	for _, e := range l.handIns {
		e.Own = strings.TrimPrefix(e.Own, wrapper+"/")
	}
	l.name = ""
	return true
}

// readRoster returns an empty pile for each folder that Gradescope's roster
// names, or nil if the download has none.
func (l *listing) readRoster() (map[string]*pile, error) {
	i := slices.IndexFunc(l.handIns, func(e *handIn) bool { return e.Own == gradescopeRoster })
	if i < 0 {
		return nil, nil
	}
	var roster map[string]struct {
		Submitters []struct {
			Name  string `yaml:":name"`
			ID    string `yaml:":sid"`
			Email string `yaml:":email"`
		} `yaml:":submitters"`
	}
	if err := l.handIns[i].decode(&roster, yaml.Unmarshal); err != nil {
		return nil, err
	}
	l.handIns[i].Reason = "gives the students' names"

	piles := make(map[string]*pile)
	for folder, submission := range roster {
		var students []Student
		for _, s := range submission.Submitters {
			students = append(students,
				Student{Name: cmp.Or(strings.TrimSpace(s.Name), s.Email, folder), ID: s.ID, Email: s.Email})
		}
		if students != nil {
			piles[folder] = newPile(students...)
		}
	}
	return piles, nil
}

// decode reads a file that describes the download.
func (e *handIn) decode(into any, unmarshal func([]byte, any) error) error {
	if e.Reason != "" {
		return fmt.Errorf("%s %s", e.Path, e.Reason)
	}
	r, err := e.open()
	if err != nil {
		return fmt.Errorf("%s: %w", e.Path, err)
	}
	defer r.Close()
	text, err := text.Read(e.Path, r, text.Options{})
	if err != nil {
		return err
	}
	if err := unmarshal([]byte(text), into); err != nil {
		return fmt.Errorf("%s: %w", e.Path, err)
	}
	return nil
}

// keepActiveVersion sets aside all of a Submitty user's numbered folders but
// the one that the user has chosen, which need not be the last.
func (p *pile) keepActiveVersion() {
	i := slices.IndexFunc(p.handIns, func(e *handIn) bool { return e.Own == submittySettings })
	if i < 0 {
		return
	}
	var settings struct {
		Active *json.Number `json:"active_version"`
	}
	if err := p.handIns[i].decode(&settings, json.Unmarshal); err != nil || settings.Active == nil {
		p.handIns[i].refuse("names no active version")
		p.Notes = append(p.Notes, submittySettings+" names no active version, so the last one counts")
		return
	}
	p.handIns[i].Reason = "names the active version"
	active := settings.Active.String()
	if active == "0" {
		p.Problem = "the submission was cancelled: no version is active"
	}
	for _, e := range p.handIns {
		if version, _, ok := strings.Cut(e.Own, "/"); ok && version != active && !e.emptyDir {
			e.Reason = "is not in the active version, " + active
		}
	}
}
