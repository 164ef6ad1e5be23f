package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/record"
)

// nameApart gives each student and submission a name of its own, and sorts the
// piles by it. Namesakes are told apart by their IDs, or else by a number.
func nameApart(piles []*pile) {
	bearers := make(map[string]int)
	for _, p := range piles {
		for _, s := range p.Students {
			bearers[s.Name]++
		}
	}
	names, fileNames := make(taken), make(taken)
	for _, p := range piles {
		var members []string
		for i := range p.Students {
			s := &p.Students[i]
			if id := cmp.Or(s.ID, s.Email); bearers[s.Name] > 1 && id != "" {
				s.Name += " (" + id + ")"
			}
			s.Name = names.unique(cmp.Or(strings.TrimSpace(s.Name), "unnamed"))
			s.FileName = fileNames.unique(fileName(s.Name))
			members = append(members, s.Name)
		}
		if p.Name = strings.Join(members, " and "); len(members) > 1 {
			p.Name = names.unique(p.Name)
		}
	}
	slices.SortFunc(piles,
		func(a, b *pile) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
}

// taken is a set of names. It ignores case, as Windows and macOS do.
type taken map[string]bool

// unique adds a name to the set, with a number if it is there already.
func (t taken) unique(name string) string {
	free := name
	for n := 2; t[strings.ToLower(free)]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	t[strings.ToLower(free)] = true
	return free
}

// fileName returns the nearest thing to a name that any system takes for a file's.
func fileName(name string) string {
	return strings.TrimSuffix(record.GamesFileNames([]string{name})[0], ".tsv")
}
