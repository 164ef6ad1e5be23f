package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A runIndex finds the runs, which are the entries across and down, that clues belong to.
// It gives each run as its index in runs.
type runIndex struct {
	board    *Board
	runs     []Run
	starting map[start]int  // by first square and direction: the run
	numbered map[string]int // by number: the square; the numbers are the file's own if it has any
}

type start struct {
	square int
	down   bool
}

func newRunIndex(b *Board) *runIndex {
	x := &runIndex{board: b, runs: slices.Collect(b.Runs), starting: make(map[start]int),
		numbered: make(map[string]int)}
	for n, run := range x.runs {
		x.starting[start{run.First, run.Down}] = n
		if b.Labels == nil {
			x.numbered[strconv.Itoa(run.Number)] = run.First
		}
	}
	for i := len(b.Labels) - 1; i >= 0; i-- {
		if b.Labels[i] != "" {
			x.numbered[b.Labels[i]] = i
		}
	}
	return x
}

// runsOf returns the runs of each clue, or nil where it has none.
func (x *runIndex) runsOf(listed []listedClue) [][]int {
	unclaimed := make(map[string][]int) // by list, for clues without numbers
	for n, run := range x.runs {
		unclaimed[listOf(run)] = append(unclaimed[listOf(run)], n)
	}
	runs := make([][]int, len(listed))
	for i := range listed {
		switch c := &listed[i]; {
		case c.path != nil:
			runs[i] = x.along(c.path)
		case c.list == "":
			runs[i] = append(x.at(c.number, false), x.at(c.number, true)...)
		case !c.directed():
		case c.number != "":
			runs[i] = x.named(c.number, c.list == downList)
		case len(unclaimed[c.list]) > 0:
			runs[i], unclaimed[c.list] = []int{unclaimed[c.list][0]}, unclaimed[c.list][1:]
		}
	}
	return runs
}

func listOf(r Run) string {
	if r.Down {
		return downList
	}
	return acrossList
}

// at returns the run with a number and a direction, or nil.
func (x *runIndex) at(number string, down bool) []int {
	if square, ok := x.numbered[number]; ok {
		if n, ok := x.starting[start{square, down}]; ok {
			return []int{n}
		}
	}
	return nil
}

// linkedPart matches a number in the name of a clue, and any initial of a direction.
var linkedPart = regexp.MustCompile(`(\d+)[ -]?([AaDd]?)`)

// named returns the runs that a clue's number names: one for "17", or several for linked
// entries such as "1,5" or "1/5D". A later number without an A or a D has the clue's own
// direction if there is such a run, and otherwise the other one.
func (x *runIndex) named(number string, down bool) []int {
	runs := x.at(number, down)
	if runs != nil {
		return runs
	}
	for i, part := range linkedPart.FindAllStringSubmatch(number, -1) {
		way := down
		if i > 0 && part[2] != "" {
			way = strings.EqualFold(part[2], "d")
		}
		next := x.at(part[1], way)
		if next == nil && i == 0 {
			return nil
		} else if next == nil {
			next = x.at(part[1], !way)
		}
		runs = append(runs, next...)
	}
	return runs
}

// along returns the whole runs that make up a path, or nil if none do.
func (x *runIndex) along(path []int) (runs []int) {
	for len(path) > 1 {
		n, ok := x.starting[start{path[0], path[1] == path[0]+x.board.Columns}]
		if !ok || x.runs[n].Length > len(path) || !slices.Equal(path[:x.runs[n].Length], x.board.squaresOf(x.runs[n])) {
			return nil
		}
		runs, path = append(runs, n), path[x.runs[n].Length:]
	}
	if len(path) > 0 {
		return nil
	}
	return runs
}
