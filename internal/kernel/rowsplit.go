package kernel

import "slices"

// maxCandidatePlanes caps the memory for the bit planes of a set of candidates at 32 MiB. Only an alphabet of
// thousands of symbols needs more, and its pairs are then scored one by one.
const maxCandidatePlanes = 32 << 20 / planeBytes

// A rowSplitter finds the sizes of a probe's classes. It has the kernel make the probe's
// feedback against 512 candidates at a time, as a row of bytes, and counts the bytes. For
// all but small sets that is several times as fast as a [splitter]. It is the scratch
// space of one goroutine.
type rowSplitter struct {
	rowMaker

	candidates Pool // laid out in room, which is otherwise empty
	room       []plane
	longest    int

	rows  [maxDigits]row
	bytes Histogram // for feedback that fits a byte

	// For feedback that needs several bytes, wide has the size of each class by its code,
	// and seen lists the codes that occur.
	wide []int32
	seen []int32

	sizes []int32 // room for the result
}

// loaded reports whether the splitter has candidates.
func (s *rowSplitter) loaded() bool { return s.candidates.ids != nil }

// load takes in a set of candidates, unless there is no room for it. The set
// must not change until unload.
func (s *rowSplitter) load(candidates []int32, longest int) {
	blocks := (len(candidates) + lanes - 1) / lanes
	if blocks > maxCandidatePlanes/s.ix.features {
		return
	}
	if len(s.room) < blocks*s.ix.features {
		s.room = make([]plane, blocks*s.ix.features)
	}
	s.candidates, s.longest = Pool{ids: candidates, planes: s.room}, longest
	for b := range blocks {
		s.ix.layOut(s.room[b*s.ix.features:], s.candidates.block(b))
	}
}

func (s *rowSplitter) unload() {
	for b := range s.candidates.blocks() {
		s.ix.wipe(s.room[b*s.ix.features:][:s.ix.features], s.candidates.block(b))
	}
	s.candidates = Pool{}
}

// split returns the sizes of a probe's classes, among which there may be zeros,
// and whether it wins against a candidate. They are valid until the next call.
func (s *rowSplitter) split(probe int32) (sizes []int32, wins bool) {
	s.setProbe(probe, s.longest)
	if s.digits == 1 {
		sizes = s.countBytes()
		return sizes, s.removeWins(probe, sizes)
	}
	s.countWide()
	wins = s.removeWins(probe, s.wide)
	s.sizes = s.sizes[:0]
	for _, code := range s.seen {
		s.sizes, s.wide[code] = append(s.sizes, s.wide[code]), 0
	}
	return s.sizes, wins
}

// countBytes returns the number of candidates for each value of a byte.
func (s *rowSplitter) countBytes() []int32 {
	for b := range s.candidates.blocks() {
		used := len(s.candidates.block(b))
		s.fillByte(&s.rows[0], s.room[b*s.ix.features:], used)
		s.bytes.Add(s.rows[0][:used])
	}
	s.sizes = s.bytes.Drain(s.sizes, s.codes)
	return s.sizes
}

// countWide counts feedback of several digits into wide and seen.
func (s *rowSplitter) countWide() {
	if len(s.wide) < s.codes {
		s.wide = make([]int32, s.codes)
	}
	// If the feedback has only two digits, the third row is never written and stays zero.
	wide, seen, radix, rows := s.wide, s.seen[:0], int32(s.radix), &s.rows
	for b := range s.candidates.blocks() {
		used := len(s.candidates.block(b))
		s.fill(rows[:], s.room[b*s.ix.features:], used)
		for lane, low := range rows[0][:used] {
			code := int32(low) + radix*(int32(rows[1][lane])+radix*int32(rows[2][lane]))
			if wide[code] == 0 {
				seen = append(seen, code)
			}
			wide[code]++
		}
	}
	s.seen = seen
}

// removeWins takes the candidates that the probe wins against out of their
// classes, and reports whether there are any.
func (s *rowSplitter) removeWins(probe int32, sizes []int32) (wins bool) {
	if s.ix.style == marks {
		wins, sizes[won] = sizes[won] > 0, 0
		return wins
	}
	for id := probe; id >= 0; id = s.ix.longestPrefix(id) {
		if _, isCandidate := slices.BinarySearch(s.candidates.ids, id); isCandidate {
			sizes[s.allBulls(s.ix.Length(id))]--
			wins = true
		}
	}
	return wins
}
