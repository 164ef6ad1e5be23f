package record

import (
	"encoding/binary"
	"slices"
)

// An input is a file as a merge holds it until all are read. Its run is a copy.
//
// A shard has a place for the result of every secret, though it plays only its
// own. So the entrants of a shard have no results here, and those that it has
// played are packed, for each entrant, as varints: the distance from the last
// one played, and the result.
type input struct {
	File
	played [][]byte
}

// newInput returns what the merger keeps of f.
func (m *Merger) newInput(f File) input {
	if m.Outlines && !isShard(f) {
		return input{File: File{f.Name, f.Run.Outline()}}
	}
	if m.items == nil {
		m.items = f.Run.Items()
	}
	run := *f.Run
	run.Entrants = slices.Clone(run.Entrants)
	run.task().storeWith(&run, m.items)
	in := input{File: File{f.Name, &run}}
	if !isShard(f) {
		return in
	}
	for i := range run.Entrants {
		var packed []byte
		last := 0
		for at, result := range run.Entrants[i].Results() {
			if result != NotPlayed {
				packed = binary.AppendVarint(binary.AppendVarint(packed, int64(at-last)), int64(result))
				last = at
			}
		}
		in.played = append(in.played, packed)
		run.Entrants[i].setResults(nil)
	}
	return in
}

// fill gives results those of an entrant of a shard, wherever it has none yet.
func (in input) fill(results []int, entrant int) {
	at := 0
	for packed := in.played[entrant]; len(packed) > 0; {
		distance, n := binary.Varint(packed)
		result, m := binary.Varint(packed[n:])
		if at, packed = at+int(distance), packed[n+m:]; results[at] == NotPlayed {
			results[at] = int(result)
		}
	}
}

// dropReplaced lets go of the results of the entrants that a later run replaces.
func dropReplaced(earlier []input, later *Run) {
	for _, in := range earlier {
		for i, e := range in.Run.Entrants {
			if slices.ContainsFunc(later.Entrants, func(l Entrant) bool { return l.Name == e.Name }) {
				in.Run.Entrants[i].setResults(nil)
			}
		}
	}
}
