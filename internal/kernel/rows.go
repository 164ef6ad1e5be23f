package kernel

// A row has a byte of feedback between one word and each of the 512 words of a block.
type row [lanes]byte

// A term is one step in making a row. Every byte of the row starts from the same value. The term has a plane, which
// holds a bit for each of the 512 words, and subtracts its weight from the bytes of the words whose bit is set.
type term struct {
	plane  offset
	weight uint32 // below 256
}

const (
	// The feedback fits one byte for Wordle words of up to byteMarks letters (3^5 = 243
	// values), and for up to byteCounts bulls and cows (16*16 values).
	byteMarks  = 5
	byteCounts = 15

	// maxDigits is the most bytes that the feedback of a pair takes.
	maxDigits = (maxMarks + byteMarks - 1) / byteMarks
)

// A rowMaker makes the rows of one word against any blocks, for bulls and cows or for
// Wordle's marks. It is the scratch space of one goroutine.
//
// The feedback of a pair is a number below codes, which is 0 for two equal words. If it
// does not fit a byte, it is written as several digits in base radix, each in a row of its
// own, the lowest first. For marks the number is the pair's [outcome]. For bulls and cows,
// let most be the highest possible count. Then the low digit is most minus the symbols in
// common, and the high digit is most minus the bulls.
type rowMaker struct {
	ix     *Index
	kernel Routines

	codes, digits, radix int
	most                 int
	terms                [maxDigits][]term
	start                [maxDigits]int

	// These are the input and the output of the routine that works out Wordle's marks: see [markPortable].
	equal  []offset
	marked []plane
}

func newRowMaker(ix *Index, kernel Routines) rowMaker {
	m := rowMaker{ix: ix, kernel: kernel}
	if ix.style != marks {
		return m
	}
	n := ix.Length(0)
	m.codes, m.digits, m.radix = threeTo(n), (n+byteMarks-1)/byteMarks, threeTo(byteMarks)
	m.equal, m.marked = make([]offset, n*n), make([]plane, 2*n)
	for i := range n {
		digit, weight := (n-1-i)/byteMarks, threeTo((n-1-i)%byteMarks)
		m.terms[digit] = append(m.terms[digit], term{offsetOf(i), uint32(weight)},
			term{offsetOf(n + i), uint32(weight)})
		m.start[digit] += 2 * weight
	}
	return m
}

// setProbe prepares for the rows of a probe against blocks of secrets, which
// have up to longest symbols.
func (m *rowMaker) setProbe(id int32, longest int) { m.set(id, longest, m.ix.Length(id), 1) }

// setSecret prepares for the rows of a secret against blocks of probes, which
// have up to longest symbols.
func (m *rowMaker) setSecret(id int32, longest int) { m.set(id, longest, 1, m.ix.Length(id)) }

// set prepares for the rows of one word. For marks it fills equal, a square with a row for
// each letter of the probe and a column for each letter of the secret. The two steps say
// which of these the word's letters run along, and which the letters of the block's words.
// Bulls and cows are the same whichever word is the probe.
func (m *rowMaker) set(id int32, longest, wordStep, laneStep int) {
	w := m.ix.word(id)
	if m.ix.style == counts {
		m.setCounts(w, min(w.length(), longest))
		return
	}
	for i, position := range w.positions() {
		for j, feature := range m.ix.owners[position].at[:w.length()] {
			m.equal[i*wordStep+j*laneStep] = offsetOf(feature)
		}
	}
}

func (m *rowMaker) setCounts(w word, most int) {
	m.most, m.codes, m.radix = most, (most+1)*(most+1), most+1
	m.terms[0], m.terms[1] = m.terms[0][:0], m.terms[1][:0]
	m.digits, m.start = 2, [maxDigits]int{most, most}
	bulls, weight := &m.terms[1], uint32(1)
	if most <= byteCounts {
		m.digits, m.start[0] = 1, m.codes-1
		bulls, weight = &m.terms[0], uint32(m.radix)
	}
	for _, feature := range w.copies() {
		m.terms[0] = append(m.terms[0], term{offsetOf(feature), 1})
	}
	for _, feature := range w.positions()[:most] {
		*bulls = append(*bulls, term{offsetOf(feature), weight})
	}
}

// allBulls returns the number that stands for n bulls and no cows.
func (m *rowMaker) allBulls(n int) int { return (m.most - n) * (m.radix + 1) }

// fill writes the word's feedback against a block to dst, one row for each digit. Only the
// first used bytes of a row have a meaning.
func (m *rowMaker) fill(dst []row, block []plane, used int) {
	planes := m.planesFor(block, used)
	for digit := range m.digits {
		m.kernel.spread(&dst[digit], planes, m.terms[digit], m.start[digit], used)
	}
}

// fillByte is fill for feedback of one digit.
func (m *rowMaker) fillByte(dst *row, block []plane, used int) {
	m.kernel.spread(dst, m.planesFor(block, used), m.terms[0], m.start[0], used)
}

// planesFor returns the planes that the terms refer to.
func (m *rowMaker) planesFor(block []plane, used int) []plane {
	if m.ix.style == counts {
		return block
	}
	m.kernel.mark(m.marked, block, m.equal, len(m.marked)/2, used)
	return m.marked
}
