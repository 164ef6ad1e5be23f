package intake

import (
	"regexp"
	"strconv"
)

// A canvasFile is what Canvas's name for a file tells.
type canvasFile struct {
	student Student
	late    bool
	upload  int    // Canvas's number of the file; a later one is larger
	own     string // the name that it had before
}

// canvasName matches name_[LATE_]userid_fileid_original, as Canvas's
// lib/content_zipper.rb makes it.
var canvasName = regexp.MustCompile(`^(?:` +
	// Anonymous grading has anon_ID for the name and the user.
	`(LATE_)?(anon_[[:alnum:]]+)|` +
	// A name has no number between underscores, but may end in one, as "team_2"
	// does. Older releases keep its hyphens, and write "-late".
	`(.*?(?:_\d\d?)?)([_-](?i:late))?_(\d+))_` +
	// An answer that was typed into Canvas has no number.
	`(?:(\d+)_(.+)|((?:text|link)\.html))$`)

// parseCanvas returns nil if a name is not of Canvas's form.
func parseCanvas(name string) *canvasFile {
	m := canvasName.FindStringSubmatch(name)
	if m == nil {
		return nil
	}
	upload, _ := strconv.Atoi(m[6])
	return &canvasFile{Student{Name: m[2] + m[3], ID: m[5]}, m[1]+m[4] != "", upload, m[7] + m[8]}
}
