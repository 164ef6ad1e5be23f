package intake

// This file applies the choice of sources to a folder that is played outside a grading.

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/internal/process/cpptext"
)

// Gathered holds the sources that a grading would take from one student's folder.
type Gathered struct {
	// Dir is the folder that [Locate] finds. If the project there needs files from outside it, as
	// src/ needs those of include/, Dir is the student's whole folder.
	Dir string
	// Copies are the files that a grading would build, by the names that it would give them.
	Copies map[string][]byte
	// Notes tell of each choice that could have gone another way.
	Notes []string
}

// Gather chooses the sources in one student's folder as [Read] does. It writes nothing, follows
// no link and opens no archive.
func Gather(dir string, classes []string) Gathered {
	handIns := slices.DeleteFunc(listFolder(dir, false), func(e *handIn) bool { return !cpptext.IsCode(e.Path) })
	for _, e := range handIns {
		e.Own = e.Path
	}
	var u unpacker
	handIns, _ = u.unpack(handIns, 0) // only an archive can cause an error
	chosen, notes := choose(handIns, classes)

	g := Gathered{Copies: make(map[string][]byte), Notes: notes}
	g.Dir, _ = Locate(dir, classes)
	var inside, outside []*handIn
	for _, e := range chosen {
		g.Copies[e.Copy] = e.data
		if name, err := filepath.Rel(g.Dir, filepath.Join(dir, e.Own)); err == nil && filepath.IsLocal(name) {
			inside = append(inside, e)
		} else {
			outside = append(outside, e)
		}
	}
	needed := includedStems(inside)
	if len(classes) > 0 {
		needed[strings.ToLower(classes[0])] = true
	}
	if slices.ContainsFunc(outside, func(e *handIn) bool { return needed[strings.ToLower(cpptext.Stem(e.Copy))] }) {
		g.Dir = dir
	}
	return g
}
