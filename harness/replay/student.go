package replay

import "slices"

// These names stand for paths in a command that a student is shown.
const (
	YourFolder  = "YOUR_FOLDER"  // the student's sources
	WordList    = "WORD_LIST"    // the file of --words or --dict
	CourseFiles = "COURSE_FILES" // whatever --sandbox-read names
)

// ForStudent returns the command of a folder of C++ with a neutral name in place of
// each path. The paths are those of the instructor's machine: they are of no use to
// a student, and may tell of the instructor's files or of other students.
func (c Command) ForStudent() Command {
	c.Origin.Spec = YourFolder
	if len(c.Options.Sandbox.Read) > 0 {
		c.Options.Sandbox.Read = []string{CourseFiles}
	}
	// The instructor may have run a program of their own that embeds tourney.
	isSubcommand := func(word string) bool { return word == "play" || word == "crossword" }
	if at := slices.IndexFunc(c.Base, isSubcommand); at >= 0 {
		c.Base = slices.Concat([]string{"tourney"}, c.Base[at:])
		for i := range len(c.Base) - 1 {
			if c.Base[i] == "--words" || c.Base[i] == "--dict" {
				c.Base[i+1] = WordList
			}
		}
	}
	return c
}
