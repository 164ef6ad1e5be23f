package record

// This file keeps the inputs of a merge small while further files are read.

import (
	"encoding/binary"
	"slices"
)

// An input is what a [Merger] keeps of a file until all are read. Its run is a copy, which the
// merger may change.
//
// A shard has a result for every item of the whole run, but most of them are NotPlayed. So we take
// the results out of a shard's entrants, and pack those that were played. played[i] belongs to
// entrant i. It has two varints for each result: how far its index is from that of the one before,
// and the result itself.
type input struct {
	File
	played [][]byte
}

// newInput returns what the merger keeps of f.
func (m *Merger) newInput(f File) input {
	if m.Digests && !isShard(f) {
		return input{File: File{f.Name, f.Run.Digest()}}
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

// fill unpacks one entrant's results from a shard into results. An item that has a result already
// keeps it.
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

// dropReplaced frees the results of each earlier entrant whose name is also in the later run,
// since the later one will replace it.
func dropReplaced(earlier []input, later *Run) {
	for _, in := range earlier {
		for i, e := range in.Run.Entrants {
			if slices.ContainsFunc(later.Entrants, func(l Entrant) bool { return l.Name == e.Name }) {
				in.Run.Entrants[i].setResults(nil)
			}
		}
	}
}
