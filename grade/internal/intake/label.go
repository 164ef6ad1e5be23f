package intake

// This file reads the names that Moodle, Blackboard and Canvas give to students' files.

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// A System is a course system from which a download can come.
type System string

// The systems that tell more of a student than a folder's name does.
const (
	Blackboard System = "Blackboard"
	Canvas     System = "Canvas"
	Gradescope System = "Gradescope"
	Moodle     System = "Moodle"
)

// namings lists how each system names the files or folders at the top of a download. The first
// pattern that matches counts, and its groups fill a [label].
var namings = []struct {
	system  System
	pattern *regexp.Regexp
}{
	// "Full Name_41_assignsubmission_file_", as a folder or as the start of a file's name. The
	// default group has no number. See Moodle's mod/assign/classes/downloader.php.
	{Moodle, regexp.MustCompile(`^(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z\d]+(?:_(?P<own>.*))?$`)},

	// "Title_user_attempt_2025-03-01-09-30-00_Player.h", and a .txt for each attempt. The name
	// still has the assignment's title, which dropTitle takes off.
	{Blackboard, regexp.MustCompile(`^(?P<name>.+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|\.txt)$`)},

	// A quiz gives "name101_question_777_5000_Player.h". No number in the name follows an
	// underscore. See Canvas's app/models/quizzes/quiz_submission_zipper.rb.
	{Canvas, regexp.MustCompile(
		`^(?P<name>(?:_*[^_\d]\d*?)*?_*)(?P<id>\d+)_question_\d+_(?P<upload>\d+)_(?P<own>.+)$`)},

	// An assignment gives "name_[LATE_]101_5000_Player.h", and anonymous grading has anon_ID for
	// the name and the user. A name may end in a short number, as "team_2" does. Older releases
	// write "-late". See Canvas's lib/content_zipper.rb.
	{Canvas, regexp.MustCompile(`^(?:(?P<late>LATE_)?(?P<name>anon_[[:alnum:]]+)|` +
		`(?P<name>.*?(?:_\d\d?)?)(?P<late>[_-](?i:late))?_(?P<id>\d+))_` +
		`(?:(?P<upload>\d+)_(?P<own>.+)|(?P<own>(?:text|link)\.html))$`)},
}

// A label is what the name of a file or folder at the top of a download tells.
type label struct {
	student Student
	late    bool
	upload  int    // Canvas's number of the file; a later one is larger
	attempt string // the time of Blackboard's attempt; a later one sorts later
	own     string // the name that the student gave it, if there is one
}

// key is the same for all labels of one student, and differs between students.
func (l *label) key() string {
	if l.student.System == "" {
		return l.student.Name
	}
	return l.student.Name + "/" + l.student.ID
}

// parseLabel returns nil if no course system has made the name. Canvas makes no folders, and its
// pattern is loose enough to match ordinary ones, so it is tried only for files.
func parseLabel(name string, isFolder bool) *label {
	for _, naming := range namings {
		match := naming.pattern.FindStringSubmatch(name)
		if match == nil || isFolder && naming.system == Canvas {
			continue
		}
		part := make(map[string]string)
		for i, group := range naming.pattern.SubexpNames() {
			part[group] += match[i]
		}
		upload, _ := strconv.Atoi(part["upload"]) // 0 if there is none
		return &label{
			student: Student{Name: part["name"], ID: part["id"], System: naming.system},
			late:    part["late"] != "", upload: upload, attempt: part["attempt"], own: part["own"],
		}
	}
	return nil
}

// top returns the file or folder at the top of the download that holds e, and e's path below it.
func (e *handIn) top() (name, rest string, isFolder bool) {
	name, rest, isFolder = strings.Cut(e.Own, "/")
	return name, rest, isFolder || e.emptyDir
}

// readLabels returns the labels of the files and folders at the top of a download, by name.
func readLabels(handIns []*handIn) map[string]*label {
	type upload struct {
		key    string
		number int
	}
	labels, owns, shared := make(map[string]*label), make(map[upload]string), make(map[upload]bool)
	for _, e := range handIns {
		name, _, isFolder := e.top()
		if l := parseLabel(name, isFolder); l != nil && !clutter.MatchString(name) {
			u := upload{l.key(), l.upload}
			shared[u] = shared[u] || l.upload != 0 && cmp.Or(owns[u], l.own) != l.own
			labels[name], owns[u] = l, l.own
		}
	}
	// Canvas gives each file a number of its own. So "hw_4_2025_first.zip" beside
	// "hw_4_2025_second.zip" is not Canvas's naming, and they are the zips of two students.
	for name, l := range labels {
		if shared[upload{l.key(), l.upload}] {
			delete(labels, name)
		}
	}
	dropTitle(labels)

	// A zip that has been unpacked where it lies gives a folder of its name, with the same owner.
	for _, e := range handIns {
		if name, _, _ := e.top(); labels[name] != nil && isArchive(name) {
			unpacked := *labels[name]
			unpacked.own = trimExtension(unpacked.own)
			labels[trimExtension(name)] = &unpacked
		}
	}
	return labels
}

// dropTitle takes the assignment's title off the names in Blackboard's labels. Both a title and a
// user's name may hold underscores, so the title is found as the start that all the names share.
func dropTitle(labels map[string]*label) {
	var students []*Student
	for _, l := range labels {
		if l.student.System == Blackboard {
			students = append(students, &l.student)
		}
	}
	if students == nil {
		return
	}
	title := students[0].Name
	for _, s := range students {
		for title != "" && !strings.HasPrefix(s.Name, title+"_") {
			title = title[:max(0, strings.LastIndex(title, "_"))]
		}
	}
	for _, s := range students {
		s.Name = strings.TrimPrefix(s.Name, title+"_")
	}
}
