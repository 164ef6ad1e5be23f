package solvers

// This file scores probes for the player table, from a matrix that has a byte of feedback
// for each secret (a row) and each probe (a column). A score is the sum of k log k over
// the sizes k of a probe's classes, so a lower score means more entropy.

import "github.com/tourney/tourney/internal/kernel"

// A columnScore returns the score of the probe in one column. Once the score is known to
// be limit or more, it may stop, and return any value from limit up.
type columnScore func(column int, limit int64) int64

// manyCandidates is the number of candidates from which scoreBySizes is used. Below it
// scoreByGrowth is faster, and its class sizes fit a byte.
const manyCandidates = 256

// scoreByGrowth scores a probe by adding the candidates to their classes one at a time, so
// it can stop as soon as the limit is reached.
func (t *table) scoreByGrowth(feedback *kernel.Matrix, candidates []int32) columnScore {
	starts := make([]int, len(candidates))
	for i, id := range candidates {
		starts[i] = int(t.row[id]) * len(feedback.Rows[0])
	}
	sizes := new([256]uint8)
	return func(column int, limit int64) (score int64) {
		clear(sizes[:feedback.Codes])
		cells, growth := feedback.Cells[column:], t.growth
		for _, start := range starts {
			size := &sizes[cells[start]]
			if score += growth[*size]; score >= limit {
				break
			}
			*size++
		}
		return score
	}
}

// scoreBySizes scores a probe by counting all its classes first, and then adding up their
// costs.
func (t *table) scoreBySizes(feedback *kernel.Matrix, candidates []int32) columnScore {
	rows := make([]int32, len(candidates))
	for i, id := range candidates {
		rows[i] = t.row[id]
	}
	reader := readColumns
	if feedback.Symmetric {
		reader = readMirrored
	}
	read := reader(feedback, rows)
	var histogram kernel.Histogram
	var sizes []int32
	return func(column int, _ int64) (score int64) {
		histogram.Add(read(column))
		sizes = histogram.Drain(sizes, feedback.Codes)
		for _, size := range sizes {
			score += t.costs[size]
		}
		return score
	}
}

// readColumns returns a function that gives the bytes of one column in some rows. They are
// valid until its next call. Fetching a row from memory costs more than reading on in it,
// so the function reads 16 neighbouring columns at once, and keeps them for later calls.
func readColumns(feedback *kernel.Matrix, rows []int32) func(column int) []byte {
	const together = 16
	kept, first := make([]byte, together*len(rows)), -together
	return func(column int) []byte {
		if column < first || column >= first+together {
			first = column
			for i, row := range rows {
				cells := feedback.Rows[row][first:]
				for j, cell := range cells[:min(together, len(cells))] {
					kept[j*len(rows)+i] = cell
				}
			}
		}
		return kept[(column-first)*len(rows):][:len(rows)]
	}
}

// readMirrored is readColumns for a symmetric table, which has each column as a row too.
func readMirrored(feedback *kernel.Matrix, rows []int32) func(column int) []byte {
	if len(rows) == len(feedback.Rows) {
		return func(column int) []byte { return feedback.Rows[column] }
	}
	bytes := make([]byte, len(rows))
	return func(column int) []byte {
		cells := feedback.Rows[column]
		for i, row := range rows {
			bytes[i] = cells[row]
		}
		return bytes
	}
}
