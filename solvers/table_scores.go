package solvers

import "github.com/tourney/tourney/internal/kernel"

// A columnScore returns the entropy score of the probe in a table's column. It
// may give up, and return any score from limit up, if the true one is there too.
type columnScore func(column int, limit int64) int64

// manyCandidates is the number from which counting whole classes is the faster way.
const manyCandidates = 256

// scoreByGrowth reads the rows of a few candidates, which stay in the cache.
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

// scoreBySizes counts the classes of many candidates.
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

// readColumns returns a function that gives a column's bytes in some rows, until
// its next call. Getting to a row costs more than reading it, so it takes
// several neighbouring columns at once, and keeps them for the next calls.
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
